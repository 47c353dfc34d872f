"""Writes the text of a first `levelsmith.toml`."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from enum import Enum
from pathlib import PurePath

from levelsmith.kit.game.notation import Cells, Notation
from levelsmith.kit.game.options import MovementKind
from levelsmith.tasks.starter.drafts import evenness
from levelsmith.tasks.starter.godot import Script
from levelsmith.tasks.starter.movements import Suggestion
from levelsmith.tasks.starter.scanner import FoundGame
from levelsmith.tasks.starter.tile_kinds import Guess
from levelsmith.text import toml
from levelsmith.text.characters import quote, width
from levelsmith.text.phrases import count, listing
from levelsmith.tilemap.kinds import TileKind

_MOST_PATTERNS_ON_A_LINE = 3
_PHYSICS = {
    "unit": ("16", "pixels to a cell"),
    "body": ("[12, 14]", "the player's box: width, height"),
    "speed": ("130", "pixels a second"),
    "gravity": ("980", "pixels a second, each second"),
    "jump-speed": ("300", "or jump-height"),
    "max-fall": ("", ""),
}
"""An example for each key, and what it means. One without is written only if a script has it."""


def table_of(game: FoundGame, guesses: Sequence[Guess], suggestion: Suggestion, script: Script | None) -> str:
    parts = [_files(game), _movement(suggestion), _tiles(game, guesses)]
    is_unknown = suggestion.movement is MovementKind.NONE
    if suggestion.movement is MovementKind.PLATFORMER or suggestion.is_side_on or (script and is_unknown):
        parts.insert(2, _physics(game, script))
    if suggestion.is_a_world:
        parts.insert(-1, iter([f"[formats.{game.name}.world]  # the levels touch where the editor has them"]))
    return "\n".join("".join(f"{line}\n" for line in part) for part in parts)


def summary_of(guesses: Sequence[Guess]) -> Iterator[str]:
    """Yields what was guessed of a game's names, and what was not."""
    keys: defaultdict[TileKind, list[str]] = defaultdict(list)
    for guess in guesses:
        keys[guess.setting.kinds[0] if guess.is_in_force else TileKind.OPEN].append(quote(guess.key))
    unknown = keys.pop(TileKind.OPEN, [])
    if keys:
        guessed = (f"{kind.value}: {listing(each, most=4)}" for kind, each in keys.items())
        yield f"Guessed {'; '.join(guessed)}."
    if unknown:
        yield f"No guess for {listing(unknown, most=6)}."


def _files(game: FoundGame) -> Iterator[str]:
    yield f"[formats.{game.name}]"
    yield 'kind = "grid"'
    patterns = list(map(toml.string, _patterns(game)))
    if len(patterns) <= _MOST_PATTERNS_ON_A_LINE:
        yield f"files = [{', '.join(patterns)}]"
    else:
        yield from ("files = [", *(f"  {pattern}," for pattern in patterns), "]")
    for key, value in vars(game.trial.notation).items():
        if value != getattr(Notation, key):
            yield f"{key} = {_value(value)}"
    sizes = {(each.width, len(each.rows)) for each in game.maps}
    if len(sizes) == 1 and not game.is_layered and all(evenness(each.rows) > 0.5 for each in game.maps):
        yield "size = [{}, {}]  # across, down; remove it if levels may differ".format(*sizes.pop())


def _value(value: object) -> str:
    if isinstance(value, tuple):
        return f"[{', '.join(map(_value, value))}]"
    if isinstance(value, Enum):
        value = value.value
    return toml.string(value) if isinstance(value, str) else str(value).lower()


def _movement(suggestion: Suggestion) -> Iterator[str]:
    yield f"# {suggestion.reason}"
    if suggestion.movement is MovementKind.NONE:
        yield '# To check that levels can be finished, make this "platformer" or "walk".'
        yield 'movement = "none"'
        yield "# jump = [2, 3]  # up, sideways"
    elif suggestion.is_in_force:
        yield f"movement = {_value(suggestion.movement)}"
    else:
        yield "# Uncomment this to check that they stay so."
        yield f"# movement = {_value(suggestion.movement)}"
    mark = "" if suggestion.is_in_force else "# "
    if suggestion.jump:
        yield f"{mark}jump = {_value(suggestion.jump)}  # up, sideways"
    if suggestion.pits:
        yield f"{mark}pits = true  # the player may jump above the top of the map"
    if suggestion.pits is False or suggestion.movement is MovementKind.NONE:
        yield f"{mark}pits = false   # the lower edge is a floor, and does not kill"
    yield '# goal = "exit"  # or "right-edge", "items", "items-then-exit" or "targets"'


def _physics(game: FoundGame, script: Script | None) -> Iterator[str]:
    yield "# For a platformer in real time, fill in the numbers of its own code, and leave out jump."
    yield f"# [formats.{game.name}.physics]"
    for key, (example, meaning) in _PHYSICS.items():
        if script and key in script.numbers:
            number, name = script.numbers[key]
            example, meaning = f"{number:g}", f"{name} in {script.path}"
        if example:
            yield f"# {f'{key} = {example}':<18}# {meaning}"


def _tiles(game: FoundGame, guesses: Sequence[Guess]) -> Iterator[str]:
    yield f"# A kind is {listing([kind.value for kind in TileKind], 'or')}."
    yield "# A tile may also have a color, a chance, a min and a max."
    if game.is_layered and game.trial.notation.cells is not Cells.JSON:
        yield "# What is not listed is decoration, unless a collision shape or a property gives it a kind."
        yield '# A key may also name tiles by their ids, as in "tileset:4" or "tileset:0..8".'
    yield f"[formats.{game.name}.tiles]"
    entries = {}
    for key, setting, uses, is_in_force in guesses:
        named = f"name = {toml.string(setting.name)}, " if setting.name else ""
        entry = f"{toml.string(key)} = {{ {named}kind = {_value(setting.kind)} }}"
        entries[entry if is_in_force else f"# {entry}"] = uses
    longest = max(map(width, entries), default=0)
    for entry, uses in entries.items():
        is_counted = uses or not game.is_layered
        yield f"{entry}{' ' * (longest - width(entry))}  # {count(uses, 'time')}" if is_counted else entry


def _patterns(game: FoundGame) -> list[str]:
    """Returns one for each folder, then an exception for each file that they would take by mistake."""
    paths = [draft.path for draft in game.drafts]
    folders = dict.fromkeys(path.parent for path in paths)
    beside = [path for path in game.others if path.parent in folders]
    is_one_file = game.trial.notation.rows or game.trial.notation.cells is Cells.LDTK
    if not paths[0].suffix or is_one_file or len(beside) > 2 * len(paths):
        return list(map(_literal, paths))
    ending = "*" + _tamed(paths[0].suffix.lower())
    # A pattern with no slash matches in every folder below too.
    top = ending if all(path.parent == PurePath() for path in (*paths, *game.others)) else f"/{ending}"
    patterns = [
        top if folder == PurePath() else f"{_literal(folder).lstrip('/')}/{ending}" for folder in folders
    ]
    patterns = [f"/{each}" if each.startswith(("#", "!", " ")) else each for each in patterns]
    return patterns + [f"!{_literal(path)}" for path in beside if str(path).isprintable()]


def _literal(path: PurePath) -> str:
    return "/" + _tamed(path.as_posix())


def _tamed(name: str) -> str:
    """A backslash parts folders here and so escapes nothing, but `?` matches any character."""
    return re.sub(r"[\[\]*\\]", "?", name)
