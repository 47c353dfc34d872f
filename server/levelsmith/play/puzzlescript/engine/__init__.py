"""Makes turns: with a plain interpreter, which is the definition, and with compiled rules."""
