"""What the checks look at: a template file, and how a player fares in its levels."""

from dataclasses import dataclass

from levelsmith.caching import cached_property
from levelsmith.formats.rooms.model import RoomsFile
from levelsmith.kit.stitched.builder import GameBuilder
from levelsmith.kit.stitched.generator import RoomsSample
from levelsmith.lint.context import Context


@dataclass
class RoomsSubject:
    file: RoomsFile
    context: Context
    builder: GameBuilder | None
    """None in an editor's first pass, or if no level can be made."""

    @cached_property
    def sample(self) -> RoomsSample:
        return RoomsSample(self.builder, self.context)
