"""Rules, findings and fixes, free of any format."""
