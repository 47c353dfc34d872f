"""This format is room templates, as Pyramid Plunge keeps them."""
