"""The workspace, and the discovery of its level files."""
