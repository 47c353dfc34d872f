"""What the checks look at."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

from levelsmith.engine.building import Builder
from levelsmith.formats.rooms.outline import Room
from levelsmith.formats.rooms.reading import Reading
from levelsmith.formats.rooms.sampling import Survey, survey
from levelsmith.lint.context import Context


@dataclass(frozen=True)
class Review:
    reading: Reading
    context: Context
    builder: Callable[[], Builder[Room] | None]

    @cached_property
    def survey(self) -> Survey:
        """Of no seeds in an editor's first pass, or if no level can be made."""
        builder = self.builder() if self.context.sampling else None
        return survey(builder, self.context) if builder else Survey()
