"""The text of a first `levelsmith.toml`."""

import re
from collections.abc import Iterator, Sequence
from pathlib import PurePath

from levelsmith.project.starter.scanner import Game
from levelsmith.project.starter.tile_kinds import guess_tiles
from levelsmith.text import toml
from levelsmith.text.characters import width
from levelsmith.text.phrases import count, listing
from levelsmith.tilemap.kinds import TileKind

_MOST_PATTERNS_ON_A_LINE = 3


def starter_config(games: Sequence[Game]) -> str:
    return "\n".join("".join(f"{line}\n" for line in _table(game)) for game in games)


def _table(game: Game) -> Iterator[str]:
    yield f"[formats.{game.name}]"
    yield 'kind = "grid"'
    patterns = list(map(toml.string, _patterns(game)))
    if len(patterns) <= _MOST_PATTERNS_ON_A_LINE:
        yield f"files = [{', '.join(patterns)}]"
    else:
        yield from ("files = [", *(f"  {pattern}," for pattern in patterns), "]")
    sizes = {draft.size(game.blanks) for draft in game.drafts}
    if len(sizes) == 1 and all(draft.evenness(game.blanks) > 0.5 for draft in game.drafts):
        yield "size = [{}, {}]  # across, down; remove it if levels may differ".format(*sizes.pop())
    yield ""
    yield '# To check that levels can be finished, make this "platformer" or "walk".'
    yield 'movement = "none"'
    yield "# jump = [2, 3]  # up, sideways"
    yield "# pits = true    # falling off the bottom kills, and the sky is open"
    yield "headroom = true  # a platformer needs room overhead to jump a gap"
    yield '# goal = "exit"  # or "right-edge", "items", "items-then-exit" or "targets"'
    yield ""
    yield f"# A kind is {listing([kind.value for kind in TileKind], 'or')}."
    yield "# A tile may also have a color, a chance, a min and a max."
    yield f"[formats.{game.name}.tiles]"
    entries = {}
    for spelling, (name, kind) in guess_tiles(game).items():
        named = f"name = {toml.string(name)}, " if name else ""
        entries[spelling] = f'{toml.string(spelling)} = {{ {named}kind = "{kind.value}" }}'
    longest = max(map(width, entries.values()))
    for spelling, entry in entries.items():
        yield f"{entry}{' ' * (longest - width(entry))}  # {count(game.uses[spelling], 'time')}"


def _patterns(game: Game) -> list[str]:
    """One for each folder, then an exception for each file that they would take by mistake."""
    paths = [draft.path for draft in game.drafts]
    if not paths[0].suffix:
        return list(map(_literal, paths))
    ending = "*" + _tamed(paths[0].suffix.lower())
    folders = dict.fromkeys(path.parent for path in paths)
    # A pattern with no slash matches in every folder below too.
    top = ending if all(path.parent == PurePath() for path in (*paths, *game.others)) else f"/{ending}"
    patterns = [
        top if folder == PurePath() else f"{_literal(folder).lstrip('/')}/{ending}" for folder in folders
    ]
    patterns = [f"/{each}" if each.startswith(("#", "!", " ")) else each for each in patterns]
    return patterns + [
        f"!{_literal(path)}" for path in game.others if path.parent in folders and str(path).isprintable()
    ]


def _literal(path: PurePath) -> str:
    return "/" + _tamed(path.as_posix())


def _tamed(name: str) -> str:
    """A backslash parts folders here and so escapes nothing, but `?` matches any character."""
    return re.sub(r"[\[\]*\\]", "?", name)
