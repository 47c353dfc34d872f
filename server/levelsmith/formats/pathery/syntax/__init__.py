"""Reads both notations into one `Program`."""
