"""The rules of a world. They are about all its files, so the world finds them, and these only explain."""

from levelsmith.kit.game.rules.examples import defined
from levelsmith.lint import shared
from levelsmith.lint.check import parse_error


def _world(link: str = "cellar", *keys: str) -> str:
    table = defined("#.@>", 'movement = "walk"')["levelsmith.toml"]
    return "\n".join([table, f'"D" = {{ leads-to = "{link}" }}', "", "[formats.cave.world]", *keys])


def _tiled(x: int) -> str:
    maps = f'{{"fileName": "hall.tmx", "x": 0, "y": 0}}, {{"fileName": "yard.tmx", "x": {x}, "y": 0}}'
    return f'{{"maps": [{maps}]}}'


_EMPTY_MAP = '<map orientation="orthogonal" width="2" height="2" tilewidth="16" tileheight="16"/>'
_TILED_TABLE = '[formats.cave]\nkind = "grid"\nfiles = ["*.tmx"]\ncells = "tiled"\nworld = {}'

CHECKS = (
    parse_error(
        shared.BROKEN_LINK,
        """In a world, a link names a map that does not exist, or a place that the map does not have. It is
        also reported where `start`, `layout` or `order` names no map. Until it is mended, the world gets no
        verdict.""",
        wrong="@.D",
        right=_world(),
        beside={"levelsmith.toml": _world("celar"), "cellar.txt": "@.>"},
        file_name="hall.txt",
        mends="levelsmith.toml",
    ),
    parse_error(
        shared.UNREACHABLE_MAP,
        """The player cannot get to this map of a world. Its items are then not reported one by one. Without
        `movement`, it means that no chain of links leads here from the first map.""",
        wrong="@.>",
        right="D@>",
        beside={"levelsmith.toml": _world("cellar", 'start = "hall"'), "hall.txt": "@.>"},
        file_name="cellar.txt",
        mends="hall.txt",
    ),
    parse_error(
        shared.DUPLICATE_ID,
        """Two maps of a world have the same name, so a link cannot tell them apart. A map's name is its
        title, or else the name of its file without the ending.""",
        wrong="; hall\n@.\n\n; yard\n.>\n\n; yard\n..",
        right="; hall\n@.\n\n; yard\n.>",
        beside=defined(".@>", "many = true", 'skip = [";"]', 'world = { layout = [["hall", "yard"]] }'),
        file_name="maps.txt",
    ),
    parse_error(
        shared.MISPLACED_MAP,
        """Two maps of a world overlap in the layout that their editor saved, or Tiled's `.world` file cannot
        be read.""",
        wrong=_EMPTY_MAP,
        right=_tiled(32),
        beside={"levelsmith.toml": _TILED_TABLE, "hall.tmx": _EMPTY_MAP, "farm.world": _tiled(16)},
        file_name="yard.tmx",
        mends="farm.world",
    ),
)
