"""Stands in for a file that is too large to read."""

from collections.abc import Iterator

from levelsmith.generators.level import Level
from levelsmith.kit.interface import Document
from levelsmith.limits import MAX_FILE_BYTES
from levelsmith.lint.context import Context
from levelsmith.lint.finding import Finding, Violation
from levelsmith.lint.shared import TOO_LARGE
from levelsmith.play.route import RouteQuery
from levelsmith.scene.scene import Scene
from levelsmith.text.source import Source

_MESSAGE = f"the file is larger than the limit of {MAX_FILE_BYTES // 2**20} MB"


class OversizedDocument(Document[Level]):
    def __init__(self, name: str, format: str) -> None:
        self.format = format
        self.source = Source(name, "")

    def check(self, context: Context) -> Iterator[Violation]:
        if context.wants(TOO_LARGE):
            yield Violation(TOO_LARGE, Finding(self.source.span(0, 0), _MESSAGE))

    def generate(self, seed: int) -> Level:
        raise self.unsupported("a file this large")

    def picture(self, level: Level, query: RouteQuery) -> Scene:
        raise self.unsupported("a file this large")
