"""Finds the names in a map that were meant to match a key of the table.

Most maps use only some of the keys, and most names are decoration, so only a very near miss counts.
"""

import re
from collections.abc import Iterator
from functools import lru_cache

from levelsmith.kit.game.options import GameOptions
from levelsmith.kit.game.tile_keys import LAYER
from levelsmith.kit.layered.grid import LayeredGrid
from levelsmith.kit.layered.keys import base_of, id_range
from levelsmith.kit.layered.legend import Role, kinds_of
from levelsmith.kit.layered.model import Occupant
from levelsmith.kit.own import Definition
from levelsmith.lint.finding import Finding
from levelsmith.text.characters import quote
from levelsmith.text.phrases import listing
from levelsmith.text.source import Span
from levelsmith.text.suggestions import did_you_mean
from levelsmith.tilemap.kinds import TileKind

_PROPERTIES = ("collides", "solid", "hazard", "ladder", "platform")
_SHORTEST_WITH_A_TYPO = 4
_SHORTEST_WITH_A_WRONG_LETTER = 6
"""Shorter words that differ in one letter, such as `wall` and `well`, are usually both meant."""


def typos(grid: LayeredGrid, definition: Definition[GameOptions]) -> Iterator[Finding]:
    strays: dict[str, Span] = {}
    properties: dict[str, Span] = {}
    present = {LAYER + layer.name for layer in grid.stack.layers}
    present.update(name for known in grid.stack.known_tiles for name in known.names)
    for occupant, span in _occupants(grid):
        names = dict(_names(occupant, span))
        present.update(names)
        if grid.legend.key(occupant) is None:
            for name, at in names.items():
                strays.setdefault(name, at)
            for name in _idle_properties(occupant):
                properties.setdefault(name, span)

    keys = {_name_in(key): key for key in map(base_of, grid.legend.table.tiles) if key}
    alike = {_letters(name): name for name in keys}
    unused = [name for name in keys if name not in present]
    told = set()
    for name, span in strays.items():
        meant = alike.get(_letters(name)) or next((key for key in unused if _is_slip(name, key)), None)
        if meant and name not in keys:
            told.add(meant)
            yield _near_miss(span, name, keys[meant], meant, _advice(grid, "it", definition))
    for name, span in properties.items():
        if meant := next((each for each in _PROPERTIES if _is_slip(name, each)), None):
            yield Finding(span, f"the property {quote(name)} means nothing here{did_you_mean(quote(meant))}")
    if not told:
        yield from _missing_walls(grid, unused, definition)


def _occupants(grid: LayeredGrid) -> Iterator[tuple[Occupant, Span]]:
    yield from ((tile, tile.layers[0].head) for tile in grid.flat.tiles)
    for layer in grid.stack.layers:
        yield from ((each.occupant, each.head) for each in layer.objects)


def _names(occupant: Occupant, span: Span) -> Iterator[tuple[str, Span]]:
    """Yields each name by which a key could match, as that key would begin."""
    names = [(name, span) for name in occupant.names]
    if occupant.tile and occupant.tile.tileset:
        names.append((f"{occupant.tile.tileset}:", span))
    for layer in occupant.layers:
        names += (LAYER + layer.name, layer.head), (layer.class_name, layer.head)
    return (each for each in names if each[0])


def _idle_properties(occupant: Occupant) -> list[str]:
    """Returns the true properties of something that has no kind."""
    if kinds_of(occupant):
        return []
    every = (*occupant.properties, *(each for layer in occupant.layers for each in layer.properties))
    true = (name for properties in every for name, value in properties.items() if value == "true")
    return [name for name in true if name.lower() not in _PROPERTIES]


def _name_in(key: str) -> str:
    """Returns `desert:` for `desert:30`, and any other key as it is."""
    tileset, colon, ids = key.rpartition(":")
    is_by_id = colon and not key.startswith(LAYER) and (ids.isdigit() or id_range(key))
    return tileset + colon if is_by_id else key


@lru_cache(1024)
def _letters(name: str) -> str:
    return re.sub(r"[\s_-]", "", name.lower())


def _is_slip(name: str, key: str) -> bool:
    """Whether two names differ by a plural, by `layer:`, or by one slip of the finger."""
    if name.removeprefix(LAYER) == key.removeprefix(LAYER):
        return True
    if name.endswith(":") != key.endswith(":"):
        return False
    if name.startswith(LAYER) and key.startswith(LAYER):
        name, key = name.removeprefix(LAYER), key.removeprefix(LAYER)
    short, long = sorted((_letters(name).rstrip(":"), _letters(key).rstrip(":")), key=len)
    if len(long) - len(short) > 2:
        return False
    same = next((n for n, letter in enumerate(short) if letter != long[n]), len(short))
    rest, long_rest = short[same:], long[same:]
    if not rest:
        return long_rest in ("s", "es") or (len(long) >= _SHORTEST_WITH_A_TYPO and _is_letter(long_rest))
    if not same or len(long) < _SHORTEST_WITH_A_TYPO or not _is_letter(long_rest[0]):
        return False
    is_swapped = rest[1::-1] + rest[2:] == long_rest
    is_wrong = len(long) >= _SHORTEST_WITH_A_WRONG_LETTER and len(rest) > 1 and rest[1:] == long_rest[1:]
    return rest == long_rest[1:] or is_swapped or is_wrong


def _is_letter(text: str) -> bool:
    return len(text) == 1 and text.isalpha()


def _advice(grid: LayeredGrid, what: str, definition: Definition[GameOptions]) -> str:
    table = f"[{definition.key}.tiles]"
    return f"rename {what} in {grid.stack.editor}, or change the key under {table} in levelsmith.toml"


def _near_miss(span: Span, name: str, key: str, meant: str, advice: str) -> Finding:
    what = "layer " if name.startswith(LAYER) else "tileset " if name.endswith(":") else ""
    shown = quote(name.removeprefix(LAYER).removesuffix(":"))
    return Finding(
        span,
        f"the key {quote(key)} does not match the {what or 'name '}{shown}"
        + did_you_mean(quote(name + key.removeprefix(meant))),
        help=advice,
    )


def _missing_walls(
    grid: LayeredGrid, unused: list[str], definition: Definition[GameOptions]
) -> Iterator[Finding]:
    """A layer that got a wholly new name shows only by the lack of any wall."""
    settings = grid.legend.settings
    walls = [key for key in unused if key.startswith(LAYER) and TileKind.SOLID in settings[key].kinds]
    if not walls or any(grid.legend.role(each) is Role.WALL for each in grid.flat.cell_counts):
        return
    if layers := [quote(each.name) for each in grid.stack.layers if each.blocks]:
        yield Finding(
            grid.stack.head,
            f"the key {quote(walls[0])} matches no layer, and nothing else in the map is solid",
            note=f"its layers of tiles are {listing(layers, most=8)}",
            help=_advice(grid, "one", definition),
        )
