"""Presents a JMaPacman map to the rest of Levelsmith.

What draws, routes or edits is imported when it is first used, so that `check` does not wait for it.
"""

from collections.abc import Iterator
from functools import cached_property
from typing import TYPE_CHECKING

from levelsmith.formats.interface import Document, Format, Neighbours
from levelsmith.formats.pacman.model import PacmanMap
from levelsmith.formats.pacman.routing import route
from levelsmith.formats.pacman.rules import CHECKS
from levelsmith.formats.pacman.rules.catalogue import RAGGED_ROW
from levelsmith.formats.pacman.rules.subject import Subject
from levelsmith.lint.check import run_checks
from levelsmith.lint.context import Context
from levelsmith.lint.finding import Violation
from levelsmith.play.route import Route, RouteQuery
from levelsmith.text.source import Source

if TYPE_CHECKING:
    from levelsmith.formats.editor import Editor
    from levelsmith.formats.pacman.level import PacmanLevel
    from levelsmith.scene.scene import Scene


class PacmanDocument(Document["PacmanLevel"]):
    format = "pacman"

    def __init__(self, source: Source, neighbours: Neighbours, options: None) -> None:
        self.source = source
        self._subject = Subject(PacmanMap(source), neighbours)

    @cached_property
    def editor(self) -> "Editor":
        from levelsmith.formats.pacman.editor import PacmanEditor

        return PacmanEditor(self._subject)

    def check(self, context: Context) -> Iterator[Violation]:
        subject = self._subject if context.wants(RAGGED_ROW) else self._subject.unmerged
        return run_checks(CHECKS, subject, context)

    def reads(self, name: str) -> bool:
        links = [option.value.text for option in self._subject.model.mapchanges]
        return self._subject.world.is_link_target(name, links)

    def generate(self, seed: int) -> "PacmanLevel":
        from levelsmith.formats.pacman.level import PacmanLevel

        return PacmanLevel(self._subject.unmerged, seed)

    def picture(self, level: "PacmanLevel", query: RouteQuery) -> "Scene":
        from levelsmith.formats.pacman.picture import picture

        return picture(level, None if query == RouteQuery() else self.route(level, query))

    def route(self, level: "PacmanLevel", query: RouteQuery) -> Route:
        if query.walls is not None:
            raise self.unsupported("--walls")
        if query.ends is None:
            raise self.unsupported("a route without ends: a map has no finish, so give --from and --to")
        return route(level.maze, *query.ends)


PACMAN = Format(PacmanDocument, CHECKS)
