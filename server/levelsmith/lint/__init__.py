"""Rules, findings and fixes."""
