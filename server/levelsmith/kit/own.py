"""What the kinds of format that a user can define have in common."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

from levelsmith.caching import cached_property
from levelsmith.text import toml


@dataclass(frozen=True)
class OwnTable:
    """The keys of every `[formats.NAME]`. A kind's options add their own."""

    kind: str = ""
    """What the files hold: a "grid" of tiles, or templates of "rooms"."""
    files: tuple[str, ...] = ()
    """The files that match these patterns have this format. Patterns are written as in .gitignore."""

    @property
    def suffix(self) -> str:
        """The ending of the first of `files`, such as ".csv", or else ".txt"."""
        name = self.files[0].rpartition("/")[2] if self.files else "*"
        ending = re.search(r"(\.[^.*?\[\]\\]+)+$", name)
        return ending[0] if ending else ".txt"


Table = TypeVar("Table", bound=OwnTable, covariant=True)


@dataclass(frozen=True)
class Definition(Generic[Table]):
    """What a kind's `Format.load` gets as its options."""

    name: str
    table: Table
    is_in_world: bool = False
    """Whether its levels are maps of one game, which is judged as a whole."""

    @property
    def key(self) -> str:
        """The table's dotted key, for a message that sends the user there."""
        return f"formats.{toml.key(self.name)}"

    @cached_property
    def fingerprint(self) -> str:
        """What is equal for two definitions that say the same."""
        return repr(self)


Definitions = Sequence[Definition[OwnTable]]


def grid_names(formats: Definitions) -> list[str]:
    """Returns the names that a `Format` line may give."""
    return [each.name for each in formats if each.table.kind.lower() == "grid"]
