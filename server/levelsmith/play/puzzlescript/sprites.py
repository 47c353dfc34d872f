"""The look of a cell: the sprites of its objects, laid over each other."""

from collections import Counter
from functools import lru_cache
from itertools import groupby

from levelsmith.play.puzzlescript.colors import DEFAULT_PALETTE, palette_named, shade
from levelsmith.play.puzzlescript.model import Game, GameObject, bits
from levelsmith.play.puzzlescript.syntax.objects import SIDE
from levelsmith.tilemap.look import Icon, Look, Stroke
from levelsmith.tilemap.tile import Tile

Pixels = tuple[tuple[str | None, ...], ...]
_PIXEL = 32 / SIDE
_BLEED = 0.3
"""Each pixel reaches this far under its neighbours, so that no seam shows between them."""


def _palette(game: Game) -> str:
    return palette_named(game.settings.get("color_palette", "").lower()) or DEFAULT_PALETTE


def shade_in(game: Game, color: str) -> str | None:
    return shade(color, _palette(game))


def pixels_of(game: Game, thing: GameObject) -> Pixels:
    return _pixels(tuple(thing.colors), tuple(thing.pixels), _palette(game))


@lru_cache(maxsize=2048)
def _pixels(colors: tuple[str, ...], written: tuple[str, ...], palette: str) -> Pixels:
    shades = {str(number): shade(color, palette) for number, color in enumerate(colors)}
    rows = [*(written or ["0" * SIDE] * SIDE), *[""] * SIDE][:SIDE]
    return tuple(tuple(map(shades.get, row.ljust(SIDE))) for row in rows)


def look_of(game: Game, objects: int, glyph: str = "") -> Look:
    behind = shade_in(game, game.settings.get("background_color", "black")) or "#000000"
    numbers = sorted(bits(objects), key=game.layer_of.__getitem__)
    return _look(behind, tuple(pixels_of(game, game.objects[number]) for number in numbers), glyph)


@lru_cache(maxsize=2048)
def _look(behind: str, sprites: tuple[Pixels, ...], glyph: str) -> Look:
    rows = [[behind] * SIDE for _ in range(SIDE)]
    for sprite in sprites:
        for row, above in zip(rows, sprite, strict=True):
            row[:] = [new or old for old, new in zip(row, above, strict=True)]
    [(ground, _)] = Counter(color for row in rows for color in row).most_common(1)
    strokes = []
    for y, row in enumerate(rows):
        x = 0
        for color, run in groupby(row):
            first, x = x, x + len(list(run))
            strokes += [] if color == ground else [_block(first, x, y, color)]
    return Look(ground, Icon.FLAT, glyph, figure=tuple(strokes))


def _block(first: int, end: int, y: int, color: str) -> Stroke:
    left, top = (round(each * _PIXEL - _BLEED, 1) for each in (first, y))
    right, bottom = (round(each * _PIXEL + _BLEED, 1) for each in (end, y + 1))
    return Stroke(((left, top), (right, top), (right, bottom), (left, bottom)), color)


@lru_cache(maxsize=2048)
def contents_of(game: Game, objects: int) -> Tile:
    """Return the tile of a cell in play. Its name lists the objects."""
    return Tile("", " ".join(sorted(map(str.lower, game.names_in(objects)))), look=look_of(game, objects))
