"""Says what is wrong with one level, in the words that findings, problems and routes share."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

from levelsmith.kit.game.blueprint import Blueprint
from levelsmith.kit.game.causes import Causes
from levelsmith.kit.game.goals import Goal, Requirement
from levelsmith.kit.game.options import GameOptions
from levelsmith.kit.game.requirements import edge_places, free_places, sealed_areas
from levelsmith.lint import shared
from levelsmith.lint.finding import Finding, Related
from levelsmith.lint.rule import Rule
from levelsmith.play.proof import Proof
from levelsmith.play.replay import Replay
from levelsmith.play.solver import MOST_PICKUPS
from levelsmith.play.warehouse import pushes_to
from levelsmith.text.characters import quote
from levelsmith.text.phrases import between, count, listing
from levelsmith.tilemap import bitboard
from levelsmith.tilemap.kinds import TileKind, TileSetting
from levelsmith.tilemap.tile import Tile
from levelsmith.tilemap.tileset import TileSet

_NO_START = "the level has no start"
_CERTAINLY = "take the chance off that tile in levelsmith.toml"
_MOST_MOVES_SHOWN = 200
_WINNING_RULES = (shared.UNPLAYABLE, shared.UNDECIDED)


class Fault(NamedTuple):
    rule: Rule
    describe: Callable[[], Finding]
    """The words are found only on demand, because most of a sample's faults are merely counted."""
    topic: Hashable = None
    """Faults of one rule and one topic count as the same in different levels."""


def faults_of(
    blueprint: Blueprint, proof: Proof | None, wants: Callable[[Rule], bool] = lambda rule: True
) -> Iterator[Fault]:
    """Yields what is wrong with a level. It runs no search that only an unwanted rule needs."""
    if proof and lacks_start(blueprint):
        yield Fault(shared.MISSING_START, partial(missing_start, blueprint))
    elif proof:
        yield from (each for each in _faults_of_play(blueprint, proof, wants) if wants(each.rule))
    if blueprint.options.has_allowances and wants(shared.TILE_COUNT):
        for tile, message in miscounts(blueprint.options, blueprint.tiles, blueprint.uses):
            yield Fault(shared.TILE_COUNT, partial(Finding, blueprint.heading, message), tile.key)


def is_playable(blueprint: Blueprint, proof: Proof) -> bool | None:
    """With `every-start`, a level is playable only from all of its starts."""
    if not blueprint.options.allows_spares and any(_miscounted_pieces(blueprint, proof)):
        return False
    if not proof.playable or Requirement.EVERY_START not in blueprint.options.require:
        return proof.playable
    fates = set(map(proof.playable_from, proof.game.starts))
    return False if False in fates else None if None in fates else True


def _faults_of_play(blueprint: Blueprint, proof: Proof, wants: Callable[[Rule], bool]) -> Iterator[Fault]:
    required, doubts = blueprint.options.require, []
    if blueprint.pieces:
        yield from _unpaired_teleports(blueprint, proof)
    yield from (box_faults := [*_miscounted_pieces(blueprint, proof)] or [*_dead_boxes(blueprint, proof)])
    if not box_faults and any(map(wants, _WINNING_RULES)):
        # A game that is won by collecting has no goal to miss: an item out of reach has its own finding.
        if proof.playable is False and (
            blueprint.has_goal or not proof.reach.beyond(proof.game.items) or not proof.game.starts
        ):
            yield Fault(shared.UNPLAYABLE, partial(unplayable, blueprint, proof))
        for start in proof.game.starts if Requirement.EVERY_START in required and proof.playable else ():
            if proof.playable_from(start) is False:
                yield Fault(shared.UNPLAYABLE, partial(_stranded, blueprint, start), blueprint.topic(start))
        if is_playable(blueprint, proof) is None:
            doubts.append("the level can be won")
    if wants(shared.UNREACHABLE_ITEM):
        causes = Causes(blueprint, proof) if proof.unreached else None
        for place in proof.unreached:
            describe = partial(out_of_reach, blueprint, place, causes)
            yield Fault(shared.UNREACHABLE_ITEM, describe, blueprint.wanted_topics[place])
        if not proof.is_sure_of_unreached:
            doubts.append("the player gets to every item")
    if required and proof.game.starts:
        yield from _unmet_requirements(blueprint, proof, wants, doubts)
    if doubts:
        yield Fault(shared.UNDECIDED, partial(undecided, blueprint, proof, doubts[0]))


def _unmet_requirements(
    blueprint: Blueprint, proof: Proof, wants: Callable[[Rule], bool], doubts: list[str]
) -> Iterator[Fault]:
    """Adds to `doubts` each question that the search left open."""
    required, reach, board = blueprint.options.require, proof.reach, proof.game.board
    if Requirement.NO_SOFT_LOCK in required and wants(shared.SOFT_LOCK):
        play, is_decided = proof.soft_lock
        if play:
            yield Fault(shared.SOFT_LOCK, partial(_soft_lock, blueprint, proof, play))
        if not is_decided:
            doubts.append("the level has a soft-lock")
    if Requirement.ENCLOSED in required and wants(shared.OPEN_BORDER):
        edge = edge_places(board)
        if gap := reach.first_of(edge):
            yield Fault(shared.OPEN_BORDER, partial(_open_border, blueprint, gap))
        elif None in map(reach.reaches, edge):
            doubts.append("the player can get to the edge")
    if Requirement.CONNECTED in required and wants(shared.SEALED_AREA):
        for area in sealed_areas(proof.game, reach.beyond):
            yield Fault(shared.SEALED_AREA, partial(_sealed, blueprint, area), blueprint.topic(area[0]))
        if not reach.is_flood and None in map(reach.reaches, free_places(board)):
            doubts.append("the player gets to every free cell")


def _unpaired_teleports(blueprint: Blueprint, proof: Proof) -> Iterator[Fault]:
    told = set()
    for place, ends in proof.game.mechanics.unpaired.items():
        if (tile := blueprint.pieces[place]) not in told:
            told.add(tile)
            yield Fault(shared.UNPAIRED_TELEPORT, partial(_unpaired, blueprint, place, ends), tile.spelling)


def _miscounted_pieces(blueprint: Blueprint, proof: Proof) -> Iterator[Fault]:
    boxes, targets, starts = proof.game.mechanics.boxes, proof.game.targets, proof.game.starts
    if targets is None:
        return
    if len(starts) > 1 and not blueprint.options.allows_spares:
        message = f"the level has {len(starts):,} players, but must have exactly 1"
        related = (Related(blueprint.span(starts[0]), "the first one"),)
        yield Fault(shared.TILE_COUNT, partial(Finding, blueprint.span(starts[1]), message, related=related))
    if len(boxes) < len(targets) or (len(boxes) > len(targets) and not blueprint.options.allows_spares):
        message = f"the level has {count(len(boxes), 'box', 'boxes')} and {count(len(targets), 'target')}"
        advice = "each target needs a box" if len(boxes) < len(targets) else "each box needs a target"
        yield Fault(shared.BOX_COUNT, partial(Finding, blueprint.heading, message, help=advice))


def _dead_boxes(blueprint: Blueprint, proof: Proof) -> Iterator[Fault]:
    boxes, targets = proof.game.mechanics.boxes, proof.game.targets
    if targets and len(boxes) == len(targets):
        alive = pushes_to(proof.game.board, targets)
        for box in (box for box in boxes if box not in alive):
            span = blueprint.span(box)
            message = f"no push can ever bring the {blueprint.name_of(box)} to a target"
            advice = "a box cannot leave a corner, or a wall that it stands against; move it"
            yield Fault(shared.DEAD_BOX, partial(Finding, span, message, help=advice), blueprint.topic(box))


def lacks_start(blueprint: Blueprint) -> bool:
    return blueprint.player is not None and not blueprint.starts and not blueprint.to_right_edge


def missing_start(blueprint: Blueprint) -> Finding:
    return Finding(blueprint.heading, _NO_START, help=_how_to_add(blueprint, TileKind.START))


def unplayable(blueprint: Blueprint, proof: Proof) -> Finding:
    heading, game = blueprint.heading, proof.game
    if not game.starts and blueprint.to_right_edge:
        advice = 'with goal = "right-edge", the player sets out from the first column'
        return Finding(heading, "the first column has no free cell to start from", help=advice)
    if not game.starts:
        return Finding(
            heading, "the start does not appear" if blueprint.starts else _NO_START, help=_CERTAINLY
        )
    if game.targets is not None:
        return Finding(heading, "no play puts a box on every target", help="give the boxes more room")
    if game.goals is not None and not game.goals and blueprint.exits:
        return Finding(heading, "the exit does not appear", help=_CERTAINLY)
    if game.goals is not None and not game.goals and not blueprint.to_right_edge:
        return Finding(heading, "the level has no exit", help=_how_to_add(blueprint, TileKind.EXIT))
    if game.collects and (game.goals is None or len(proof.reach.beyond(game.goals)) < len(game.goals)):
        return _not_in_one_play(blueprint, proof)
    causes = Causes(blueprint, proof)
    if cause := causes.of(game.goals or ()):
        return Finding(
            blueprint.span(cause.place), cause.words, help=cause.advice, related=causes.related(cause)
        )
    furthest = max(proof.reach.reached) if blueprint.to_right_edge else proof.nearest_to_goal
    assert furthest is not None
    return Finding(
        blueprint.span(furthest),
        f"the player gets as far as {blueprint.spelt(furthest)}, but not to {goal_of(blueprint)}",
        help=f"open a way on from here; {_how_one_moves(blueprint.options)}",
    )


def _not_in_one_play(blueprint: Blueprint, proof: Proof) -> Finding:
    game, ending = proof.game, "" if proof.game.goals is None else " and then gets to the exit"
    if beyond := proof.reach.beyond(game.items):
        return out_of_reach(blueprint, beyond[0], Causes(blueprint, proof))
    message = f"no one play picks up every item{ending}"
    if (dead_end := proof.dead_end) is None:
        return Finding(blueprint.heading, message)
    place, items = dead_end
    lost = game.items[bitboard.lowest(items)] if items else (game.goals or ())[0]
    return Finding(
        blueprint.span(place),
        f"{message}: once at {blueprint.spelt(place)}, "
        f"the player cannot get to the {blueprint.name_of(lost)}",
        help=f"open a way back from here; {_how_one_moves(blueprint.options)}",
        related=(Related(blueprint.span(lost), "this is then out of reach"),),
    )


def undecided(blueprint: Blueprint, proof: Proof, question: str = "the level can be won") -> Finding:
    if proof.game.essentials.bit_count > MOST_PICKUPS:
        limit = f"a search tells at most {MOST_PICKUPS:,} items, keys and doors apart"
        return Finding(blueprint.heading, f"it is not known whether {question}: {limit}")
    return Finding(
        blueprint.heading,
        f"after {count(proof.effort.states, 'state')}, it is not known whether {question}; "
        "--states raises the limit",
        help="to raise it for good, set states under [check] in levelsmith.toml",
    )


def _unpaired(blueprint: Blueprint, place: int, ends: Sequence[int]) -> Finding:
    cells = "several other cells are" if ends else "no other cell is"
    spelling = quote(blueprint.pieces[place].mechanism.teleport or "")
    return Finding(
        blueprint.span(place),
        f"the {blueprint.name_of(place)} leads nowhere: {cells} spelt {spelling}",
        help="a teleport needs exactly one other end; give each pair a tile of its own",
        related=tuple(Related(blueprint.span(end), "one of them") for end in ends),
    )


def _stranded(blueprint: Blueprint, start: int) -> Finding:
    message = f"the level cannot be won from the start at {blueprint.spelt(start)}"
    return Finding(blueprint.span(start), message, help="open a way from here, or move this start")


def out_of_reach(blueprint: Blueprint, place: int, causes: Causes | None) -> Finding:
    span, message = blueprint.span(place), f"the player cannot get to the {blueprint.name_of(place)}"
    if causes and (cause := causes.of([place])):
        others = [each for each in (cause.place, *cause.others) if each != place]
        related = causes.related(cause._replace(others=others))
        return Finding(span, f"{message}: {cause.words}", help=cause.advice, related=related)
    return Finding(span, message, help=f"open a way to it, or move it; {_how_one_moves(blueprint.options)}")


def _soft_lock(blueprint: Blueprint, proof: Proof, play: Replay) -> Finding:
    start, letters = proof.game.starts[proof.starts.index(play.start)], play.letters
    if len(letters) > _MOST_MOVES_SHOWN:
        moves = f"{count(len(play.moves), 'move')} that end in {letters[-_MOST_MOVES_SHOWN // 10 :]}"
    else:
        moves = f"the {'move' if len(play.moves) == 1 else 'moves'} {letters}"
    origin = f" from {blueprint.spelt(start)}" if len(proof.game.starts) > 1 else ""
    return Finding(
        blueprint.span(play.end.place),
        f"after {moves}{origin}, the player is at {blueprint.spelt(play.end.place)} and can no longer win",
        help="give the player a way back from here, or keep them from coming",
        moves=tuple(play.moves),
        start=blueprint.cell(start),
    )


def _open_border(blueprint: Blueprint, place: int) -> Finding:
    message = f"the player can get to the edge of the map at {blueprint.spelt(place)}"
    return Finding(blueprint.span(place), message, help="close the wall on the way there")


def _sealed(blueprint: Blueprint, area: Sequence[int]) -> Finding:
    cells = "the free cell" if len(area) == 1 else f"the area of {len(area):,} free cells"
    message = f"no play gets to {cells} at {blueprint.spelt(area[0])}"
    return Finding(blueprint.span(area[0]), message, help="open a way in, or fill it")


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
    goals = {Goal.RIGHT_EDGE: "the right edge", Goal.ITEMS: "the last item", Goal.TARGETS: "the last push"}
    return goals.get(blueprint.goal, "the exit")


def _how_one_moves(options: GameOptions) -> str:
    if options.player is None or not options.player.has_gravity:
        return "the player walks in four directions"
    return f"a jump goes {count(options.jump[0], 'cell')} up and {options.jump[1]:,} sideways"


def _how_to_add(blueprint: Blueprint, kind: TileKind) -> str:
    if tiles := blueprint.tiles.having(kind.traits):
        return f"put {listing([each.title for each in tiles], 'or')} somewhere"
    return f'give a tile kind = "{kind.value}" under [{blueprint.definition.key}.tiles] in levelsmith.toml'
