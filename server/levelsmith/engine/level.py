"""What a generator makes."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from levelsmith.text.source import Span
from levelsmith.tilemap.grid import Grid


@dataclass(frozen=True)
class Problem:
    """Something wrong with one generated level, under the name of the rule that looks for it."""

    rule: str
    message: str


class Ingredient(NamedTuple):
    """A command or a template that went into a level."""

    span: Span
    label: str


class Level(ABC):
    """One seed's level. A format derives all this from its plan on demand, so sampling pays for little."""

    name: str
    seed: int

    @property
    @abstractmethod
    def size(self) -> tuple[int, int]:
        """Width and height, in cells or in a mesh's units."""

    @property
    @abstractmethod
    def grid(self) -> Grid | None:
        """None for a mesh, whose shape is in `details`."""

    @property
    @abstractmethod
    def origins(self) -> Sequence[Span | None]:
        """For each cell in reading order, the text that last wrote it, if any did."""

    @property
    @abstractmethod
    def playable(self) -> bool | None:
        """None where the format does not judge it."""

    @property
    @abstractmethod
    def problems(self) -> Sequence[Problem]: ...

    @property
    @abstractmethod
    def metrics(self) -> Mapping[str, float]: ...

    @property
    @abstractmethod
    def details(self) -> Mapping[str, object]:
        """What the format adds to the JSON."""

    @property
    def code(self) -> str | None:
        """The level as the game takes it by copy and paste, if the game has such a form."""
        return None

    @property
    def ingredients(self) -> Collection[Ingredient]:
        """What the dice picked, each once. Those that failing levels have more often are to blame."""
        return ()

    @property
    def obstacles(self) -> Collection[Ingredient]:
        """Where the player got stuck while the level was made, even if repair then hid it."""
        return ()

    @property
    def merits(self) -> Mapping[str, bool]:
        """What else is worth a share beside the playable one, as words that follow it: "needed no repair"."""
        return {}
