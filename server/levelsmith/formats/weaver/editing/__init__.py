"""What an editor gets for a CSV or TSV tab."""
