"""What the kinds of format that a user can define have in common."""

from dataclasses import dataclass
from typing import Generic, TypeVar

from levelsmith.text import toml


@dataclass(frozen=True)
class OwnTable:
    """The keys of every `[formats.NAME]`. A kind's options add their own."""

    kind: str = ""
    files: tuple[str, ...] = ()


Table = TypeVar("Table", bound=OwnTable, covariant=True)


@dataclass(frozen=True)
class Definition(Generic[Table]):
    """What a kind's `Format.load` gets as its options."""

    name: str
    table: Table

    @property
    def key(self) -> str:
        """The table's dotted key, for a message that sends the user there."""
        return f"formats.{toml.key(self.name)}"
