"""What the checks look at."""

from collections.abc import Callable
from dataclasses import dataclass

from levelsmith.engine.stitching.builder import Builder
from levelsmith.formats.rooms.model import RoomsFile
from levelsmith.formats.rooms.rules.survey import Survey, survey
from levelsmith.formats.rooms.syntax.outline import Room
from levelsmith.lint.context import Context


@dataclass
class Subject:
    file: RoomsFile
    context: Context
    builder: Callable[[], Builder[Room] | None]
    _survey: Survey | None = None

    # Python 3.11 shares a `cached_property`'s lock among instances, so a first pass would wait for sampling.
    @property
    def survey(self) -> Survey:
        """Of no seeds in an editor's first pass, or if no level can be made."""
        if self._survey is None:
            builder = self.builder() if self.context.sampling else None
            self._survey = survey(builder, self.context) if builder else Survey()
        return self._survey
