"""This package holds rules, findings and fixes, free of any format."""
