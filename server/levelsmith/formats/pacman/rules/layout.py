"""Checks the shape of the maze."""

from collections.abc import Iterator

from levelsmith.formats.pacman.maze import Maze, Pocket
from levelsmith.formats.pacman.rules.examples import example
from levelsmith.formats.pacman.rules.subject import PacmanSubject
from levelsmith.formats.pacman.tiles import EMPTY, RESPAWNS, WALL, Food
from levelsmith.limits import MAX_FINDINGS_PER_RULE
from levelsmith.lint.check import check
from levelsmith.lint.finding import Finding, Fix, Related, counted
from levelsmith.lint.rule import Rule, Severity
from levelsmith.lint.shared import OPEN_BORDER, SEALED_AREA, UNREACHABLE_ITEM
from levelsmith.play.walk_search import WalkSearch
from levelsmith.text.phrases import count, listing
from levelsmith.tilemap.grid import Cell
from levelsmith.tilemap.textgrid import TextGrid

RAGGED_ROW = Rule("ragged-row", "A row is out of line with the rows above and below", Severity.WARNING)
MISSING_RESPAWN = Rule("missing-respawn", "The map has no respawn point", Severity.ERROR)


def _corridor(row: str) -> str:
    return example("x=7 | y=3 | MAPSTART", "#######", row, "#######")


@check(
    RAGGED_ROW,
    wrong=example("x=7 | y=5 | MAPSTART", "#######", "#R****#", "#######", "# #", "#######"),
    right=example("x=7 | y=5 | MAPSTART", "#######", "#R****#", "#######", "#     #", "#######"),
)
def ragged_row(subject: PacmanSubject) -> Iterator[Finding]:
    """The rows above and below have the same length, and this one does not. Short rows are allowed, but a
    single one is usually a slip: one tile too few or too many shifts the rest of the row. A row that is
    shorter or longer by the same amount at both ends is taken to be meant.

    Web pages and chat programs cause this too, by turning several spaces into one. All rows that were damaged
    in that way get one finding together. It is an error if the damage walls in something to eat.
    """
    model = subject.model
    rows, (width, _) = model.drawing.rows, model.size
    if subject.collapsed_rows:
        yield _collapsed_spaces(subject)
    for y in subject.ragged_rows:
        row, usual, near = rows[y], len(rows[y - 1]), (y - 1, y, y + 1)
        if len(row) > width or not model.drawing.faulty.isdisjoint(near) or subject.is_merged(*near):
            continue  # Another finding has the cause.
        size = f"is {len(row):,} wide" if row else "is blank"
        message = f"this row {size}, but the rows above and below are {usual:,} wide"
        if row:
            advice = f"{'add' if len(row) < usual else 'remove'} {count(abs(usual - len(row)), 'tile')}"
        else:
            advice = "a blank line in the map is a row of empty cells"
        yield Finding(model.drawing.row_span(y), message, help=advice)


def _collapsed_spaces(subject: PacmanSubject) -> Finding:
    model, rows = subject.model, subject.model.drawing.rows
    (y, usual), *others = subject.collapsed_rows.items()
    message = f"this row is {len(rows[y]):,} wide, not {usual:,}; its runs of spaces may have collapsed"
    shut_in = sum(subject.borders_collapse(pocket) for pocket in subject.pockets)
    return Finding(
        model.drawing.row_span(y),
        message + (f", as in {count(len(others), 'more row')}" if others else ""),
        note=f"as it stands, no respawn point reaches {count(shut_in, 'closed area')}" if shut_in else None,
        help=f"copying from a web page does that: put back {count(usual - len(rows[y]), 'space')}",
        related=tuple(
            Related(model.drawing.row_span(other), f"this row is {wide - len(rows[other]):,} short")
            for other, wide in others[:MAX_FINDINGS_PER_RULE]
        ),
        severity=Severity.ERROR if shut_in else None,
    )


@check(MISSING_RESPAWN, wrong=_corridor("#*****#"), right=_corridor("#R****#"))
def missing_respawn(subject: PacmanSubject) -> Iterator[Finding]:
    """The player starts at a respawn point: `r`, or `R` with a dot under it. Until the map has one,
    Levelsmith cannot check where the player can go.
    """
    model = subject.model
    rows = model.drawing.rows
    if model.has_map and not any(tile in row for row in rows for tile in RESPAWNS):
        yield Finding(
            model.map_heading,
            "the map has no respawn point" if rows else "the map is empty, so it has no respawn point",
            help="put an r where the player starts, or an R to have a dot there too",
        )


@check(UNREACHABLE_ITEM, wrong=_corridor("#R*#*F#"), right=_corridor("#R***F#"))
def unreachable_item(subject: PacmanSubject) -> Iterator[Finding]:
    """No respawn point has a way to these dots, superdots, fruits or power pills. There is one finding for
    each closed area. The player passes ghosts and ghost blocks, does not wrap round the edge, and cannot
    cross a zone point, since that leads to another map.

    A zone whose points are all walled in gets a warning.
    """
    maze = subject.maze
    if maze is None or not maze.respawns:
        return
    apart = [pocket for pocket in subject.pockets if not subject.borders_collapse(pocket)]
    yield from counted((_closed_area(subject, maze, pocket) for pocket in apart), len(apart))
    for point in maze.walled_in_zones(subject.pockets):
        if subject.borders_collapse([point]):
            continue
        yield Finding(
            subject.model.drawing.span_of(maze.board.cell(point)),
            f"no respawn point reaches zone point {maze.tile(point)}",
            help="open a wall to it",
            severity=Severity.WARNING,
        )


def _closed_area(subject: PacmanSubject, maze: Maze, pocket: Pocket) -> Finding:
    span = subject.model.drawing.span_of(maze.board.cell(pocket[0]))
    message = f"no respawn point reaches this closed area, which holds {_contents(maze, pocket)}"
    door = maze.way_into(pocket)
    if door is None:
        return Finding(span, message, help="open a wall to it, or put a respawn point inside")
    way_in = Related(subject.model.drawing.span_of(maze.board.cell(door)), "the player leaves the map here")
    return Finding(span, message, note="the only way in is over a zone point", related=(way_in,))


@check(SEALED_AREA, wrong=_corridor("#R*#*R#"), right=_corridor("#R***R#"))
def sealed_area(subject: PacmanSubject) -> Iterator[Finding]:
    """The map has several respawn points, and walls keep them apart. Wherever the player starts, some food is
    out of reach, so the map cannot be cleared.
    """
    maze = subject.maze
    if maze is None or len(maze.respawns) < 2 or subject.pockets:
        return
    walk = WalkSearch(maze.board, maze.respawns[:1])
    if len(walk.reached) == len(maze.walk.reached) or maze.verdict.playable is not False:
        return
    first = "{},{}".format(*maze.board.cell(maze.respawns[0]))
    for pocket in maze.pockets(walk):
        if not subject.borders_collapse(pocket):
            yield Finding(
                subject.model.drawing.span_of(maze.board.cell(pocket[0])),
                f"no one play clears the map: from the respawn point at {first}, "
                f"the player cannot get to this area, which holds {_contents(maze, pocket)}",
                help="open a wall between them",
            )


def _contents(maze: Maze, pocket: Pocket) -> str:
    foods = maze.foods_in(pocket)
    return listing([count(foods[food], food.noun) for food in Food if foods[food]])


@check(
    OPEN_BORDER,
    wrong=example("x=7 | y=3 | MAPSTART", "### ###", "#R****#", "#######"),
    right=_corridor("#R****#"),
)
def open_border(subject: PacmanSubject) -> Iterator[Finding]:
    """The outer wall has a gap that the player can get to. The map does not wrap round, so this is no
    tunnel. Close it with a wall, or make it a way out with a zone point.
    """
    model = subject.model
    for x, y in subject.gaps:
        if subject.is_merged(y):
            continue
        is_typed = x < len(model.drawing.rows[y])
        yield Finding(
            model.drawing.span_of((x, y)) if is_typed else model.drawing.row_span(y).after,
            f"the player can walk off the map at [{x}, {y}]"
            + ("; the row's spaces may have collapsed" if y in subject.collapsed_rows else ""),
            help="close the gap with a wall, or make it a zone point",
            fix=_plug(model.drawing, (x, y)),
        )


def _plug(drawing: TextGrid, cell: Cell) -> Fix | None:
    is_respawn = (drawing.spelling_at(cell) or EMPTY) in RESPAWNS
    return None if is_respawn else Fix("Put a wall here", tuple(drawing.set_cells({cell: WALL}, EMPTY)))
