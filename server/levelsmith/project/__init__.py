"""Files, configuration and discovery, and the check and generate pipelines on top of them."""
