"""Says what a cell means."""

from levelsmith.formats.weaver.editor.cursor import Cursor
from levelsmith.formats.weaver.names import TabRole, character_id, level_id
from levelsmith.formats.weaver.tables import read_color
from levelsmith.formats.weaver.tiles import CellType
from levelsmith.formats.weaver.world import Tab, World, names_of
from levelsmith.kit.editor import Hover
from levelsmith.play.walk_search import UNREACHED
from levelsmith.text.phrases import count, listing

MEANINGS = {
    CellType.FLOOR: "Woven ground.",
    CellType.HOLE: "A rip in the cloth. The player can mend it, so it can be walked on.",
    CellType.START: "The player starts here. A level has exactly one.",
    CellType.PLANTS: "Floor with a plant for each p, scattered by the seed.",
}
_MOST_LISTED = 8


def hover(cursor: Cursor) -> Hover | None:
    if cursor.character is not None:
        title, paragraphs = _character(cursor.world, cursor.character)
    elif cursor.level is not None:
        title, paragraphs = _level(cursor.world, cursor.level)
    elif cursor.tab.role is TabRole.LEVEL and cursor.word.is_tile:
        word = cursor.word
        title = count(word.number, "plant") if word.type is CellType.PLANTS else word.type.name.capitalize()
        paragraphs = [MEANINGS[word.type]]
    elif cursor.tab.role is TabRole.COLORS and (stripe := _stripe(cursor)):
        title, paragraphs = stripe
    else:
        return None
    if cursor.tab.role is TabRole.LEVEL:
        paragraphs.append(_whereabouts(cursor))
    return Hover(cursor.span, title, paragraphs)


def summary(level: Tab) -> str:
    model = level.model
    counted = ((CellType.CHARACTER, "character"), (CellType.HOLE, "hole"), (CellType.EXIT, "exit"))
    things = [count(number, noun) for cell_type, noun in counted if (number := model.types.count(cell_type))]
    return ", ".join([f"{model.width - 2} by {model.height - 2}", *things])


def _character(world: World, number: int) -> tuple[str, list[str]]:
    character = world.characters.get(number)
    if character is None:
        return character_id(number), ["The world has no character with this number."]
    levels = world.holders[CellType.CHARACTER].get(number, ())
    title = f"{character_id(number)}: {character.name}" if character.name else character_id(number)
    return title, [*filter(None, character.text.split("\n")), f"Stands in {names_of(levels) or 'no level'}."]


def _level(world: World, number: int) -> tuple[str, list[str]]:
    level = world.numbered.get(number)
    if level is None:
        return level_id(number), ["The world has no level with this number."]
    paragraphs = [f"{level.sheet.id}: {summary(level)}."]
    if onward := sorted(level.model.mentioned(CellType.EXIT))[:_MOST_LISTED]:
        paragraphs.append(f"It leads on to {listing([level_id(each) for each in onward])}.")
    return f"Level {number}", paragraphs


def _stripe(cursor: Cursor) -> tuple[str, list[str]] | None:
    color = read_color(cursor.value)
    scheme = next((each for each in cursor.tab.color_table.schemes if each.row == cursor.y), None)
    if color is None or scheme is None or scheme.level is None:
        return None
    place = sum(x <= cursor.x and read_color(value) is not None for x, value in scheme.written())
    return color, [f"Stripe {place} of {len(scheme.colors)} in level {scheme.level}."]


def _whereabouts(cursor: Cursor) -> str:
    model = cursor.tab.model
    steps, cell = model.steps_to((cursor.x + 1, cursor.y + 1)), cursor.sheet.address(cursor.x, cursor.y)
    if steps == 0 or CellType.START not in model.types:
        return f"Cell {cell}."
    if steps == UNREACHED:
        return f"Cell {cell}, out of the player's reach."
    return f"Cell {cell}, {count(steps, 'step')} from the start."
