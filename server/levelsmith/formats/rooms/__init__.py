"""Room templates, as Pyramid Plunge keeps them."""
