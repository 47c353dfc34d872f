"""A map of a world may be resized only if no link or neighbor would miss it afterwards."""

from collections.abc import Iterable
from dataclasses import replace

from levelsmith.errors import UsageError
from levelsmith.kit.quest.links import CELL
from levelsmith.kit.quest.members import Member
from levelsmith.kit.quest.quest import Quest
from levelsmith.kit.resizer import Resizer
from levelsmith.text.characters import quote
from levelsmith.text.edits import Edit
from levelsmith.tilemap.splices import Splice


def within_world(alone: Resizer, quest: Quest, member: Member) -> Resizer:
    def restate(splice: Splice) -> Iterable[Edit]:
        _require_same_arrivals(quest, member, splice)
        _require_same_layout(quest, member, splice, alone.size)
        return alone.restate(splice)

    return replace(alone, restate=restate)


def _require_same_arrivals(quest: Quest, member: Member, splice: Splice) -> None:
    for link, _ in quest.links:
        found = CELL.fullmatch(link.arrives or "")
        if found and quest.linker.map_named(link.to) is member:
            cell = int(found[1]), int(found[2])
            if splice.moved(cell) != cell:
                raise UsageError(
                    f"{link.words} of {quote(link.member.name)} arrives at {cell[0]},{cell[1]}, and that "
                    "cell would move; in levelsmith.toml, let it arrive at a tile's name instead"
                )


def _require_same_layout(quest: Quest, member: Member, splice: Splice, size: tuple[int, int]) -> None:
    """Maps that follow in the direction of the change move along. Those beside it do not."""
    layout = quest.options.layout
    for y, row in enumerate(layout):
        if member.name not in row:
            continue
        if splice.is_column:
            is_single_file, is_last = len(layout) == 1, not any(row[row.index(member.name) + 1 :])
        else:
            is_single_file, is_last = max(map(len, layout)) == 1, y == len(layout) - 1
        is_at_far_end = splice.at >= size[not splice.is_column] - 2
        if not is_single_file and not (is_last and is_at_far_end):
            raise UsageError(
                "the edges of this map would no longer line up with its neighbors in the world's layout"
            )
