"""The language server: protocol only, one module a feature."""
