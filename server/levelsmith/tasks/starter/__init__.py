"""`levelsmith init`: a first `levelsmith.toml`, made from the files in a folder."""
