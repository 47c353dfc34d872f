"""The syntax of a template file: its legend, sets and rooms."""
