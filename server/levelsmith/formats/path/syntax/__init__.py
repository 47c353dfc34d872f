"""From text to statements. Spans here count from the start of their statement."""
