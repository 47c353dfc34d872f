"""All that a file says: its statements, and the points that their names stand for."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from functools import cached_property

from levelsmith.formats.path.attributes import Element
from levelsmith.formats.path.syntax.parser import Declaration, cut, statement_of
from levelsmith.formats.path.syntax.words import COMMENT
from levelsmith.limits import MAX_FINDINGS_PER_RULE
from levelsmith.lint.finding import Violation
from levelsmith.text.characters import quote
from levelsmith.text.edits import Edit
from levelsmith.text.source import Source, Span
from levelsmith.text.suggestions import nearest

_REST_OF_LINE = re.compile(r"[ \t]*(\r\n|\r|\n)?")
_VISIBLE = re.compile(r"\S")
_MOST_COMPARISONS = 100_000


class PathFile:
    """A file's statements. A point or a triangle is known everywhere by the index of its statement."""

    def __init__(self, source: Source) -> None:
        self.source = source
        self.starts: list[int] = []
        self.statements: list[Declaration] = []
        self.points: dict[str, int] = {}
        """The first definition of each name."""
        self.named_triangles: dict[str, int] = {}
        self.triangles: list[int] = []
        self.repeats: list[tuple[int, int]] = []
        """Each definition whose name is taken, and the one that took it."""
        self.faulty: list[int] = []
        triangle = Element.TRIANGLE
        for index, (start, text) in enumerate(cut(source.text)):
            statement = statement_of(text)
            self.starts.append(start)
            self.statements.append(statement)
            if statement.errors:
                self.faulty.append(index)
            names = self.points
            if statement.keyword is triangle:
                self.triangles.append(index)
                names = self.named_triangles
            if statement.name and (first := names.setdefault(statement.name, index)) != index:
                self.repeats.append((index, first))

    @cached_property
    def used(self) -> set[str]:
        return {name for index in self.triangles for name in self.statements[index].corners}

    @cached_property
    def unused(self) -> list[str]:
        return [name for name in self.points if name not in self.used]

    @cached_property
    def unknown(self) -> dict[str, str | None]:
        """The corners that are no point, each with the point that was probably meant."""
        undefined = self.used - self.points.keys()
        triangles = (self.statements[index] for index in self.triangles) if undefined else ()
        sound = (each for each in triangles if len(each.corners) == 3 and not each.outline.mismatch)
        names = dict.fromkeys(name for each in sound for name in each.corners if name in undefined)
        affordable = min(MAX_FINDINGS_PER_RULE, _MOST_COMPARISONS // (len(self.points) + 1) + 1)
        return {name: self._meant(name) if rank < affordable else None for rank, name in enumerate(names)}

    def _meant(self, name: str) -> str | None:
        """Guesses the point. Numbers that share digits are not alike, so only an unused one is a guess."""
        return nearest(name, self.unused) or (None if name.isdigit() else nearest(name, self.points))

    @cached_property
    def users(self) -> dict[str, list[int]]:
        users: dict[str, list[int]] = {}
        for index in self.triangles:
            for name in dict.fromkeys(self.statements[index].corners):
                users.setdefault(name, []).append(index)
        return users

    @cached_property
    def comments(self) -> list[Span]:
        return [self.source.span(*match.span()) for match in COMMENT.finditer(self.source.text)]

    def in_comment(self, offset: int) -> bool:
        """A cursor is in a comment from just after its first character to just after its last."""
        index = bisect_right(self.comments, offset - 1, key=lambda span: span.start) - 1
        return index >= 0 and offset <= self.comments[index].end

    def point(self, name: str) -> Declaration:
        return self.statements[self.points[name]]

    def statement_before(self, offset: int) -> int | None:
        count = bisect_right(self.starts, offset)
        return count - 1 if count else None

    def statement_at(self, offset: int) -> int | None:
        """The statement that an offset lies in or just after."""
        index = self.statement_before(offset)
        return index if index is not None and offset <= self.span(index).end else None

    def place(self, index: int, inner: Span) -> Span:
        return inner.moved(self.source.id, self.starts[index])

    def span(self, index: int) -> Span:
        return Span(self.source.id, self.starts[index], self.starts[index] + len(self.statements[index].text))

    def name_span(self, index: int) -> Span:
        """Returns the span of a definition's name, or of its keyword if it has none."""
        outline = self.statements[index].outline
        return self.place(index, outline.name or outline.first_word)

    def head_span(self, index: int) -> Span:
        return self.place(index, self.statements[index].outline.head)

    def corner_spans(self, index: int, name: str) -> list[Span]:
        statement = self.statements[index]
        spans = zip(statement.corners, statement.corner_spans, strict=True)
        return [self.place(index, span) for corner, span in spans if corner == name]

    def mentions(self, name: str) -> list[Span]:
        return [span for index in self.users.get(name, ()) for span in self.corner_spans(index, name)]

    def line(self, index: int) -> int:
        return self.source.position(self.starts[index]).line

    def called(self, index: int) -> str:
        """A definition as a message names it."""
        statement = self.statements[index]
        if statement.name:
            return f"{statement.keyword} {quote(statement.name)}"
        return f"the {statement.keyword} on line {self.line(index)}"

    def removal(self, index: int) -> Edit:
        """Returns the edit that removes a definition, with its line if nothing else stands there."""
        span = self.span(index)
        start = self.source.line_start(self.line(index))
        rest = _REST_OF_LINE.match(self.source.text, span.end)
        is_first = not _VISIBLE.search(self.source.text, start, span.start)
        return Edit(self.source.span(start, rest.end()) if rest and is_first else span, "")

    def errors(self) -> Iterator[Violation]:
        for index in self.faulty:
            for each in self.statements[index].errors:
                yield each.moved(self.source.id, self.starts[index])
