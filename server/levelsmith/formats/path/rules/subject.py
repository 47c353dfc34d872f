"""The analysis that the checks of one version of a file share."""

from collections.abc import Iterator
from functools import cached_property

from levelsmith.formats.path.attributes import POINTS
from levelsmith.formats.path.mesh import Mesh
from levelsmith.formats.path.model import PathFile
from levelsmith.limits import MAX_FINDINGS_PER_RULE
from levelsmith.text.suggestions import nearest

_MOST_COMPARISONS = 100_000


class Subject:
    def __init__(self, file: PathFile) -> None:
        self.file = file

    @cached_property
    def mesh(self) -> Mesh:
        return Mesh(self.file)

    @cached_property
    def unused(self) -> list[str]:
        used = self.file.used
        return [name for name in self.file.points if name not in used]

    @cached_property
    def unknown(self) -> dict[str, str | None]:
        """The corners that are no point, each with the point that was probably meant."""
        file = self.file
        names = list(dict.fromkeys(self._unknown_names()))
        affordable = min(MAX_FINDINGS_PER_RULE, _MOST_COMPARISONS // (len(file.points) + 1) + 1)
        return {name: self._meant(name) if rank < affordable else None for rank, name in enumerate(names)}

    def _unknown_names(self) -> Iterator[str]:
        file = self.file
        undefined = file.used - file.points.keys()
        for index in file.triangles if undefined else ():
            statement = file.statements[index]
            if len(statement.corners) == POINTS.values and not statement.outline.mismatch:
                yield from (name for name in statement.corners if name in undefined)

    def _meant(self, name: str) -> str | None:
        """One number is no more like another for sharing its digits, so only an unused one is a guess."""
        return nearest(name, self.unused) or (None if name.isdigit() else nearest(name, self.file.points))
