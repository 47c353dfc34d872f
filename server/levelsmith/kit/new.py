"""What a format is told of a file that it is to start."""

import re
from dataclasses import dataclass
from typing import Any, NamedTuple

from levelsmith.kit.interface import Neighbours
from levelsmith.text.source import Source


@dataclass(frozen=True)
class NewFile:
    name: str
    options: Any
    """What `Format.load` gets."""
    neighbours: Neighbours
    example: Source | None
    """Another file of the format, whose way of writing the new one follows."""

    @property
    def title(self) -> str:
        """The file's name as the name of a level, in characters that mean nothing to any format."""
        words = " ".join(re.findall(r"[^\W_]+", Source(self.name, "").stem)) or "level"
        return words[0].upper() + words[1:]


class Draft(NamedTuple):
    """A text of which the user must be told something."""

    text: str
    remark: str | None = None
