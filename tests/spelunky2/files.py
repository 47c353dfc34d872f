"""Small level files, and ways to look at them."""

from pathlib import Path

import levelsmith
from levelsmith.project.workspace import Workspace
from tests.support import CURSOR

CODES = "\\?empty 0\n\\?floor 1\n\\?door 9\n"
OPEN, WALL = "0000000000", "1111111111"
ROUTE = [
    *("entrance", "entrance_drop", "path_normal", "path_drop"),
    *("path_notop", "path_drop_notop", "exit", "exit_notop"),
]


def rows(*given, height=8, fill=OPEN):
    """The given rows, then open ones."""
    return "".join(f"{row}\n" for row in (*given, *[fill] * (height - len(given))))


def level(*sections, codes=CODES):
    """Takes names and bodies in turn."""
    pairs = zip(sections[::2], sections[1::2], strict=True)
    return codes + "".join(f"\n\\.{name}\n{body}" for name, body in pairs)


def area(codes=CODES, **bodies):
    doors = {name: rows("0000900000" if name.startswith("e") else OPEN) for name in (*ROUTE, "side")}
    return level(*(each for pair in (doors | bodies).items() for each in pair), codes=codes)


def found(text):
    return [(each.rule, each.start.line) for each in levelsmith.parse(text, "spelunky2").check()]


def found_in(name):
    return [(each.rule, each.severity) for each in levelsmith.load(name).check()]


def document(name):
    return Workspace().open(Path(name)).document


def cursor_in(folder, name, files, encoding="utf-8"):
    """The editor of one of several files, and the offset of its `$0`."""
    folder({each: text.replace(CURSOR, "").encode(encoding) for each, text in files.items()})
    return document(name).editor, files[name].index(CURSOR)
