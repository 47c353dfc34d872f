"""What the checks of one version of a file share."""

from collections.abc import Iterator
from functools import cached_property

from levelsmith.formats.path.attributes import POINTS
from levelsmith.formats.path.mesh import Mesh
from levelsmith.formats.path.reading import Reading
from levelsmith.limits import MAX_FINDINGS_PER_RULE
from levelsmith.text.suggestions import nearest

_MOST_COMPARISONS = 100_000


class Review:
    def __init__(self, reading: Reading) -> None:
        self.reading = reading

    @cached_property
    def mesh(self) -> Mesh:
        return Mesh(self.reading)

    @cached_property
    def unused(self) -> list[str]:
        used = self.reading.used
        return [name for name in self.reading.points if name not in used]

    @cached_property
    def unknown(self) -> dict[str, str | None]:
        """The corners that are no point, each with the point that was probably meant."""
        reading = self.reading
        names = list(dict.fromkeys(self._unknown_names()))
        affordable = min(MAX_FINDINGS_PER_RULE, _MOST_COMPARISONS // (len(reading.points) + 1) + 1)
        return {name: self._meant(name) if rank < affordable else None for rank, name in enumerate(names)}

    def _unknown_names(self) -> Iterator[str]:
        reading = self.reading
        undefined = reading.used - reading.points.keys()
        for index in reading.triangles if undefined else ():
            statement = reading.statements[index]
            if len(statement.corners) == POINTS.values and not statement.outline.mismatch:
                yield from (name for name in statement.corners if name in undefined)

    def _meant(self, name: str) -> str | None:
        """One number is no more like another for sharing its digits, so only an unused one is a guess."""
        return nearest(name, self.unused) or (None if name.isdigit() else nearest(name, self.reading.points))
