"""The format that the rules' documentation uses."""

FILE_NAME = "level.txt"

_TILES = {
    "#": 'name = "wall", kind = "solid"',
    ".": 'name = "air"',
    "@": 'name = "player", kind = "start"',
    ">": 'name = "door", kind = "exit"',
    "$": 'name = "gold", kind = "item"',
    "K": 'name = "key", kind = "item", min = 1, max = 1',
    "k": 'name = "key", gives = "key"',
    "D": 'name = "gate", uses = "key"',
    "T": 'name = "pad", teleport = "T"',
    "B": 'name = "crate", kind = "box"',
    "x": 'name = "mark", kind = "target"',
}


def defined(tiles: str, *keys: str) -> dict[str, str]:
    """Returns a `levelsmith.toml` with some of the tiles above, and some more keys."""
    lines = ["[formats.cave]", 'kind = "grid"', 'files = ["*.txt"]', *keys, "", "[formats.cave.tiles]"]
    return {"levelsmith.toml": "\n".join([*lines, *(f'"{tile}" = {{ {_TILES[tile]} }}' for tile in tiles)])}
