"""Says what is wrong with one level, in the words that findings, problems and routes share."""

from collections import Counter
from collections.abc import Iterator

from levelsmith.formats.game.blueprint import Blueprint
from levelsmith.formats.game.options import GameOptions
from levelsmith.limits import MAX_FINDINGS_PER_RULE
from levelsmith.lint.finding import Finding, Violation
from levelsmith.lint.shared import MISSING_START, TILE_COUNT, UNPLAYABLE, UNREACHABLE_ITEM
from levelsmith.play.proof import Proof
from levelsmith.text.phrases import between, count, listing
from levelsmith.tilemap.kinds import TileKind, TileSetting
from levelsmith.tilemap.tile import Tile
from levelsmith.tilemap.tileset import TileSet

_NO_START = "the level has no start"


def faults_of(blueprint: Blueprint, proof: Proof | None) -> Iterator[Violation]:
    if proof:
        if lacks_start(blueprint):
            yield Violation(MISSING_START, missing_start(blueprint))
        elif misses_goal(proof):
            yield Violation(UNPLAYABLE, unplayable(blueprint, proof))
        for place in proof.unreached[:MAX_FINDINGS_PER_RULE]:
            yield Violation(UNREACHABLE_ITEM, out_of_reach(blueprint, place))
        if rest := proof.unreached[MAX_FINDINGS_PER_RULE:]:
            message = f"the player cannot get to {count(len(rest), 'more item')}"
            yield Violation(UNREACHABLE_ITEM, Finding(blueprint.span(rest[0]), message))
    if any(setting.min or setting.max is not None for setting in blueprint.options.entries.values()):
        for _, message in miscounts(blueprint.options, blueprint.tiles, blueprint.uses):
            yield Violation(TILE_COUNT, Finding(blueprint.heading, message))


def lacks_start(blueprint: Blueprint) -> bool:
    return blueprint.player is not None and not blueprint.starts and not blueprint.to_right_edge


def misses_goal(proof: Proof) -> bool:
    """A game that is won by collecting has no goal to miss: its items have their own findings."""
    return not proof.game.starts or (proof.game.goals is not None and proof.moves is None)


def missing_start(blueprint: Blueprint) -> Finding:
    return Finding(blueprint.heading, _NO_START, help=_how_to_add(blueprint, TileKind.START))


def unplayable(blueprint: Blueprint, proof: Proof) -> Finding:
    heading, is_a_run = blueprint.heading, blueprint.to_right_edge
    certainly = "take the chance off that tile in levelsmith.toml"
    if not proof.game.starts and is_a_run:
        advice = 'with goal = "right-edge", the player sets out from the first column'
        return Finding(heading, "the first column has no free cell to start from", help=advice)
    if not proof.game.starts:
        return Finding(
            heading, "the start does not appear" if blueprint.starts else _NO_START, help=certainly
        )
    furthest = max(proof.everywhere.reached) if is_a_run else proof.nearest_to_goal
    if furthest is None and blueprint.exits:
        return Finding(heading, "the exit does not appear", help=certainly)
    if furthest is None:
        return Finding(heading, "the level has no exit", help=_how_to_add(blueprint, TileKind.EXIT))
    x, y = blueprint.cell(furthest)
    return Finding(
        blueprint.span(furthest),
        f"the player gets as far as {x},{y}, but not to {goal_of(blueprint)}",
        help=f"open a way on from here; {_how_one_moves(blueprint.options)}",
    )


def out_of_reach(blueprint: Blueprint, place: int) -> Finding:
    return Finding(
        blueprint.span(place),
        f"the player cannot get to the {blueprint.name_of(place)}",
        help=f"open a way to it, or move it; {_how_one_moves(blueprint.options)}",
    )


def miscounts(options: GameOptions, tiles: TileSet, uses: Counter[str]) -> Iterator[tuple[Tile, str]]:
    """Yields each tile that stands too often or too seldom, with the message that says so."""
    for key, setting in options.entries.items():
        if not (setting.min or setting.max is not None) or not (kin := tiles.with_key(key)):
            continue
        tile, number = kin[0], sum(uses[each.spelling] for each in kin)
        if number < (setting.min or 0) or (setting.max is not None and number > setting.max):
            has = f"{tile.title} {count(number, 'time')}" if number else f"no {tile.title}"
            yield tile, f"the level has {has}, but must have {allowance(setting)}"


def allowance(setting: TileSetting) -> str | None:
    """Returns how many of a tile a level must have, in words, or None if any number will do."""
    least, most = setting.min, setting.max
    if most is None:
        return f"at least {least:,}" if least else None
    if least == most or not most:
        return f"exactly {most:,}" if most else "none"
    return between(least, most) if least else f"at most {most:,}"


def goal_of(blueprint: Blueprint) -> str:
    return "the right edge" if blueprint.to_right_edge else "the exit"


def _how_one_moves(options: GameOptions) -> str:
    if options.player is None or not options.player.has_gravity:
        return "the player walks in four directions"
    return f"a jump goes {count(options.jump[0], 'cell')} up and {options.jump[1]:,} sideways"


def _how_to_add(blueprint: Blueprint, kind: TileKind) -> str:
    if tiles := blueprint.tiles.having(kind.traits):
        return f"put {listing([each.title for each in tiles], 'or')} somewhere"
    return f'give a tile kind = "{kind.value}" under [{blueprint.definition.key}.tiles] in levelsmith.toml'
