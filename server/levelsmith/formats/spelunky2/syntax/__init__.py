"""The syntax of a level file: its directives, sections and rooms."""
