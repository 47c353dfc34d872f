"""The table of formats, and a folder for each."""
