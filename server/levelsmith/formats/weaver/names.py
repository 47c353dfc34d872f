"""Reads the names of tabs and files, and the ways to write a level's or a character's number."""

import re
from dataclasses import dataclass
from enum import Enum, auto
from typing import NamedTuple

from levelsmith.limits import MAX_DIGITS

_FLAGS = re.IGNORECASE | re.ASCII
_NUMBER = rf"([0-9]{{1,{MAX_DIGITS}}})(?:[.,]0+)?"
_LEVEL = re.compile(rf"(?:(?:lvl|level)[ _-]?)?{_NUMBER}", _FLAGS)
# `lvl05b`, `1-2` and `level 1.5` are names of their own, not levels 5 and 1 with a title.
_LONGER_LEVEL = re.compile(_LEVEL.pattern + r"(?![a-z0-9]|[-_.,][0-9])", _FLAGS)
_LONGER_TABLE = re.compile("(npc)|colou?r", _FLAGS)
_CHARACTER = re.compile(rf"(?:npc ?)?{_NUMBER}", _FLAGS)
_FILE = re.compile(r"(.*?)((\.weaver)?\.[ct]sv(\.txt)?)", _FLAGS | re.DOTALL)
_GOOGLE_JOINT = " - "


class TabRole(Enum):
    LEVEL = auto()
    CHARACTERS = auto()
    COLORS = auto()


_TABLES = {
    "npc": TabRole.CHARACTERS,
    "npcs": TabRole.CHARACTERS,
    "colors": TabRole.COLORS,
    "colours": TabRole.COLORS,
}


class TabName(NamedTuple):
    role: TabRole
    number: int | None = None
    is_exact: bool = True
    """False where the name goes on after its key word or number, as `Level 5 - Beach` does."""


def read_tab_name(name: str) -> TabName | None:
    """Returns None where the name leaves it to the content."""
    name = name.strip()
    if (number := level_number(name)) is not None:
        return TabName(TabRole.LEVEL, number)
    if name.lower() in _TABLES:
        return TabName(_TABLES[name.lower()])
    if level := _LONGER_LEVEL.match(name):
        return TabName(TabRole.LEVEL, int(level[1]), is_exact=False)
    if table := _LONGER_TABLE.match(name):
        return TabName(TabRole.CHARACTERS if table[1] else TabRole.COLORS, is_exact=False)
    return None


def role_of(tab: str) -> TabRole | None:
    name = read_tab_name(tab)
    return name.role if name else None


def holds_colors(tab: str) -> bool:
    return role_of(tab) is TabRole.COLORS


def _is_exact(tab: str) -> bool:
    name = read_tab_name(tab)
    return name is not None and name.is_exact


def level_number(text: str) -> int | None:
    match = _LEVEL.fullmatch(text.strip())
    return int(match[1]) if match else None


def character_number(text: str) -> int | None:
    match = _CHARACTER.fullmatch(text.strip())
    return int(match[1]) if match else None


def level_id(number: int) -> str:
    return f"lvl{number:02}"


def character_id(number: int) -> str:
    return f"npc{number:02}"


def renumbered(text: str, number: int) -> str:
    """Returns `level 5`, `lvl05` or `5` with another number, in the same style."""

    def digits(old: re.Match[str]) -> str:
        two_digits = len(old[0]) > 1 and (old[0][0] == "0" or text[: old.start()][-1:].isalpha())
        return f"{number:02}" if two_digits else str(number)

    return re.sub("[0-9]+", digits, text, count=1)


@dataclass(frozen=True)
class FileName:
    title: str
    """What Google puts before the tab's name, the dash included."""
    tab: str
    ending: str

    @classmethod
    def of(cls, name: str) -> "FileName":
        match = _FILE.fullmatch(name)
        if match is None:
            return cls("", name.rpartition(".")[0] or name, "")
        if match[3]:
            return cls("", match[1], match[2])
        # A title and a tab's name can both hold the joint: `Tides - part 2 - Level 5 - Beach`.
        parts = match[1].split(_GOOGLE_JOINT)
        named = (
            i
            for i, part in enumerate(parts)
            if _is_exact(part) and (part[:1].isalpha() or i == len(parts) - 1)
        )
        tab = _GOOGLE_JOINT.join(parts[max(named, default=-1) :])
        return cls(match[1].removesuffix(tab), tab, match[2])

    @property
    def is_marked(self) -> bool:
        """Whether the name alone says that the file is a WeaverMap sheet."""
        return "weaver" in self.ending.lower()

    @property
    def world(self) -> str:
        """A key that the files of one world share."""
        return ".weaver" if self.is_marked else self.title.casefold()

    @property
    def could_be_tab(self) -> bool:
        """Without a mark or a title, a folder's CSV files may be anything, so only a tab's name counts."""
        is_named = self.is_marked or bool(self.title) or role_of(self.tab) is not None
        return is_named and bool(self.ending) and not self.tab.startswith((".", "~$"))

    def __str__(self) -> str:
        return self.title + self.tab + self.ending
