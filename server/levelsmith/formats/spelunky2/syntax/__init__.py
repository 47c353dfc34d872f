"""From text to directives, sections and rooms."""
