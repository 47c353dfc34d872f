"""How often a tile may stand in a level: its `min` and `max`."""

from collections import Counter
from collections.abc import Iterator

from levelsmith.kit.game.options import GameOptions
from levelsmith.text.phrases import between, count
from levelsmith.tilemap.kinds import TileSetting
from levelsmith.tilemap.tile import Tile
from levelsmith.tilemap.tileset import TileSet


def miscounts(options: GameOptions, tiles: TileSet, uses: Counter[str]) -> Iterator[tuple[Tile, str]]:
    """Yield each tile that stands too often or too seldom, with the message that says so."""
    for key, setting in options.entries.items():
        kin = tiles.with_key(key) if setting.min or setting.max is not None else []
        number = sum(uses[each.spelling] for each in kin)
        if kin and (number < (setting.min or 0) or (setting.max is not None and number > setting.max)):
            has = f"{kin[0].title} {count(number, 'time')}" if number else f"no {kin[0].title}"
            yield kin[0], f"the level has {has}, but must have {allowance(setting)}"


def allowance(setting: TileSetting) -> str | None:
    """Return how many of a tile a level must have, in words, or None if any number will do."""
    least, most = setting.min, setting.max
    if most is None:
        return f"at least {least:,}" if least else None
    if least == most or not most:
        return f"exactly {most:,}" if most else "none"
    return between(least, most) if least else f"at most {most:,}"
