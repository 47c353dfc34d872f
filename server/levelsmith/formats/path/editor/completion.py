"""Completes from the words before the cursor, since the statement there is seldom whole."""

from collections.abc import Iterator, Mapping
from itertools import takewhile
from math import inf

from levelsmith.formats.path.attributes import ATTRIBUTES, ATTRIBUTES_OF, POINTS, Attribute, Element
from levelsmith.formats.path.geometry import distance
from levelsmith.formats.path.mesh import Mesh, side
from levelsmith.formats.path.model import PathFile
from levelsmith.formats.path.syntax.words import KEYWORDS, flaw_in_name, is_sign, words
from levelsmith.kit.editor import Completion, Kind
from levelsmith.text.source import LINE_BREAK, Span, Word


def completions(mesh: Mesh, offset: int) -> list[Completion]:
    file = mesh.file
    if file.in_comment(offset):
        return []
    index = file.statement_before(offset)
    own = [] if index is None else _words_of(file, index)
    typed = next((word for word in own if word.span.touches(offset) and not is_sign(word)), None)
    span = file.source.span(typed.start, typed.end) if typed else file.source.span(offset, offset)
    before = [word for word in own if word.end <= span.start]
    after = [word for word in own if word.start >= span.end]
    texts = [word.text for word in before]
    on_new_line = not before or LINE_BREAK.search(file.source.text, before[-1].end, span.start)
    keyword = None if index is None else file.statements[index].keyword
    if index is None or keyword is None or "{" not in texts or "}" in texts:
        if on_new_line or texts[-1] == "}":
            return list(_definitions(file, span, whole=not after))
        is_name = [text.lower() for text in texts] == [Element.POINT]
        names = mesh.file.unknown if is_name else ()
        return [Completion(span, name, Kind.NAME, "not yet defined") for name in names]
    if texts[-1] in ("=", ","):
        return list(_values(mesh, index, texts, span))
    statement = file.statements[index]
    others = (each.name for each in statement.outline.settings if file.place(index, each.name) != span)
    given = {statement.read(name).lower() for name in others}
    needs_sign = not after or after[0].text != "="
    missing = [each for name, each in ATTRIBUTES_OF[keyword].items() if name not in given]
    found = [_attribute(each, span, needs_sign=needs_sign) for each in missing]
    return [*found, *_definitions(file, span, whole=True)] if on_new_line and not after else found


def _words_of(file: PathFile, index: int) -> list[Word]:
    end = file.span(index).end
    return list(takewhile(lambda word: word.start < end, words(file.source.text, file.starts[index])))


def _definitions(file: PathFile, span: Span, *, whole: bool) -> Iterator[Completion]:
    point = f"point ${{1:{_next_number(file.points) or 'name'}}} {{ x=${{2:0}} y=${{3:0}}$0 }}"
    number = _next_number(file.named_triangles)
    name = f"{number} " if number else ""
    triangle = f"triangle {name}{{ points=${{1:a}},${{2:b}},${{3:c}} }}$0"
    details = "a corner of the floor", "a piece of floor between three points"
    for keyword, detail, snippet in zip(KEYWORDS, details, (point, triangle), strict=True):
        yield Completion(span, keyword, Kind.KEYWORD, detail, snippet if whole else None)


def _next_number(names: Mapping[str, int]) -> str | None:
    last = next(reversed(list(names)), "")
    if not (last.isascii() and last.isdigit() and len(last) < 10):
        return None
    number = int(last) + 1
    while str(number) in names:
        number += 1
    return str(number)


def _attribute(attribute: Attribute, span: Span, *, needs_sign: bool) -> Completion:
    values = "a,b,c" if attribute is POINTS else attribute.default or "0"
    places = ",".join(f"${{{number}:{value}}}" for number, value in enumerate(values.split(","), start=1))
    detail = attribute.takes + (" (required)" if attribute.default is None else "")
    snippet = f"{attribute.name}={places}" if needs_sign else None
    return Completion(span, attribute.name, Kind.PROPERTY, detail, snippet)


def _values(mesh: Mesh, index: int, texts: list[str], span: Span) -> Iterator[Completion]:
    file = mesh.file
    sign = max((place for place, text in enumerate(texts) if text == "="), default=0)
    attribute = ATTRIBUTES.get(texts[sign - 1].lower())
    statement = file.statements[index]
    if attribute is POINTS and texts[sign:].count(",") < POINTS.values:
        chosen = [statement.read(each) for each in statement.corner_spans if file.place(index, each) != span]
        for name in _corners(mesh, index, chosen):
            at = file.point(name).position
            yield Completion(span, name, Kind.NAME, f"at {at[0]},{at[1]}" if at else "")
    elif attribute and attribute.default and texts[-1] == "=":
        yield Completion(span, attribute.default, Kind.NUMBER, "the default")


def _corners(mesh: Mesh, index: int, chosen: list[str]) -> list[str]:
    """Ranks the points: first those that would close an open side or are unused, and then the nearest."""
    file = mesh.file
    anchors = [mesh.spots[name] for name in chosen if name in mesh.spots]

    def rank(name: str) -> tuple[int, float]:
        joins = sum(len(set(mesh.sides.get(side(name, other), ())) - {index}) == 1 for other in chosen)
        is_unused = file.users.get(name, [index]) == [index]
        spot = mesh.spots.get(name)
        return -(joins or is_unused), sum(distance(spot, anchor) for anchor in anchors) if spot else inf

    return sorted((name for name in file.points if name not in chosen and not flaw_in_name(name)), key=rank)
