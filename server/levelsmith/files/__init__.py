"""Reading, safe writing, watching, downloads, the cache and the process pool."""
