"""Checks a level's start, what the player can reach from it, and its plants."""

from collections.abc import Iterator

from levelsmith.formats.weaver.model import WeaverMap
from levelsmith.formats.weaver.names import TabRole
from levelsmith.formats.weaver.rules.subject import WeaverSubject, retyped
from levelsmith.formats.weaver.tiles import MOST_PLANTS, CellType
from levelsmith.lint.check import check
from levelsmith.lint.finding import Finding, Related, counted
from levelsmith.lint.rule import Rule, Severity
from levelsmith.lint.shared import MISSING_START, UNREACHABLE_ITEM
from levelsmith.play.walk_search import UNREACHED, WalkSearch
from levelsmith.tilemap.grid import Cell

DUPLICATE_START = Rule("duplicate-start", "The level has more than one start", Severity.ERROR)
TOO_MANY_PLANTS = Rule("too-many-plants", "A cell has more plants than it has room for", Severity.WARNING)
_ITEMS = {CellType.CHARACTER: "the character {}", CellType.EXIT: "the exit to {}", CellType.HOLE: "this hole"}


@check(MISSING_START, wrong="1,1,2", right="s,1,2")
def missing_start(subject: WeaverSubject) -> Iterator[Finding]:
    """Every level needs an `s`, where the player starts, also when they come in from another level."""
    for tab in subject.whole(TabRole.LEVEL):
        model = tab.model
        if not model.mentioned(CellType.START) and not subject.world.is_bare:
            message = "the level has no start" if model.rows else "the level is empty, so it has no start"
            yield Finding(tab.sheet.opening, message, help="put an s in the cell where the player starts")


@check(DUPLICATE_START, wrong="s,1,s", right="s,1,1")
def duplicate_start(subject: WeaverSubject) -> Iterator[Finding]:
    """A level has exactly one `s`. The first in reading order is taken as the right one."""
    for tab in subject.whole(TabRole.LEVEL):
        starts = tab.model.find(CellType.START)
        if first := next(starts, None):
            others = tab.model.types.count(CellType.START) - 1
            yield from counted((_extra_start(tab.model, each, first) for each in starts), others)


def _extra_start(model: WeaverMap, cell: Cell, first: Cell) -> Finding:
    return Finding(
        model.span(cell),
        f"the level already has a start, at {model.address(first)}",
        related=(Related(model.span(first), "the first start"),),
        fix=retyped(model.sheet, model.span(cell), "1"),
    )


@check(UNREACHABLE_ITEM, wrong="s,1,\n,,2", right="s,1,1\n,,2")
def unreachable_item(subject: WeaverSubject) -> Iterator[Finding]:
    """No way leads from the start to a character, a hole or an exit. The player walks up, down, left and
    right on filled cells, holes too, and leaves the level on entering a `lvl` cell: what lies behind an exit
    is out of reach. Floor and plants that cannot be reached are scenery, and are not reported.
    """
    for tab in subject.whole(TabRole.LEVEL):
        model = tab.model
        if CellType.START in model.types:
            lost = [cell for cell in model.find(*_ITEMS) if model.steps_to(cell) == UNREACHED]
            if lost:
                yield from counted(_out_of_reach(model, lost), len(lost))


def _out_of_reach(model: WeaverMap, lost: list[Cell]) -> Iterator[Finding]:
    board = model.map.board
    past_exits = WalkSearch(board, model.map.starts, past_portals=True).reached
    for cell in lost:
        word = model.word(cell)
        if board.place(cell) not in past_exits:
            help = "join it to the rest with floor; the player cannot step diagonally"
        else:
            help = "lay floor round the exit in front of it, which takes the player out of the level"
        item = _ITEMS[word.type].format(word.spelling)
        yield Finding(model.span(cell), f"the player cannot get from the start to {item}", help=help)


@check(TOO_MANY_PLANTS, wrong="s," + "p" * (MOST_PLANTS + 1), right="s,ppp")
def too_many_plants(subject: WeaverSubject) -> Iterator[Finding]:
    """A cell has over 50 plants. The game sets no limit, but that many is most likely a key held down."""
    for tab in subject.whole(TabRole.LEVEL):
        for cell, word in tab.model.each(CellType.PLANTS):
            if word.number > MOST_PLANTS:
                yield Finding(
                    tab.model.span(cell),
                    f"this cell has {word.number:,} plants, and there is room for {MOST_PLANTS}",
                    help="spread them over the cells round it",
                )
