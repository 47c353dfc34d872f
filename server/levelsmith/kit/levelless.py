"""The document of a file that has findings but gives no level."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from levelsmith.generators.level import Level
from levelsmith.kit.interface import Document
from levelsmith.limits import MAX_FILE_BYTES
from levelsmith.lint.finding import Finding, Violation
from levelsmith.lint.shared import TOO_LARGE
from levelsmith.play.route import RouteQuery
from levelsmith.text.source import Source

if TYPE_CHECKING:
    from levelsmith.scene.scene import Scene


class LevellessDocument(Document[Level]):
    def __init__(self, format: str, source: Source, found: Sequence[Violation]) -> None:
        self.format = format
        self.source = source
        self._found = found

    @property
    def parse_errors(self) -> Sequence[Violation]:
        return self._found

    def generate(self, seed: int) -> Level:
        raise self.unsupported(f"a level from {self.source.id}")

    def picture(self, level: Level, query: RouteQuery) -> "Scene":
        raise self.unsupported(f"a picture of {self.source.id}")


def oversized(format: str, name: str) -> LevellessDocument:
    """Returns the stand-in for a file that is too large to read."""
    source = Source(name, "")
    message = f"the file is larger than the limit of {MAX_FILE_BYTES // 2**20} MB"
    return LevellessDocument(format, source, [Violation(TOO_LARGE, Finding(source.span(0, 0), message))])
