"""Finds the files that the game loads before this one."""

from collections.abc import Iterator
from typing import NamedTuple

from levelsmith.formats.interface import Neighbours
from levelsmith.formats.spelunky2.options import Spelunky2Options
from levelsmith.formats.spelunky2.syntax.outline import Outline, outline_of

_BASE_CAMP = "base"
_EXTRA_PARENTS = {
    "blackmark": ("junglearea",),
    "vlads": ("volcanoarea",),
    "lake": ("tidepoolarea",),
    "end": ("ending",),
    "beehive": ("templearea", "junglearea"),
    "challenge_moon": ("junglearea", "volcanoarea"),
    "challenge_star": ("tidepoolarea", "templearea"),
    "challenge_sun": ("sunkencityarea",),
    "hallofush": ("babylonarea",),
    "babylonarea_1": ("babylonarea",),
    "palace": ("babylonarea",),
}


class Parent(NamedTuple):
    name: str
    outline: Outline | None = None
    """None if it was not found."""
    is_beside: bool = False
    """Whether it lies in the level's folder, and not among the game's files."""


def has_implicit_codes(file: str) -> bool:
    return not file.lower().startswith(_BASE_CAMP)


def parent_names(file: str) -> list[str]:
    """Lowest priority first."""
    own = file.lower().removesuffix(".txt")
    extra = next((names for prefix, names in _EXTRA_PARENTS.items() if own.startswith(prefix)), ())
    stems = ("generic", *extra) if has_implicit_codes(own) else ("basecamp",)
    return [name for stem in stems if (name := f"{stem}.lvl") != own]


def find_parents(file: str, neighbours: Neighbours, options: Spelunky2Options) -> list[Parent]:
    return [next(_candidates(name, neighbours, options), Parent(name)) for name in parent_names(file)]


def _candidates(name: str, neighbours: Neighbours, options: Spelunky2Options) -> Iterator[Parent]:
    game = (options.game_files, f"{options.game_files}/Data/Levels") if options.game_files else ()
    for folder in (neighbours, *map(neighbours.elsewhere, game)):
        for spelling in folder.list():
            if spelling.lower() == name and (source := folder.read(spelling)) and not source.data:
                yield Parent(spelling, outline_of(source), folder is neighbours)
