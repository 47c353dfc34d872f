"""Starts a generator: for the first grid format of the configuration, or else for Pathery."""

from collections import Counter
from collections.abc import Iterator

from levelsmith.formats.table import PATHERY_PROGRAM
from levelsmith.generators.blockcode.dialect import quoted
from levelsmith.kit.game.options import GameOptions
from levelsmith.kit.game.rows import write_rows
from levelsmith.kit.game.sketch import Stock, sketches
from levelsmith.kit.new import Draft, NewFile
from levelsmith.tilemap.kinds import TileKind


def drafts(new: NewFile) -> Iterator[str | Draft]:
    for definition in new.options:
        game = definition.table
        if isinstance(game, GameOptions) and not game.is_layered and game.rules is None:
            yield from _programs(new, definition.name, game)
            return
    yield from PATHERY_PROGRAM.drafts(new)


def _programs(new: NewFile, format: str, game: GameOptions) -> Iterator[str]:
    wall = Stock.of(game, Counter()).of_kind(TileKind.SOLID)
    for rows in sketches(game, Counter(), game.size):
        drawn = write_rows(game, rows)
        program = f"Format {quoted(format)}\nName {quoted(new.title)}\nMap\n{drawn}EndOfMap\n"
        floor, _ = Counter(tile for row in rows for tile in row if tile != wall).most_common(1)[0]
        # With real jumps, to prove the levels of many seeds would take a minute.
        if wall is not None and game.physics is None:
            command = f"ReplacePoint {quoted(floor)} {quoted(wall)} EndOfLine"
            yield f"{program}\n// Each seed puts one more wall somewhere.\n{command}\n"
        yield program
