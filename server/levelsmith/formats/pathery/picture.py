"""The picture of a map, with its route."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from levelsmith.formats.pathery import tiles
from levelsmith.formats.pathery.level import PatheryLevel
from levelsmith.formats.pathery.scoring import Score
from levelsmith.formats.pathery.tiles import UNLIMITED_WALLS
from levelsmith.lint.shared import UNPLAYABLE
from levelsmith.play.route import Point, RouteQuery
from levelsmith.scene.grid_scene import Style, grid_scene
from levelsmith.scene.scene import Interaction, LegendEntry, Scene
from levelsmith.scene.shapes import Line, Tint, centre
from levelsmith.text.phrases import count
from levelsmith.tilemap.grid import Cell

_STYLE = Style(scale=32, cell_width=3, ruled=True)
_COLORS = {"green": tiles.GREEN, "red": tiles.RED}
_LANE = 0.11
_LEGEND = (
    ((tiles.START,), "start"),
    ((tiles.RED_START,), "red start"),
    (tiles.CHECKPOINTS, "checkpoint"),
    ((tiles.FINISH,), "finish"),
    (tiles.TELEPORTS_IN, "teleport in"),
    (tiles.TELEPORTS_OUT, "teleport out"),
    ((tiles.ROCK,), "rock"),
    ((tiles.ROCK2,), "brown rock"),
    ((tiles.Z1,), "slate rock"),
    ((tiles.VOID,), "void"),
    ((tiles.ICE,), "ice"),
    ((tiles.UNBUILDABLE, *tiles.Z_FLOORS), "unbuildable"),
    ((tiles.GREEN_ONLY,), "green only"),
    ((tiles.RED_ONLY,), "red only"),
    ((tiles.WALL,), "your wall"),
)


def picture(level: PatheryLevel, walls: Sequence[Cell], score: Score, *, show_seed: bool) -> Scene:
    cells = bytearray(level.plan.cells)
    for x, y in walls:
        cells[y * level.size[0] + x] = tiles.WALL
    warnings = [f"{each.rule}: {each.message}" for each in level.problems if each.rule != UNPLAYABLE.name]
    if score.blocked:
        warnings.append(f"{'blocked' if walls else UNPLAYABLE.name}: {score.blocked}")
    facts = [f"seed {level.seed}"] if show_seed else []
    scene = grid_scene(
        level,
        RouteQuery(),
        None,
        _STYLE,
        grid=replace(level.grid, cells=bytes(cells)),
        tints=[
            Tint(score.reach(run), _COLORS[run.color.name], meaning=f"{run.color.name} gets here")
            for run in score.runs
            if run.blocked
        ],
        lines=list(_route(score)),
        facts=[*facts, _score(score), _walls(len(walls), level.plan.walls)],
        warnings=warnings,
        legend=_legend(cells),
    )
    return replace(scene, interactions=[Interaction.PLACE_WALLS])


def _score(score: Score) -> str:
    shares = " + ".join(f"{run.moves} {run.color.name}" for run in score.runs)
    return f"score {score.moves}" + (f" ({shares})" if len(score.runs) > 1 and score.moves else "")


def _walls(built: int, allowed: int) -> str:
    if built and allowed == UNLIMITED_WALLS:
        return f"{count(built, 'wall')} of any number"
    return f"{built} of {count(allowed, 'wall')}" if built else tiles.allowance(allowed)


def _legend(cells: bytearray) -> Iterator[LegendEntry]:
    for family, meaning in _LEGEND:
        if present := [block for block in family if block in cells]:
            yield LegendEntry(tiles.TILES[present[0]], meaning)


def _route(score: Score) -> Iterator[Line]:
    for lane, run in enumerate(score.runs, start=1):
        color = _COLORS[run.color.name]
        legs = [[score.place(cell) for cell in leg] for leg in run.legs]
        for leg in legs:
            yield Line(_keep_right(leg, _LANE * (2 * lane - 1)), color)
        for before, after in pairwise(legs):
            if before[-1] != after[0]:
                yield Line([centre(before[-1]), centre(after[0])], color, dashed=True)


def _keep_right(leg: Sequence[Cell], shift: float) -> list[Point]:
    """Returns the centres of a leg, moved to its right, so that the ways there and back both show."""
    headings = [(b[0] - a[0], b[1] - a[1]) for a, b in pairwise(leg)]
    points = []
    for index, cell in enumerate(leg):
        around = dict.fromkeys(headings[max(index - 1, 0) : index + 1])
        x, y = centre(cell)
        points.append((x - shift * sum(dy for _, dy in around), y + shift * sum(dx for dx, _ in around)))
    return points
