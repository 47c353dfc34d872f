"""Hover on tiles, options and MAPSTART."""

from collections.abc import Iterator

from levelsmith.formats.editor import Hover
from levelsmith.formats.pacman import options
from levelsmith.formats.pacman.options import HEIGHT, MAPCHANGE, MAPSTART, SETTINGS, WIDTH
from levelsmith.formats.pacman.reading import Reading
from levelsmith.formats.pacman.rules.review import Review
from levelsmith.formats.pacman.syntax.lines import Option
from levelsmith.formats.pacman.tiles import EMPTY, FOODS, MEANINGS, WALL, ZONES, Food
from levelsmith.play.walking import UNREACHED
from levelsmith.text.characters import printable
from levelsmith.text.phrases import count, listing
from levelsmith.tilemap.grid import Cell

_LONGEST_NAME = 80


def hover(review: Review, offset: int) -> Hover | None:
    reading = review.reading
    if cell := reading.cell_at(offset):
        return _tile(review, cell)
    marker = reading.header.marker
    if marker and marker.span.holds(offset):
        meaning = "The options end here, and all that follows is the map."
        return Hover(marker.span, MAPSTART, [meaning, *_measured(reading), *_contents(reading, *Food)])
    for option in reading.options:
        if option.key and option.span.holds(offset):
            setting = SETTINGS[option.key]
            facts = [setting.meaning, *_option_facts(review, option)]
            return Hover(option.span, setting.name, facts, f"{setting.name}={setting.placeholder}")
    return None


def _tile(review: Review, cell: Cell) -> Hover | None:
    reading = review.reading
    tile = reading.tile_at(cell)
    meaning = MEANINGS.get(tile)
    if meaning is None:
        return None
    facts = [_destination(review, int(tile)) if tile in ZONES else meaning.explanation]
    if meaning.food:
        facts.append(" ".join(_worth(reading, meaning.food)))
    facts.append(f"At [{cell[0]}, {cell[1]}]{'' if tile == WALL else _distance(review, cell)}.")
    title = meaning.name.capitalize() + ("" if tile in EMPTY + ZONES else f" ({tile})")
    return Hover(reading.span_of(cell), title, facts)


def _worth(reading: Reading, food: Food) -> Iterator[str]:
    """The game's defaults are not published, so none is shown."""
    score, turns = options.score(food), options.respawn_time(food)
    points, wait = reading.number(score), reading.number(turns)
    if points is not None:
        yield f"The {food.noun} scores {points:,}."
    if wait is not None:
        yield f"The {food.noun} comes back after {count(wait, 'turn')}."
    if unset := [key for key, value in ((score, points), (turns, wait)) if value is None]:
        yield f"The header sets no {listing(unset, 'or')}."
    if (every := reading.number(options.probability(food))) and every > 1:
        yield f"One time in {every:,} it is a {food.noun} again, and otherwise a dot."


def _distance(review: Review, cell: Cell) -> str:
    maze = review.maze
    if maze is None or not maze.respawns:
        return ""
    steps = maze.distances[maze.index(cell)]
    if steps == UNREACHED:
        return ", where no respawn point has a way"
    return f", {count(steps, 'step')} from the nearest respawn point" if steps else ""


def _destination(review: Review, zone: int) -> str:
    served = review.reading.served
    if zone >= len(served) or not served[zone].value.text:
        return "It leads nowhere: no mapchange line names a map for it."
    name = served[zone].value.text
    file = review.world.resolve(name)
    place = f"in the file {printable(file)}" if file else "which is not in this folder"
    return f"It leads to {printable(name[:_LONGEST_NAME])}, {place}."


def _option_facts(review: Review, option: Option) -> Iterator[str]:
    reading = review.reading
    if option.key in (WIDTH, HEIGHT):
        yield from _measured(reading)
    elif option.key != MAPCHANGE:
        yield from _contents(reading, Food(str(option.key).partition("_")[0]))
    elif option in reading.served:
        zone = reading.served.index(option)
        points = len(reading.zones.get(zone, ()))
        yield f"This line serves zone {zone}, which has {count(points, 'point')} on the map."
        yield _destination(review, zone)


def _measured(reading: Reading) -> Iterator[str]:
    if reading.drawing.rows:
        yield f"As drawn, the map is {reading.drawing.width:,} wide and {reading.drawing.height:,} high."


def _contents(reading: Reading, *foods: Food) -> Iterator[str]:
    tiles = "".join(reading.drawing.rows)
    totals = {food: sum(tiles.count(tile) for tile in FOODS if FOODS[tile] is food) for food in foods}
    if tiles:
        yield f"The map holds {listing([count(total, food.noun) for food, total in totals.items()])}."
