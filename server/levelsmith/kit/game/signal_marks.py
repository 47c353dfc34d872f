"""The looks of objects that name their own signal or key, and of what switches open."""

from dataclasses import replace
from itertools import cycle

from levelsmith.kit.game.blueprint import Blueprint
from levelsmith.scene.pieces import LINK_COLORS, NAMED_COLORS, piece_of
from levelsmith.tilemap.grid import Cell
from levelsmith.tilemap.tile import Mechanism, Tile, Trait


def signal_marks(blueprint: Blueprint, absent: bytes) -> dict[Cell, Tile]:
    """Return the tiles to draw over a level's own, so that what belongs together has one color."""
    missing = set(blueprint.missing(absent))
    pieces = {place: tile for place, tile in blueprint.pieces.items() if place not in missing}
    filled = {
        place: name
        for place, tile in pieces.items()
        if tile.mechanism != blueprint.tile_at(place).mechanism and (name := tile.mechanism.subject)
    }
    if not filled and not blueprint.opened:
        return {}
    colors = dict(zip(sorted(set(filled.values())), cycle(LINK_COLORS))) | NAMED_COLORS
    colors |= {
        name: tile.look.color
        for place, tile in pieces.items()
        if place not in filled and (name := tile.mechanism.subject)
    }
    drawn: dict[tuple[str, str], Tile] = {}
    marks = {}
    for place, name in filled.items():
        tile = pieces[place]
        title = tile.name if tile.mechanism.opens else f"{tile.name} ({name})"
        own = piece_of(tile.spelling, title, tile.traits, tile.mechanism, colors[name])
        marks[place] = drawn.setdefault((title, name), replace(own, chance=tile.chance))
    for switch, things in blueprint.opened.items():
        color = (marks.get(switch) or blueprint.tile_at(switch)).look.color
        for place in (place for thing in things for place in thing if place not in blueprint.pieces):
            tile = blueprint.tile_at(place)
            if tile.traits in (Trait.OPEN, Trait.SOLID):
                title = "gate" if tile.look.is_blank else tile.name
                gate = piece_of(
                    tile.spelling.strip() or "#", title, Trait.OPEN, Mechanism(open_when=(title,)), color
                )
                marks[place] = drawn.setdefault((title, color), gate)
    return {blueprint.cell(place): tile for place, tile in marks.items()}
