"""What `check`, `generate`, `analyze` and `init` do, with no printing."""
