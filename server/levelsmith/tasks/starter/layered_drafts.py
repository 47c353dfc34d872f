"""Recognises the files of editors and engines, JSON with a grid in it, and CSV files that are layers."""

import json
import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import PurePath

from levelsmith.kit.game.layer_files import layer_names
from levelsmith.kit.game.notation import EACH_MEMBER, Cells, Notation
from levelsmith.tasks.starter.drafts import Draft, draft_of_code
from levelsmith.text.source import Source

_TILED_FIELDS = '"orientation"', '"tilewidth"', '"layers"', '"tilesets"'
_PATTERNS = ("{level}_{layer}", "{level}-{layer}", "{level}.{layer}", "{layer}")
_ONLY_NUMBERS = re.compile(r'[-0-9,;.\s"]+')
_DEEPEST = 3
_SMALLEST = 3


def draft_of_map(path: PurePath, source: Source) -> Draft | None:
    ending = path.suffix.lower()
    if ending in (".tmx", ".tmj") or (
        ending == ".json" and all(each in source.text for each in _TILED_FIELDS)
    ):
        return Draft(path, source, Notation(Cells.TILED))
    if ending == ".ldtk" or (
        ending == ".json" and '"layerInstances"' in source.text and '"defs"' in source.text
    ):
        return Draft(path, source, Notation(Cells.LDTK))
    if ending == ".tscn":
        return Draft(path, source, Notation(Cells.GODOT))
    return _draft_of_json(path, source) if ending == ".json" else None


def _draft_of_json(path: PurePath, source: Source) -> Draft | None:
    """Rows on a line each, with no object beside them, are left to be read as text, which can be painted."""
    try:
        top = json.loads(source.text)
    except (ValueError, RecursionError):
        return None
    grid = max(_grids(top, ()), default=None)
    has_objects = re.search(r'"(\w*[xX]|col|column)"\s*:\s*[0-9]', source.text)
    if grid is None or (not has_objects and draft_of_code(path, source)):
        return None
    return Draft(path, source, Notation(Cells.JSON, grid=grid[1]))


def _grids(value: object, path: tuple[str, ...], *, may_be_many: bool = True) -> Iterator[tuple[int, str]]:
    """Yields the number of cells and the dotted path of each member that looks like a grid."""
    if isinstance(value, list) and value and may_be_many:
        yield from _grids(value[0], path, may_be_many=False)
    if isinstance(value, dict) and len(path) < _DEEPEST:
        if may_be_many and _holds_numbered_levels(value):
            value, may_be_many = {EACH_MEMBER: next(iter(value.values()))}, False
        for name, member in value.items():
            if "." not in name and (cells := _cells_in(member, value.get("width"))):
                yield cells, ".".join((*path, name))
            elif "." not in name:
                yield from _grids(member, (*path, name), may_be_many=may_be_many)


def _holds_numbered_levels(members: dict[str, object]) -> bool:
    """Says whether the names differ only in their numbers, as `level1` and `level2` do."""
    return len(members) > 1 and len({re.sub("[0-9]+", "", name) for name in members}) == 1


def _cells_in(member: object, width: object) -> int:
    """Returns 0 for what is no grid. A grid has a background, which a list of names or numbers lacks."""
    if not isinstance(member, list) or len(member) < _SMALLEST:
        return 0
    if all(isinstance(row, str | list) for row in member) and len(member[0]) >= _SMALLEST:
        is_even = 2 * sum(len(row) == len(member[0]) for row in member) > len(member)
        cells = [cell for row in member for cell in row] if is_even else []
    else:
        cells = member if isinstance(width, int) and width >= _SMALLEST and not len(member) % width else []
    if not cells or not all(isinstance(cell, str | int | float) for cell in cells):
        return 0
    commonest = max(Counter(cells).values())
    return len(cells) if commonest < len(cells) <= 5 * commonest else 0


def with_layers(drafts: Sequence[Draft]) -> list[Draft]:
    """Marks the CSV files that are the layers of a level: they have one size, and -1 where they are empty."""
    folders: defaultdict[PurePath, dict[str, Draft]] = defaultdict(dict)
    for draft in drafts:
        if draft.path.suffix.lower() == ".csv" and _ONLY_NUMBERS.fullmatch(draft.source.text):
            folders[draft.path.parent][draft.path.name] = draft
    marked: dict[PurePath, Draft] = {}
    for files in folders.values():
        for pattern in (f"{each}.csv" for each in _PATTERNS):
            if layers := list(_layers(pattern, files)):
                notation = Notation(Cells.CSV, layers=pattern)
                marked |= {each.path: replace(each, notation=notation, is_grid=True) for each in layers}
                break
    return [marked.get(each.path, each) for each in drafts]


def _layers(pattern: str, files: dict[str, Draft]) -> Iterator[Draft]:
    levels: defaultdict[str, dict[str, Draft]] = defaultdict(dict)
    for name, (level, layer) in layer_names(pattern, files).items():
        levels[level][layer] = files[name]
    for layers in levels.values():
        texts = [each.source.text for each in layers.values()]
        words = {re.sub(r"[\W\d_]", "", name) for name in layers} - {""}
        heights = Counter(len(text.split()) if " " not in text else len(text.splitlines()) for text in texts)
        is_sparse = any(2 * text.count("-1") > text.count(",") + text.count(";") for text in texts)
        if 2 * len(words) > len(layers) > 1 and len(words) > 1 and is_sparse and max(heights.values()) > 1:
            yield from layers.values()
