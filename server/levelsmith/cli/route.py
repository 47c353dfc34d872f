"""`levelsmith route`."""

from pathlib import Path

import click

from levelsmith.cli import console, options
from levelsmith.cli.picture import PictureDestination
from levelsmith.errors import UsageError
from levelsmith.play.route import Route, RouteQuery
from levelsmith.project import levels
from levelsmith.project.queries import parse_end, read_queries
from levelsmith.render import terminal
from levelsmith.render.styled import Run
from levelsmith.text.characters import printable
from levelsmith.text.logs import to_json


@click.command()
@options.file
@options.seed
@click.option("--walls", metavar="SOLUTION", help="Build these walls first: .ROW,COLUMN.ROW,COLUMN.:")
@click.option("--from", "start", metavar="X,Y", help="Start here, or at a path's point of this name.")
@click.option("--to", "goal", metavar="X,Y", help="End here, or at a path's point of this name.")
@click.option("--queries", type=options.PATH, metavar="TSV", help="A table of from_x from_y to_x to_y.")
@click.option("-o", "--output", metavar="PATH", help="Write the picture to this .txt, .svg or .png file.")
@options.output_format(["text", "json"])
@options.level
@options.reading
def route(
    file: str,
    seed: int | None,
    walls: str | None,
    start: str | None,
    goal: str | None,
    queries: Path | None,
    output: str | None,
    output_format: str | None,
    level: str | None,
    format: str | None,
    config: Path | None,
) -> int:
    """Find the way through a level."""
    if (start is None) != (goal is None):
        raise UsageError("--from and --to go together")
    if sum(given is not None for given in (walls, start, queries)) > 1:
        raise UsageError("give only one of --walls, --from with --to, and --queries")
    if output is not None and queries:
        raise UsageError("-o writes the picture of one route, so it does not go with --queries")
    destination = None if output in (None, "-") else PictureDestination.chosen("route -o", output, None)
    loaded = options.open_file(file, format, config, level)
    levels.require_routable(loaded)
    document = loaded.document
    made = document.generate(levels.choose_seed(loaded, seed))
    asked = [RouteQuery(walls)]
    if queries:
        asked = read_queries(queries, loaded.config.settings.encoding, made.landmarks)
    elif start is not None and goal is not None:
        ends = parse_end("--from", start, made.landmarks), parse_end("--to", goal, made.landmarks)
        asked = [RouteQuery(ends=ends)]
    # A mesh is the same for every seed, which picks only the ends of its own route.
    seed_matters = document.has_dice and (made.grid is not None or asked == [RouteQuery()])
    if seed is None and seed_matters:
        console.note_picked_seed(made.seed)
    if not asked:
        console.warn(f"{queries} has no row under its header")
    reachable = True
    for query in asked:
        found = document.route(made, query)
        reachable = found.reachable
        if destination:
            destination.deliver(loaded, document.picture(made, query))
        if output_format == "json":
            console.emit(to_json(levels.route_record(found)) + "\n")
            if not reachable and not queries:
                console.note(_verdict(found))
        else:
            picture = [] if queries or destination else terminal.draw(document.picture(made, query))
            console.show([*picture, [Run(_verdict(found), bold=not queries)]])
    return 0 if reachable or queries else 1


def _verdict(route: Route) -> str:
    if not route.reachable:
        return printable(f"No route: {route.reason}" if route.reason else "No route")
    return f"Length {round(route.length, 3):.12g}"
