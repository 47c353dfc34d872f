"""What is wrong with a level, in the words that findings, problems and routes share."""

from levelsmith.formats.grid.generate import Outcome, World
from levelsmith.formats.grid.legend import Meaning
from levelsmith.formats.grid.options import GridOptions
from levelsmith.formats.grid.reading import Reading
from levelsmith.text.phrases import between, count

NO_START = "the level has no start"


def goal(world: World) -> str:
    return "the right edge" if world.to_right_edge else "the exit"


def why_unplayable(outcome: Outcome) -> str:
    world = outcome.world
    if not outcome.crossing.starts:
        if world.to_right_edge:
            return "the first column has no free cell to start from"
        return "the start does not appear" if world.starts else NO_START
    if outcome.furthest is None:
        return "the exit does not appear" if world.exits else "the level has no exit"
    x, y = world.cell(outcome.furthest)
    return f"the player gets as far as {x},{y}, but not to {goal(world)}"


def out_of_reach(world: World, place: int) -> str:
    return f"the player cannot get to the {world.name_of(place)}"


def allowance(meaning: Meaning) -> str | None:
    least, most = meaning.setting.min, meaning.setting.max
    if most is None:
        return f"at least {least:,}" if least else None
    if least == most or not most:
        return f"exactly {most:,}" if most else "none"
    return between(least, most) if least else f"at most {most:,}"


def miscounts(reading: Reading) -> list[tuple[Meaning, str]]:
    """The tiles that are written too often or too seldom."""
    found = []
    for meaning in reading.legend.meanings.values():
        number, least, most = reading.uses[meaning.spelling], meaning.setting.min, meaning.setting.max
        if number < (least or 0) or (most is not None and number > most):
            has = f"{meaning.title} {count(number, 'time')}" if number else f"no {meaning.title}"
            found.append((meaning, f"the level has {has}, but must have {allowance(meaning)}"))
    return found


def how_one_moves(options: GridOptions) -> str:
    if options.player is None or not options.player.has_gravity:
        return "the player walks in four directions"
    return f"a jump goes {count(options.jump[0], 'cell')} up and {options.jump[1]:,} sideways"
