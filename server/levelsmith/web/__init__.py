"""This package carries the preview to a browser. Only `levelsmith preview` imports it."""
