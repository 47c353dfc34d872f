"""BlockCode's document, rules and editor, for any dialect."""
