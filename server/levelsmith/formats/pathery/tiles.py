"""Pathery's tiles. A block is a tile's place in `TILES`."""

from dataclasses import replace
from string import ascii_uppercase

from levelsmith.generators.blockcode.dialect import SELECTOR_COLOR, SELECTOR_MEANING, Block
from levelsmith.text.phrases import count
from levelsmith.tilemap.look import Icon, Look
from levelsmith.tilemap.tile import Tile, Trait

UNLIMITED_WALLS = 999

GREEN = "#1f9d55"
RED = "#e03e3e"
_CHECKPOINT_COLORS = ("#d6409f", "#2f6feb", "#e8790c", "#8250df", "#0e9aa7")
_TELEPORT_COLORS = ("#5b5bd6", "#c2410c", "#0f766e", "#a21caf", "#a16207", "#0369a1", "#be123c")


_tiles: list[Tile] = []


def _add(tile: Tile, description: str) -> Block:
    _tiles.append(replace(tile, description=description))
    return len(_tiles) - 1


def _solid(code: str, name: str, color: str, icon: Icon, glyph: str, meaning: str) -> Block:
    return _add(Tile(code, name, Trait.SOLID, Look(color, icon, glyph)), meaning)


def _floor(code: str, name: str) -> Block:
    tile = Tile(code, name, look=Look("#b3ab98", Icon.HATCH, ":"))
    return _add(tile, "Floor that can be walked on, but not built on.")


def _checkpoint(number: int) -> Block:
    letter = ascii_uppercase[number - 1]
    color = _CHECKPOINT_COLORS[(number - 1) % len(_CHECKPOINT_COLORS)]
    return _add(
        Tile(f"c{number}", f"Checkpoint{letter}", Trait.ITEM, Look(color, Icon.DISC, f"({letter})", letter)),
        f"Waypoint {number}. Green visits the checkpoints in order and red in reverse; any copy will do.",
    )


def _teleport(code: str, name: str, icon: Icon, number: int, meaning: str) -> Block:
    spelling, color = f"{code}{number}", _TELEPORT_COLORS[number - 1]
    tile = Tile(spelling, f"{name}{number}", look=Look(color, icon, spelling, label=str(number)))
    return _add(tile, meaning.format(n=number))


def _selector(number: int) -> Block:
    digit = str(number % 10)
    return _add(Tile(f"y{number}", digit, look=Look(SELECTOR_COLOR, glyph=digit)), SELECTOR_MEANING)


EMPTY = _add(Tile(".", "Empty", look=Look("#f5f1e6")), "An open cell. The player may build a wall here.")
START = _add(
    Tile("s1", "Start", Trait.START, Look(GREEN, Icon.ARROW, "S")),
    "Where the green route begins. Of several, it takes the one nearest its first target.",
)
RED_START = _add(
    Tile("s2", "RedStart", Trait.START, Look(RED, Icon.ARROW, "R")),
    "Where the red route begins. It visits the checkpoints in reverse, and its moves add to the score.",
)
FINISH = _add(
    Tile("f1", "Finish", Trait.EXIT, Look("#30343f", Icon.FLAG, "F")),
    "Where a route ends, after the last checkpoint. Any copy will do.",
)
CHECKPOINTS = tuple(_checkpoint(number) for number in range(1, 16))
_JUMP = "A route that lands here jumps to the TeleportOut{n} nearest its target, once for each color."
TELEPORTS_IN = tuple(_teleport("t", "TeleportIn", Icon.DIAMOND, n, _JUMP) for n in range(1, 8))
_ARRIVAL = "Where a jump from TeleportIn{n} arrives. Walking over it does nothing."
TELEPORTS_OUT = tuple(_teleport("u", "TeleportOut", Icon.RING, n, _ARRIVAL) for n in range(1, 8))
OTHER_END = dict(zip(TELEPORTS_IN + TELEPORTS_OUT, TELEPORTS_OUT + TELEPORTS_IN, strict=True))
ROCK = _solid("r1", "Rock", "#6b6259", Icon.BLOCK, "███", "Blocks every route.")
ROCK2 = _solid("r2", "Rock2", "#94694a", Icon.BLOCK, "▓▓▓", "Blocks every route, as Rock does.")
VOID = _solid("r3", "Void", "#30343f", Icon.FLAT, "░░░", "No part of the map. Blocks every route.")
UNBUILDABLE = _floor("p1", "Unbuildable")
RED_ONLY = _add(
    Tile("x1", "RedOnly", look=Look(RED, Icon.HATCH, "r")), "Blocks the green route; red may pass."
)
GREEN_ONLY = _add(
    Tile("x2", "GreenOnly", look=Look(GREEN, Icon.HATCH, "g")), "Blocks the red route; green may pass."
)
Z1 = _solid("z1", "z1", "#566070", Icon.BLOCK, "▒▒▒", "Blocks every route.")
Z_FLOORS = tuple(_floor(code, code) for code in ("z2", "z3", "z4"))
ICE = _add(
    Tile("z5", "Ice", look=Look("#8fd3f4", Icon.SHINE, "~")),
    "A route slides across in a straight line, one move a cell, and only if it can stop beyond.",
)
SELECTORS = tuple(_selector(number) for number in range(1, 11))

BLOCKS = range(len(_tiles))
"""The blocks that a file can name."""

WALL = _solid("wall", "Wall", "#d9a320", Icon.BLOCK, "[#]", "Built by the player.")
UNREADABLE = _add(Tile("?", "?", look=Look(RED)), "Stands in for a word that is no tile.")

TILES = tuple(_tiles)
SOLIDS = tuple(block for block, tile in enumerate(TILES) if Trait.SOLID in tile.traits)

BY_CODE = {TILES[block].spelling: block for block in BLOCKS}
BY_WORD = BY_CODE | {TILES[block].name.lower(): block for block in BLOCKS}
"""The blocks by name and by code, in lower case."""

LEGACY_LETTERS = {
    letter: BY_CODE[code]
    for letters, codes in (
        ("sSfrRqpxX", "s1 s2 f1 r1 r2 r3 p1 x1 x2"),
        ("abcde", "c1 c2 c3 c4 c5"),
        ("tumnghijkl", "t1 u1 t2 u2 t3 u3 t4 u4 t5 u5"),
    )
    for letter, code in zip(letters, codes.split(), strict=True)
}


def allowance(walls: int) -> str:
    return "unlimited walls" if walls == UNLIMITED_WALLS else count(walls, "wall")


def name(block: Block) -> str:
    return TILES[block].name
