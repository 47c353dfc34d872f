"""The preview in a browser. Only `levelsmith preview` imports it."""
