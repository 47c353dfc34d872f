"""This package holds sources, spans, edits and the statement-wise parser driver."""
