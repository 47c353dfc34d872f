"""Writes keys and text as TOML spells them."""

import re

_ESCAPES = {'"': '\\"', "\\": "\\\\", "\t": "\\t"}


def string(text: str) -> str:
    """What cannot be seen is written as an escape."""

    def spelt(character: str) -> str:
        if character in _ESCAPES or character.isprintable():
            return _ESCAPES.get(character, character)
        code = ord(character)
        return f"\\u{code:04X}" if code <= 0xFFFF else f"\\U{code:08X}"

    return f'"{"".join(map(spelt, text))}"'


def key(name: str) -> str:
    """One part of a dotted key: in quotes where it needs them."""
    return name if re.fullmatch(r"[A-Za-z0-9_-]+", name) else string(name)
