"""What the name of a tab or a file says, and the ways to write a level's or a character's number."""

import re
from dataclasses import dataclass
from enum import Enum, auto

from levelsmith.limits import MAX_DIGITS

_FLAGS = re.IGNORECASE | re.ASCII
_NUMBER = rf"([0-9]{{1,{MAX_DIGITS}}})(?:[.,]0+)?"
_LEVEL = re.compile(rf"(?:(?:lvl|level)[ _-]?)?{_NUMBER}", _FLAGS)
_CHARACTER = re.compile(rf"(?:npc ?)?{_NUMBER}", _FLAGS)
_FILE = re.compile(r"(.*?)((\.weaver)?\.[ct]sv(\.txt)?)", _FLAGS | re.DOTALL)
_GOOGLE_JOINT = " - "


class Role(Enum):
    LEVEL = auto()
    CHARACTERS = auto()
    COLORS = auto()


_TABLES = {"npc": Role.CHARACTERS, "npcs": Role.CHARACTERS, "colors": Role.COLORS, "colours": Role.COLORS}


def role_of(tab: str) -> Role | None:
    """None where the name leaves it to the content."""
    return Role.LEVEL if level_number(tab) is not None else _TABLES.get(tab.strip().lower())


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
    """`level 5`, `lvl05` or `5` with another number, in the same style."""

    def digits(old: re.Match[str]) -> str:
        two_digits = len(old[0]) > 1 and (old[0][0] == "0" or text[: old.start()][-1:].isalpha())
        return f"{number:02}" if two_digits else str(number)

    return re.sub("[0-9]+", digits, text, count=1)


@dataclass(frozen=True)
class FileName:
    """The name of a file that holds one tab, in its three parts."""

    title: str
    """What Google puts before the tab's name, with the dash."""
    tab: str
    ending: str

    @classmethod
    def of(cls, name: str) -> "FileName":
        match = _FILE.fullmatch(name)
        if match is None:
            return cls("", name.rpartition(".")[0] or name, "")
        if match[3]:
            return cls("", match[1], match[2])
        title, joint, tab = match[1].rpartition(_GOOGLE_JOINT)
        return cls(title + joint, tab, match[2])

    @property
    def is_marked(self) -> bool:
        """Whether the name itself says that this is a WeaverMap sheet."""
        return "weaver" in self.ending.lower()

    def shares_world(self, other: "FileName") -> bool:
        if not other.ending or other.tab.startswith((".", "~$")) or other.is_marked != self.is_marked:
            return False
        # Without a mark or a title, a folder's other CSV files may be anything: only a tab's name counts.
        could_be_tab = other.is_marked or bool(other.title) or role_of(other.tab) is not None
        return could_be_tab and other.title.casefold() == self.title.casefold()

    def __str__(self) -> str:
        return self.title + self.tab + self.ending
