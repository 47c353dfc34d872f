"""What formats on a grid share of checking and editing, whatever their game."""
