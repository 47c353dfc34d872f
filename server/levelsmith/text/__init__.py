"""Sources, spans, edits and the statement-wise parser driver."""
