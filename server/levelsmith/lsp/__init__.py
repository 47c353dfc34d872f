"""The language server holds protocol only, with one module a feature."""
