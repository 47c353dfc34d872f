"""missing-start, duplicate-start, unreachable-item, too-many-plants"""

from collections.abc import Iterator

from levelsmith.formats.weaver.catalogue import DUPLICATE_START, TOO_MANY_PLANTS
from levelsmith.formats.weaver.cells import MOST_PLANTS, Sort
from levelsmith.formats.weaver.layout import Layout
from levelsmith.formats.weaver.names import Role
from levelsmith.formats.weaver.rules.review import Review, counted, retyped
from levelsmith.lint.check import check
from levelsmith.lint.finding import Finding, Related
from levelsmith.lint.shared import MISSING_START, UNREACHABLE_ITEM
from levelsmith.play.walking import UNREACHED

_ITEMS = {Sort.CHARACTER: "the character {}", Sort.EXIT: "the exit to {}", Sort.HOLE: "this hole"}


@check(MISSING_START, wrong="1,1,2", right="s,1,2")
def missing_start(review: Review) -> Iterator[Finding]:
    """Every level needs an `s`, where the player starts, also when they come in from another level."""
    for tab in review.whole(Role.LEVEL):
        layout = tab.layout
        if not layout.mentioned(Sort.START) and not review.world.is_bare:
            message = "the level has no start" if layout.rows else "the level is empty, so it has no start"
            yield Finding(tab.sheet.opening, message, help="put an s in the cell where the player starts")


@check(DUPLICATE_START, wrong="s,1,s", right="s,1,1")
def duplicate_start(review: Review) -> Iterator[Finding]:
    """A level has exactly one `s`. The first in reading order is taken as the right one."""
    for tab in review.whole(Role.LEVEL):
        starts = tab.layout.find(Sort.START)
        yield from counted(
            (_extra_start(tab.layout, each, starts[0]) for each in starts[1:]), len(starts) - 1
        )


def _extra_start(layout: Layout, index: int, first: int) -> Finding:
    return Finding(
        layout.span(index),
        f"the level already has a start, at {layout.address(first)}",
        related=(Related(layout.span(first), "the first start"),),
        fix=retyped(layout.sheet, layout.span(index), "1"),
    )


@check(UNREACHABLE_ITEM, wrong="s,1,\n,,2", right="s,1,1\n,,2")
def unreachable_item(review: Review) -> Iterator[Finding]:
    """No way leads from the start to a character, a hole or an exit. The player walks up, down, left and
    right on filled cells, holes too, and leaves the level on entering a `lvl` cell: what lies behind an exit
    is out of reach. Floor and plants that cannot be reached are scenery, and are not reported.
    """
    for tab in review.whole(Role.LEVEL):
        layout = tab.layout
        if Sort.START in layout.sorts:
            lost = sorted(
                index for sort in _ITEMS for index in layout.find(sort) if layout.steps[index] == UNREACHED
            )
            yield from counted(_out_of_reach(layout, lost), len(lost))


def _out_of_reach(layout: Layout, lost: list[int]) -> Iterator[Finding]:
    if not lost:
        return
    past_exits = layout.flood(layout.find(Sort.START), past_exits=True)
    for index in lost:
        word = layout.word(index)
        if past_exits[index] == UNREACHED:
            help = "join it to the rest with floor; the player cannot step diagonally"
        else:
            help = "lay floor round the exit in front of it, which takes the player out of the level"
        item = _ITEMS[word.sort].format(word.spelling)
        yield Finding(layout.span(index), f"the player cannot get from the start to {item}", help=help)


@check(TOO_MANY_PLANTS, wrong="s," + "p" * (MOST_PLANTS + 1), right="s,ppp")
def too_many_plants(review: Review) -> Iterator[Finding]:
    """A cell has over 50 plants. The game sets no limit, but that many is most likely a key held down."""
    for tab in review.whole(Role.LEVEL):
        for index, word in tab.layout.each(Sort.PLANTS):
            if word.number > MOST_PLANTS:
                yield Finding(
                    tab.layout.span(index),
                    f"this cell has {word.number:,} plants, and there is room for {MOST_PLANTS}",
                    help="spread them over the cells round it",
                )
