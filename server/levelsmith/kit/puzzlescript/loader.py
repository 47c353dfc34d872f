"""Reads the PuzzleScript file that a table's `rules`, or a program's `Format`, names."""

from dataclasses import fields

from levelsmith.errors import UsageError
from levelsmith.kit.game.options import GameOptions
from levelsmith.kit.interface import Absence, Neighbours
from levelsmith.kit.own import Definition
from levelsmith.kit.puzzlescript.options import PuzzleOptions, legend_table, names_in, objects_of
from levelsmith.play.puzzlescript.model import Game, Sort
from levelsmith.play.puzzlescript.syntax.game import game_of
from levelsmith.play.puzzlescript.syntax.lines import outline_of
from levelsmith.text.characters import quote
from levelsmith.text.source import Source
from levelsmith.text.suggestions import did_you_mean, nearest
from levelsmith.tilemap.kinds import TileSetting

ENDINGS = (".puzzlescript", ".pzs", ".txt")


def with_rules(definition: Definition[GameOptions], neighbours: Neighbours) -> Definition[GameOptions]:
    """Return a table with the game that its `rules` names. A `UsageError` says why that cannot be played."""
    table, path = definition.table, definition.table.rules or ""
    folder, _, name = path.replace("\\", "/").rpartition("/")
    game = _sound_game(path, neighbours.elsewhere(folder or ".").read(name) or Absence.MISSING)
    for key, setting in table.entries.items():
        if problem := _misfit(game, setting):
            tile = "other-tiles" if key is None else f"the tile {quote(key)}"
            raise UsageError(f"under [{definition.key}] in levelsmith.toml, {tile} {problem}")
    given = {each.name: getattr(table, each.name) for each in fields(GameOptions)}
    return Definition(definition.name, PuzzleOptions(**given, game=game))


def of_legend(path: str, neighbours: Neighbours) -> Definition[GameOptions]:
    """Return a table whose tiles are the legend of a game, or raise a `UsageError`."""
    game = _sound_game(path, neighbours.follow(path, ENDINGS))
    return Definition(path, PuzzleOptions(tiles=legend_table(game), game=game))


def _sound_game(path: str, source: Source | Absence) -> Game:
    if isinstance(source, Absence):
        raise UsageError(f"the file of the rules, {quote(path)}, {source.value}")
    outline = outline_of(source)
    game = game_of(outline)
    errors = [each.finding for each in (*outline.violations, *game.violations) if each.blocks]
    if errors:
        first = min(errors, key=lambda finding: finding.span)
        line = source.position(first.span.start).line
        raise UsageError(f"the rules in {quote(path)} have an error in line {line}: {first.message}")
    return game


def _misfit(game: Game, setting: TileSetting) -> str | None:
    for name in names_in(setting):
        if name.lower() not in game.meanings:
            hint = did_you_mean(nearest(name, game.meanings)) or "; objects = [] is a tile with none"
            return f"names {quote(name)}, which is no object of {game.source.id}{hint}"
        if game.meanings[name.lower()].sort is Sort.PROPERTY:
            return f"names {quote(name)}, which stands for any of several objects"
    objects = objects_of(game, setting)
    if any((objects & layer).bit_count() > 1 for layer in game.layers):
        return "holds two objects of one layer"
    return None
