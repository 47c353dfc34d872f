"""`levelsmith.toml`: its keys, schema, errors and editor."""
