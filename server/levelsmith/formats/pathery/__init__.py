"""Pathery maps and BlockCode, in words (`blockcode`) and as a map code (`pathery`)."""
