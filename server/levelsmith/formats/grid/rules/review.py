"""What the checks look at."""

from dataclasses import dataclass

from levelsmith.formats.grid.generate import World
from levelsmith.formats.grid.reading import Reading
from levelsmith.formats.grid.sampling import Survey, survey
from levelsmith.lint.context import Context


@dataclass
class Review:
    reading: Reading
    context: Context
    world: World | None
    """None if a finding blocks the level."""
    has_dice: bool
    _survey: Survey | None = None

    # Python 3.11 shares a `cached_property`'s lock among instances, so a first pass would wait for sampling.
    @property
    def survey(self) -> Survey:
        """Of no seeds without a level, movement or a start, or in a first pass over a level with dice."""
        if self._survey is None:
            world, self._survey = self.world, Survey()
            if world and world.player and (world.starts or world.to_right_edge):
                self._survey = survey(world, self.context, has_dice=self.has_dice)
        return self._survey
