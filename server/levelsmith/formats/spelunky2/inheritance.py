"""Finds the files that the game loads before this one, and what each character means after them all."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from levelsmith.formats.spelunky2.options import Spelunky2Options
from levelsmith.formats.spelunky2.syntax.parser import Outline, parse
from levelsmith.formats.spelunky2.tiles import EMPTY, Code
from levelsmith.kit.interface import Neighbours
from levelsmith.text.source import Span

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
_UPWARD_AREAS = ("sunkencityarea", "eggplantarea", "duat", "hundun")
_IMPLICIT = {"1": "floor", "4": "push_block", "6": "chunk_air", "=": "minewood_floor", "t": "treasure"}
_GENERIC = "012XYZLPD/+GutO7x|fKkl.;:W$%#&S\\?'J"
"""The characters that the game's own generic.lvl declares."""


class Binding(NamedTuple):
    code: Code
    span: Span | None = None
    """The character in its declaration, or None for a code that is built in or assumed."""
    is_assumed: bool = False
    """A code is assumed if a parent is missing, and the game's generic.lvl has its character."""


def is_base_camp(file: str) -> bool:
    return file.lower().startswith("base")


def parent_names(file: str) -> list[str]:
    """Returns the names of a file's parents, the lowest priority first."""
    own = file.lower().removesuffix(".txt")
    extra = next((names for prefix, names in _EXTRA_PARENTS.items() if own.startswith(prefix)), ())
    stems = ("basecamp",) if is_base_camp(own) else ("generic", *extra)
    return [name for stem in stems if (name := f"{stem}.lvl") != own]


def runs_upward(file: str) -> bool:
    return any(name.startswith(_UPWARD_AREAS) for name in (file.lower(), *parent_names(file)))


def copies_of(name: str, neighbours: Neighbours, options: Spelunky2Options) -> Iterator[tuple[Outline, bool]]:
    """Yields each file of a name, with whether it lies beside the level and not among the game's files."""
    game = (options.game_files, f"{options.game_files}/Data/Levels") if options.game_files else ()
    for folder in (neighbours, *map(neighbours.elsewhere, game)):
        for spelling in folder.list():
            if spelling.lower() == name and (source := folder.read(spelling)) and not source.data:
                yield parse(source), folder is neighbours


def bind(outlines: Sequence[Outline], lacks_parent: bool) -> dict[str, list[Binding]]:
    """Returns the meanings that each character is given, of which the last is in force."""
    bindings: dict[str, list[Binding]] = {}
    if lacks_parent:
        for each in _GENERIC:
            bindings[each] = [Binding(Code(each, EMPTY if each == "0" else None), is_assumed=True)]
    if not is_base_camp(outlines[-1].source.id):
        bindings |= {each: [Binding(Code(each, name))] for each, name in _IMPLICIT.items()}
    for code, span in (each for outline in outlines for each in outline.declarations):
        # A broken declaration overrides nothing.
        if code.name or code.character not in bindings:
            bindings.setdefault(code.character, []).append(Binding(code, span))
    return bindings
