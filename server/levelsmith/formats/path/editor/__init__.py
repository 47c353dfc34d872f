"""Answers an editor's questions about a path."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from heapq import merge
from itertools import groupby, pairwise

from levelsmith.errors import UsageError
from levelsmith.formats.path import picture
from levelsmith.formats.path.art import background
from levelsmith.formats.path.attributes import ATTRIBUTES_OF, COLOR, Element
from levelsmith.formats.path.editor import completion, formatter
from levelsmith.formats.path.mesh import Mesh
from levelsmith.formats.path.syntax.parser import Declaration
from levelsmith.formats.path.syntax.words import COMMENT, flaw_in_name
from levelsmith.kit.editor import Completion, Editor, Hover, Kind, Name, Swatch, Symbol, Token
from levelsmith.kit.interface import Neighbours
from levelsmith.scene.scene import Scene
from levelsmith.text.characters import printable, quote
from levelsmith.text.edits import Edit
from levelsmith.text.phrases import count, listing
from levelsmith.text.source import LINE_BREAK, Span, Word

_BLANK_LINE = re.compile(r"(?:\r\n|\r(?!\n)|\n)[ \t]*[\r\n]")
_CHANNEL = re.compile(r"\+?[0-9]{1,9}")
_MOST_LISTED = 12


class PathEditor(Editor):
    def __init__(self, mesh: Mesh, room: str, neighbours: Neighbours) -> None:
        self._mesh = mesh
        self._file = mesh.file
        self._room = room
        self._neighbours = neighbours

    def completions(self, offset: int) -> Iterable[Completion]:
        return completion.completions(self._mesh, offset)

    def formatted(self) -> str | None:
        return formatter.formatted(self._file)

    def close_up(self, offset: int) -> Scene:
        point = self._point_at(offset)
        chosen = self._file.points.get(point.text) if point else self._file.statement_at(offset)
        return picture.close_up(self._room, self._mesh, chosen, background(self._room, self._neighbours))

    # Hover

    def hover(self, offset: int) -> Hover | None:
        file = self._file
        index = file.statement_at(offset)
        if index is None or file.in_comment(offset):
            return None
        statement, head = file.statements[index], file.head_span(index)
        if statement.keyword is None:
            return None
        if head.holds(offset) and statement.keyword is Element.POINT:
            return self._point(index, head)
        if head.holds(offset):
            return Hover(head, _title(statement), list(self._triangle_facts(index)))
        corner = self._point_at(offset)
        if corner and corner.span.holds(offset):
            return self._point(file.points[corner.text], corner.span) if corner.text in file.points else None
        for setting in statement.outline.settings:
            attribute = ATTRIBUTES_OF[statement.keyword].get(statement.read(setting.name).lower())
            span = file.place(index, setting.span)
            if attribute and span.holds(offset):
                need = f"The default is {attribute.default}." if attribute.default else "It is required."
                return Hover(span, attribute.name, [attribute.meaning, f"It takes {attribute.takes}. {need}"])
        return None

    def _point(self, index: int, span: Span) -> Hover:
        statement, usage = self._file.statements[index], None
        if statement.position and not statement.errors:
            (x, y), (scale, color, alpha, z) = statement.position, statement.look
            usage = f"x={x} y={y} scale={scale} color={_spell(color)} alpha={alpha} z={z}"
        users = self._file.users.get(statement.name or "", [])
        use = f"A corner of {count(len(users), 'triangle')}: {self._listed(users)}."
        return Hover(span, _title(statement), [use if users else "No triangle uses it."], usage)

    def _triangle_facts(self, index: int) -> Iterator[str]:
        mesh = self._mesh
        if index in mesh.degenerate:
            yield "It has no area."
        elif index not in mesh.shapes:
            yield "It needs three points whose positions are known."
        else:
            area, (a, b, c) = mesh.area(index), self._file.statements[index].corners
            yield f"Its area is {f'{area:,.1f}'.removesuffix('.0')} square pixel{'' if area == 1 else 's'}."
            for (start, end), other in zip(pairwise((a, b, c, a)), mesh.neighbours(index), strict=True):
                beyond = "the edge of the path" if other is None else f"shared with {self._listed([other])}"
                yield printable(f"From {start} to {end}: {beyond}.")

    def _listed(self, triangles: Sequence[int]) -> str:
        file = self._file
        names = [file.statements[index].name or f"the one on line {file.line(index)}" for index in triangles]
        return printable(listing(names, most=_MOST_LISTED))

    # Names

    def name_at(self, offset: int) -> Name | None:
        file = self._file
        if point := self._point_at(offset):
            return self._name(file.points, point, file.mentions(point.text))
        index = file.statement_at(offset)
        if index is None or not (title := file.statements[index].name):
            return None
        span = file.name_span(index)
        return self._name(file.named_triangles, Word(title, span), []) if span.touches(offset) else None

    def _point_at(self, offset: int) -> Word | None:
        if (index := self._file.statement_at(offset)) is None:
            return None
        statement = self._file.statements[index]
        names = [statement.outline.name] if statement.keyword is Element.POINT else statement.corner_spans
        for inner in names:
            if inner and inner.touches(offset - self._file.starts[index]):
                return Word(statement.read(inner), self._file.place(index, inner))
        return None

    def _name(self, known: Mapping[str, int], name: Word, uses: list[Span]) -> Name:
        file, first = self._file, known.get(name.text)
        repeats = [index for index, original in file.repeats if original == first]
        definitions = [] if first is None else [file.name_span(index) for index in (first, *repeats)]
        # To rename a second definition is to tell it from the first, which keeps the uses.
        renamed = [name.span] if name.span in definitions[1:] else [*definitions[:1], *uses]

        def rename(new: str) -> list[Edit]:
            if not new:
                raise UsageError("a name cannot be empty")
            if flaw := flaw_in_name(new):
                raise UsageError(f"a name is made of letters and digits, but {quote(new)} holds {flaw}")
            # To give an undefined name that of a point is to mend its spelling.
            if first is not None and known.get(new, first) != first:
                taken = known[new]
                raise UsageError(f"there is already a {file.called(taken)}, on line {file.line(taken)}")
            return [Edit(span, new) for span in renamed]

        return Name(name.span, definitions, uses, rename)

    # Structure

    def symbols(self) -> Iterator[Symbol]:
        file = self._file
        for index, statement in enumerate(file.statements):
            if statement.keyword is Element.TRIANGLE:
                corners = ",".join(statement.corners)
                name = statement.name or f"triangle {corners}".strip()
                detail = f"triangle {corners}".strip() if statement.name else ""
                yield Symbol(name, Kind.HEADING, file.span(index), file.name_span(index), detail)
            elif statement.name:
                detail = "point at {},{}".format(*statement.position) if statement.position else "point"
                yield Symbol(statement.name, Kind.NAME, file.span(index), file.name_span(index), detail)

    def folds(self) -> list[Span]:
        """Folds each paragraph of points or of triangles, each long definition, and each run of comments."""
        file, source = self._file, self._file.source
        spans = [file.span(index) for index in range(len(file.statements))]
        paragraphs: list[Span] = []
        for index, span in enumerate(spans):
            is_same_kind = index and file.statements[index].keyword is file.statements[index - 1].keyword
            if is_same_kind and not _BLANK_LINE.search(source.text, spans[index - 1].end, span.start):
                paragraphs[-1] = paragraphs[-1].to(span)
            else:
                paragraphs.append(span)
        alone = (span for span in file.comments if not source.excerpt(span)[0].strip())
        for _, run in groupby(enumerate(alone), lambda pair: source.position(pair[1].start).line - pair[0]):
            block = [span for _, span in run]
            paragraphs.append(block[0].to(block[-1]))
        return sorted(span for span in {*spans, *paragraphs} if LINE_BREAK.search(source.read(span)))

    def tokens(self) -> Iterable[Token]:
        file = self._file
        comments = (Token(span.start, span.end, Kind.COMMENT) for span in file.comments)
        own = (
            Token(start + span.start, start + span.end, kind)
            for start, statement in zip(file.starts, file.statements, strict=True)
            if statement.keyword
            for span, kind in _kinds(statement)
        )
        return merge(comments, own)

    def swatches(self) -> Iterator[Swatch]:
        for index, statement in enumerate(self._file.statements):
            for setting in statement.outline.settings:
                if len(setting.values) != COLOR.values or statement.read(setting.name).lower() != COLOR.name:
                    continue
                channels = [statement.read(value) for value in setting.values]
                # A color picker writes over the whole value, and would take a comment inside it along.
                if COMMENT.search(statement.read(setting.span)):
                    continue
                if all(_CHANNEL.fullmatch(each) and int(each) <= 255 for each in channels):
                    red, green, blue = map(int, channels)
                    yield Swatch(self._file.place(index, setting.value_span), (red, green, blue), _spell)


def _title(statement: Declaration) -> str:
    return printable(f"{str(statement.keyword).capitalize()} {statement.name or ''}".strip())


def _kinds(statement: Declaration) -> Iterator[tuple[Span, Kind]]:
    outline, is_point = statement.outline, statement.keyword is Element.POINT
    if statement.read(outline.first_word).lower() == statement.keyword:
        yield outline.first_word, Kind.KEYWORD
    if outline.name:
        yield outline.name, Kind.NAME if is_point else Kind.HEADING
    for name, values in outline.settings:
        yield name, Kind.PROPERTY
        for value in values:
            yield value, Kind.NUMBER if is_point else Kind.NAME


def _spell(color: Sequence[float]) -> str:
    return ",".join(map(str, color))
