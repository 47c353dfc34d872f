"""The reader of template files: pieces of text, then the legend, sets and rooms that they make."""
