"""This package holds files, configuration and discovery, and the pipelines that check and generate."""
