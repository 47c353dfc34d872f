"""The language server: protocol only, with a module for each feature."""
