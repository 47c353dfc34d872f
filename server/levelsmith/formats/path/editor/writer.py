"""Writes changes to a mesh as the smallest edits of its text. No comment is lost."""

import re
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from itertools import count
from typing import NamedTuple

from levelsmith.errors import UsageError
from levelsmith.formats.path.attributes import PLAIN, Appearance, spelled
from levelsmith.formats.path.geometry import Spot, Triangle
from levelsmith.formats.path.mesh import Mesh
from levelsmith.formats.path.model import PathFile
from levelsmith.formats.path.syntax.words import COMMENT
from levelsmith.text.characters import quote
from levelsmith.text.edits import Edit
from levelsmith.text.phrases import listing
from levelsmith.text.source import LINE_BREAK


class Patch(NamedTuple):
    """The triangles that go, by index, and those that take their place."""

    old: Collection[int]
    new: Sequence[Triangle]
    heirs: Mapping[int, int]
    """The place in `new` of the triangle that gets an old one's line, and so its name and its comment."""


def set_numbers(file: PathFile, name: str, numbers: Mapping[str, int]) -> list[Edit]:
    """Sets some attributes of a point. One that is not written comes after `x` and `y`, if it is needed."""
    index, point = file.points[name], file.point(name)
    written = {point.read(key).lower(): values[0] for key, values in point.outline.settings}
    edits = []
    for key, number in numbers.items():
        if key in written and number != int(point.read(written[key])):
            edits.append(Edit(file.place(index, written[key]), str(number)))
        elif key not in written and number != getattr(PLAIN, key):
            edits.append(Edit(file.place(index, max(written["x"], written["y"])).after, f" {key}={number}"))
    return edits


def removal(file: PathFile, index: int) -> Edit:
    """Removes a definition, but not the comments within it."""
    comments = COMMENT.findall(file.statements[index].text)
    edit = file.removal(index)
    return Edit(edit.span, "".join(comment + file.source.newline for comment in comments))


def additions(file: PathFile, points: Sequence[str], triangles: Iterable[Sequence[str]]) -> list[Edit]:
    """Puts points' lines after the last point, and triangles with these corners after all else."""
    text, newline = file.source.text, file.source.newline
    lines = [f"triangle {{ points={','.join(corners)} }}" for corners in triangles]
    places: defaultdict[int, list[str]] = defaultdict(list)
    places[_next_line(file, max(file.points.values(), default=None))] += points
    gap = [""] if lines and not file.triangles else []
    places[_next_line(file, len(file.statements) - 1 if file.statements else None)] += gap + lines
    edits = []
    for offset, own in places.items():
        is_mid_line = offset > file.source.start and text[offset - 1] not in "\r\n"
        if own:
            added = newline * is_mid_line + "".join(line + newline for line in own)
            edits.append(Edit(file.source.span(offset, offset), added))
    return edits


def _next_line(file: PathFile, index: int | None) -> int:
    """Returns the start of the first line after a definition that is not within another."""
    text = file.source.text
    while index is not None and (line_break := LINE_BREAK.search(text, file.span(index).end)):
        last = file.statement_before(line_break.start())
        if last == index:
            return line_break.end()
        index = last
    return len(text)


def patched(
    mesh: Mesh,
    patch: Patch,
    spots: Mapping[str, Spot],
    order: Sequence[Spot],
    look_at: Callable[[Spot], Appearance],
) -> list[Edit]:
    """Writes a patch, with the points that it needs and without those that it leaves unused.

    `spots` is where the file's points are by then. New points are numbered in `order`, as far as that goes.
    """
    file = mesh.file
    corners = dict.fromkeys(spot for triangle in patch.new for spot in triangle)
    former = {name for index in patch.old for name in mesh.corners[index]}
    names = _names_at(corners, spots, former)
    unnamed = [spot for spot in dict.fromkeys([*order, *corners]) if spot in corners and spot not in names]
    names.update(zip(unnamed, _free_names(file), strict=False))
    triangles = [[names[spot] for spot in triangle] for triangle in patch.new]

    heirs = patch.heirs
    edits = [edit for index, heir in heirs.items() for edit in _set_corners(file, index, triangles[heir])]
    old, inheriting = set(patch.old), set(heirs.values())
    unused = [name for name in former.difference(names.values()) if old.issuperset(file.users[name])]
    edits += [
        removal(file, index) for index in [*old.difference(heirs), *map(file.points.__getitem__, unused)]
    ]
    points = [_point_line(names[spot], spot, look_at(spot)) for spot in unnamed]
    others = [each for number, each in enumerate(triangles) if number not in inheriting]
    return edits + additions(file, points, others)


def _names_at(corners: Iterable[Spot], spots: Mapping[str, Spot], preferred: set[str]) -> dict[Spot, str]:
    found: dict[Spot, list[str]] = {spot: [] for spot in corners}
    for name, spot in spots.items():
        if spot in found:
            found[spot].append(name)
    names = {}
    for spot, own in found.items():
        likely = [name for name in own if name in preferred] or own
        if len(likely) > 1:
            raise UsageError(f"{listing([quote(name) for name in likely])} are in one place. Move one first")
        if likely:
            names[spot] = likely[0]
    return names


def _free_names(file: PathFile) -> Iterator[str]:
    """Counts on in a file whose points are numbered, and else from `p1`."""
    prefix = "" if file.points and all(name.isdigit() for name in file.points) else "p"
    numbered = (re.fullmatch(prefix + "([0-9]{1,9})", name) for name in file.points)
    last = max((int(match[1]) for match in numbered if match), default=0)
    return (name for number in count(last + 1) if (name := f"{prefix}{number}") not in file.points)


def _set_corners(file: PathFile, index: int, corners: Sequence[str]) -> list[Edit]:
    statement = file.statements[index]
    leaving = [name for name in statement.corners if name not in corners]
    coming = [name for name in corners if name not in statement.corners]
    return [Edit(file.corner_spans(index, old)[0], new) for old, new in zip(leaving, coming, strict=True)]


def _point_line(name: str, spot: Spot, look: Appearance) -> str:
    settings = [f"x={spot[0]}", f"y={spot[1]}"]
    for key in look._fields:
        value = spelled(getattr(look, key))
        if value != spelled(getattr(PLAIN, key)):
            settings.append(f"{key}={value}")
    return f"point {name} {{ {' '.join(settings)} }}"
