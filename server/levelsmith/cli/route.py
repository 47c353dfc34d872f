"""Defines `levelsmith route`."""

from collections.abc import Sequence
from functools import partial
from itertools import chain
from pathlib import Path
from typing import Any, cast

import click

from levelsmith.cli import console, options
from levelsmith.cli.destination import PictureDestination
from levelsmith.cli.progress import progress_bar, show_search
from levelsmith.cli.selection import LevelSelection, selection_options
from levelsmith.errors import UsageError
from levelsmith.generators.level import Level
from levelsmith.kit.interface import Document
from levelsmith.play.route import Route, RouteQuery
from levelsmith.play.walls import EFFORT_TO_ROUTE, Walls
from levelsmith.project.workspace import LoadedFile
from levelsmith.render import terminal
from levelsmith.render.styled import Run, StyledLine
from levelsmith.tasks import levels
from levelsmith.tasks.all_levels import map_levels
from levelsmith.tasks.par import best_walls, naming_walls
from levelsmith.tasks.queries import parse_end, read_queries
from levelsmith.text.characters import printable
from levelsmith.text.logs import to_json


@click.command()
@options.file
@options.seed
@click.option("--walls", metavar="SOLUTION", help="Build these walls first: .ROW,COLUMN.ROW,COLUMN.:")
@click.option("--best-walls", is_flag=True, help="Search for the walls that make the route longest.")
@options.effort("--best-walls", EFFORT_TO_ROUTE)
@options.jobs
@click.option("--from", "start", metavar="X,Y", help="Start here, or at a path's point of this name.")
@click.option("--to", "goal", metavar="X,Y", help="End here, or at a path's point of this name.")
@click.option("--moves", metavar="MOVES", help="Play these moves, such as rrUd, and see if they win.")
@click.option("--world", is_flag=True, help="Find the way through all the linked maps of the game.")
@click.option("--queries", type=options.PATH, metavar="TSV", help="A table of from_x from_y to_x to_y.")
@click.option("-o", "--output", metavar="PATH", help="Write the picture to this .txt, .svg or .png file.")
@options.output_format(["text", "json"])
@options.no_art
@options.states
@selection_options
@options.reading
def route(
    file: str,
    seed: int | None,
    walls: str | None,
    best_walls: bool,
    effort: int | None,
    jobs: int | None,
    start: str | None,
    goal: str | None,
    moves: str | None,
    world: bool,
    queries: Path | None,
    output: str | None,
    output_format: str | None,
    no_art: bool,
    states: int | None,
    level: str | None,
    all_levels: bool,
    format: str | None,
    config: Path | None,
) -> int:
    """Find the way through a level."""
    if (start is None) != (goal is None):
        raise UsageError("--from and --to go together")
    if sum(given is not None for given in (walls, start, moves, queries)) + best_walls > 1:
        raise UsageError("give only one of --walls, --best-walls, --from with --to, --moves and --queries")
    if world and (walls or best_walls or start or queries or all_levels):
        raise UsageError(
            "--world gives the way through the whole game, so of the queries only --moves goes with it"
        )
    if effort is not None and not best_walls:
        raise UsageError("--effort is that of the search for walls; give --best-walls too")
    if output is not None and (queries or all_levels):
        raise UsageError(
            "-o writes the picture of one route, so it does not go with --queries or --all-levels"
        )
    destination = None if output in (None, "-") else PictureDestination.chosen("route -o", output, None)
    selection, loaded = LevelSelection(level, all_levels), options.open_file(file, format, config)
    loaded = loaded.with_art(not no_art).searching(states, progress=show_search)
    if not (names := selection.readable(loaded, levels.require_routable)):
        return 1
    rolled, document = loaded.selecting(level), loaded.selecting(names[0]).document
    if world:
        rolled = rolled.whole_world()
        document = rolled.document
    made = document.generate(levels.choose_seed(rolled, seed))
    if moves is not None and made.verdict is None:
        raise document.unsupported("--moves")
    asked = [RouteQuery(walls, moves=moves)]
    if queries:
        asked = read_queries(queries, loaded.config.settings.encoding, made.landmarks)
    elif start is not None and goal is not None:
        ends = parse_end("--from", start, made.landmarks), parse_end("--to", goal, made.landmarks)
        asked = [RouteQuery(ends=ends)]
    # A mesh is the same for every seed, which picks only the ends of its own route.
    seed_matters = rolled.document.has_dice and (made.grid is not None or asked == [RouteQuery()])
    if seed is None and seed_matters:
        console.note_picked_seed(made.seed)
    if not asked:
        console.warn(f"{queries} has no row under its header")
    built, effort = None, effort or EFFORT_TO_ROUTE
    if best_walls:
        built = _search_walls(document, made, effort, jobs)
        asked = [RouteQuery(built.cells)]
    if destination:
        drawn = rolled if world else loaded.selecting(names[0])
        destination.deliver(loaded, drawn.picture(made, asked[0]))
    is_json, reachable = output_format == "json", True
    work = partial(
        _answers, made.seed, asked, is_world=world, with_picture=not (is_json or queries or destination)
    )
    for name, found, picture in chain.from_iterable(map_levels(loaded, work, names, jobs)):
        reachable &= found.reachable
        verdict = _verdict(found, moves)
        if built:
            found = naming_walls(found, built, effort)
            verdict += f", the best found at effort {effort}"
        verdict = printable(f"{name}: {verdict}") if all_levels else verdict
        if is_json:
            console.emit(to_json(({"name": name} if all_levels else {}) | levels.route_record(found)) + "\n")
            if not found.reachable and not queries:
                console.note(verdict)
        else:
            letters = found.details.get("moves")
            if maps := found.details.get("maps"):
                picture = [*picture, [Run(printable(f"Maps {', '.join(cast(list[str], maps))}"))]]
            if letters and moves is None and not queries:
                picture = [*picture, [Run(f"Moves {letters}")]]
            if built and built.cells:
                picture = [*picture, [Run(f"Walls {built.solution}")]]
            console.show([*picture, [Run(verdict, bold=not queries)]])
    return 0 if (reachable or queries) and not selection.skipped else 1


def _answers(
    seed: int,
    asked: Sequence[RouteQuery],
    file: LoadedFile,
    level: str | None,
    *,
    is_world: bool,
    with_picture: bool,
) -> list[tuple[str, Route, list[StyledLine]]]:
    """Returns the level's name, the route and its picture for each query."""
    selected = file.selecting(level)
    document = (selected.whole_world() if is_world else selected).document
    made = document.generate(seed)
    answers = []
    for query in asked:
        found = document.route(made, query)
        picture = terminal.draw(document.picture(made, query)) if with_picture else []
        answers.append((made.name, found, picture))
    return answers


def _verdict(route: Route, tried: str | None) -> str:
    if tried is not None and not route.reachable:
        return printable(f"The moves do not win: {route.reason}")
    if not route.reachable:
        return printable(f"No route: {route.reason}" if route.reason else "No route")
    return f"Length {round(route.length, 3):.12g}"


def _search_walls(document: Document[Any], level: Level, effort: int, jobs: int | None) -> Walls:
    """Returns the best walls found. A search that Ctrl+C stops still says what it had found by then."""
    so_far = None

    def report(done: int, best: Walls) -> None:
        nonlocal so_far
        so_far = best
        progress(done, f"best found {best.score:,}")

    try:
        with progress_bar(effort, "attempts") as progress:
            return best_walls(document, level, effort=effort, jobs=jobs, progress=report)
    except KeyboardInterrupt:
        if so_far:
            console.note(f"Stopped. The best found so far is {so_far.score}: --walls {so_far.solution}")
        raise
