"""Says what a cell means."""

from collections.abc import Sequence

from levelsmith.formats.editor import Hover
from levelsmith.formats.weaver.cells import Sort
from levelsmith.formats.weaver.editing.spot import Spot
from levelsmith.formats.weaver.names import Role, character_id, level_id
from levelsmith.formats.weaver.schemes import read_colour
from levelsmith.formats.weaver.world import Tab, World
from levelsmith.play.walking import UNREACHED
from levelsmith.text.phrases import count, listing

MEANINGS = {
    Sort.FLOOR: "Woven ground.",
    Sort.HOLE: "A rip in the cloth. The player can mend it, so it can be walked on.",
    Sort.START: "The player starts here. A level has exactly one.",
    Sort.PLANTS: "Floor with a plant for each p, scattered by the seed.",
}
_MOST_LISTED = 8


def hover(spot: Spot) -> Hover | None:
    if not spot.is_on_value:
        return None
    if spot.character is not None:
        title, paragraphs = _character(spot.world, spot.character)
    elif spot.level is not None:
        title, paragraphs = _level(spot.world, spot.level)
    elif spot.tab.role is Role.LEVEL and spot.word.is_tile:
        word = spot.word
        title = count(word.number, "plant") if word.sort is Sort.PLANTS else word.sort.name.capitalize()
        paragraphs = [MEANINGS[word.sort]]
    elif spot.tab.role is Role.COLOURS and (stripe := _stripe(spot)):
        title, paragraphs = stripe
    else:
        return None
    if spot.tab.role is Role.LEVEL:
        paragraphs.append(_whereabouts(spot))
    return Hover(spot.span, title, paragraphs)


def names_of(levels: Sequence[Tab]) -> str:
    names = [level.name for level in levels[:_MOST_LISTED]]
    return listing(names + [f"{len(levels) - len(names)} more"] * (len(levels) > len(names)))


def summary(level: Tab) -> str:
    layout = level.layout
    counted = ((Sort.CHARACTER, "character"), (Sort.HOLE, "hole"), (Sort.EXIT, "exit"))
    things = [count(number, noun) for sort, noun in counted if (number := layout.sorts.count(sort))]
    return ", ".join([f"{layout.width - 2} by {layout.height - 2}", *things])


def _character(world: World, number: int) -> tuple[str, list[str]]:
    character = world.characters.get(number)
    if character is None:
        return character_id(number), ["The world has no character with this number."]
    levels = world.holders(Sort.CHARACTER).get(number, ())
    title = f"{character_id(number)}: {character.name}" if character.name else character_id(number)
    return title, [*filter(None, character.text.split("\n")), f"Stands in {names_of(levels) or 'no level'}."]


def _level(world: World, number: int) -> tuple[str, list[str]]:
    level = world.numbered.get(number)
    if level is None:
        return level_id(number), ["The world has no level with this number."]
    paragraphs = [f"{level.sheet.id}: {summary(level)}."]
    if onward := sorted(level.layout.mentioned(Sort.EXIT))[:_MOST_LISTED]:
        paragraphs.append(f"It leads on to {listing([level_id(each) for each in onward])}.")
    return f"Level {number}", paragraphs


def _stripe(spot: Spot) -> tuple[str, list[str]] | None:
    colour = read_colour(spot.value)
    scheme = next((each for each in spot.tab.swatchbook.schemes if each.row == spot.y), None)
    if colour is None or scheme is None or scheme.level is None:
        return None
    place = sum(x <= spot.x and read_colour(value) is not None for x, value in scheme.written())
    return colour, [f"Stripe {place} of {len(scheme.colours)} in level {scheme.level}."]


def _whereabouts(spot: Spot) -> str:
    layout = spot.tab.layout
    steps, cell = layout.steps[layout.index_of((spot.x, spot.y))], spot.sheet.address(spot.x, spot.y)
    if steps == 0 or Sort.START not in layout.sorts:
        return f"Cell {cell}."
    if steps == UNREACHED:
        return f"Cell {cell}, out of the player's reach."
    return f"Cell {cell}, {count(steps, 'step')} from the start."
