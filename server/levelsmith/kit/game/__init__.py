"""A game that a table describes: its tiles, levels, rules, picture and editor."""
