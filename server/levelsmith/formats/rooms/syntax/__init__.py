"""The syntax goes from pieces of text to the legend, the sets and the rooms that they make."""
