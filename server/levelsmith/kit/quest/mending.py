"""Mends a world as one game, and takes each change back to the map that holds its cell."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import replace

from levelsmith.errors import UsageError
from levelsmith.kit.mend import Mend
from levelsmith.kit.quest.quest import Quest
from levelsmith.text.edits import Edit
from levelsmith.text.source import Span
from levelsmith.tilemap.grid import Cell


def in_its_maps(quest: Quest, from_here: Callable[[Span], Span], mend: Mend) -> Mend:
    """Return a mend of the whole sheet with the homes of its cells, and its edits if all can be made."""
    homes = {swap.cell: home for swap in mend.swaps if (home := quest.world.atlas.locate(swap.cell))}
    strokes: defaultdict[str, dict[Cell, str]] = defaultdict(dict)
    for swap in mend.swaps:
        name, cell = homes[swap.cell]
        strokes[name][cell] = swap.new.spelling
    edits: list[Edit] = []
    for name, stroke in strokes.items():
        member = quest.members[name]
        if member.file.document is None:
            return replace(mend, homes=homes)
        document = member.file.document.select(str(quest.in_file[member.file.path].index(member) + 1))
        try:
            own = document.painter(document.generate(0)).paint(stroke)
        except UsageError:
            return replace(mend, homes=homes)
        edits += (Edit(from_here(member.in_world(edit.span)), edit.text) for edit in own)
    return replace(mend, homes=homes, edits=edits)
