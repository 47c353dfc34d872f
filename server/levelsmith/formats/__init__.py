"""The interface that a format implements, the table of formats, and a folder for each."""
