"""Explains tiles, options and MAPSTART on hover."""

from collections.abc import Iterator
from functools import partial

from levelsmith.formats.pacman import settings
from levelsmith.formats.pacman.model import PacmanMap
from levelsmith.formats.pacman.rules.subject import PacmanSubject
from levelsmith.formats.pacman.settings import HEIGHT, MAPCHANGE, MAPSTART, SETTINGS, WIDTH
from levelsmith.formats.pacman.syntax.lines import Option
from levelsmith.formats.pacman.tiles import FOODS, TILES, WALL, ZONES, Food
from levelsmith.kit.editor import Hover
from levelsmith.kit.tile_editor import tile_hover
from levelsmith.play.walk_search import UNREACHED
from levelsmith.text.characters import printable
from levelsmith.text.phrases import count, listing
from levelsmith.tilemap.grid import Cell
from levelsmith.tilemap.tile import Tile

_LONGEST_NAME = 80


def hover(subject: PacmanSubject, offset: int) -> Hover | None:
    model = subject.model
    if found := tile_hover(model.drawing, TILES, offset, partial(_tile_facts, subject)):
        return found
    marker = model.header.marker
    if marker and marker.span.holds(offset):
        meaning = "The options end here, and all that follows is the map."
        return Hover(marker.span, MAPSTART, [meaning, *_measured(model), *_contents(model, *Food)])
    for option in model.options:
        if option.key and option.span.holds(offset):
            setting = SETTINGS[option.key]
            facts = [setting.meaning, *_option_facts(subject, option)]
            return Hover(option.span, setting.name, facts, f"{setting.name}={setting.placeholder}")
    return None


def _tile_facts(subject: PacmanSubject, cell: Cell, tile: Tile) -> Iterator[str]:
    if tile.spelling in ZONES:
        yield _destination(subject, int(tile.spelling))
    if tile.spelling in FOODS:
        yield " ".join(_worth(subject.model, FOODS[tile.spelling]))
    yield f"At [{cell[0]}, {cell[1]}]{'' if tile.spelling == WALL else _distance(subject, cell)}."


def _worth(model: PacmanMap, food: Food) -> Iterator[str]:
    """The game's defaults are not published, so none is shown."""
    score, turns = settings.score(food), settings.respawn_time(food)
    points, wait = model.number(score), model.number(turns)
    if points is not None:
        yield f"The {food.noun} scores {points:,}."
    if wait is not None:
        yield f"The {food.noun} comes back after {count(wait, 'turn')}."
    if unset := [key for key, value in ((score, points), (turns, wait)) if value is None]:
        yield f"The header sets no {listing(unset, 'or')}."
    if (every := model.number(settings.probability(food))) and every > 1:
        yield f"One time in {every:,} it is a {food.noun} again, and otherwise a dot."


def _distance(subject: PacmanSubject, cell: Cell) -> str:
    maze = subject.maze
    if maze is None or not maze.respawns:
        return ""
    steps = maze.walk.distances[maze.board.place(cell)]
    if steps == UNREACHED:
        return ", where no respawn point has a way"
    return f", {count(steps, 'step')} from the nearest respawn point" if steps else ""


def _destination(subject: PacmanSubject, zone: int) -> str:
    served = subject.model.served
    if zone >= len(served) or not served[zone].value.text:
        return "It leads nowhere: no mapchange line names a map for it."
    name = served[zone].value.text
    file = subject.world.resolve(name)
    place = f"in the file {printable(file)}" if file else "which is not in this folder"
    return f"It leads to {printable(name[:_LONGEST_NAME])}, {place}."


def _option_facts(subject: PacmanSubject, option: Option) -> Iterator[str]:
    model = subject.model
    if option.key in (WIDTH, HEIGHT):
        yield from _measured(model)
    elif option.key != MAPCHANGE:
        yield from _contents(model, Food(str(option.key).partition("_")[0]))
    elif option in model.served:
        zone = model.served.index(option)
        points = len(model.zones.get(zone, ()))
        yield f"This line serves zone {zone}, which has {count(points, 'point')} on the map."
        yield _destination(subject, zone)


def _measured(model: PacmanMap) -> Iterator[str]:
    if model.drawing.rows:
        yield f"As drawn, the map is {model.drawing.width:,} wide and {model.drawing.height:,} high."


def _contents(model: PacmanMap, *foods: Food) -> Iterator[str]:
    tiles = "".join(model.drawing.rows)
    totals = {food: sum(tiles.count(tile) for tile in FOODS if FOODS[tile] is food) for food in foods}
    if tiles:
        yield f"The map holds {listing([count(total, food.noun) for food, total in totals.items()])}."
