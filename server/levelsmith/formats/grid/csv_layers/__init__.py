"""Levels that have a CSV file for each layer."""
