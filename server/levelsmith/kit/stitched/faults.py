"""These are the faults of one stitched level, beyond having no way to its exit."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from levelsmith.kit.game import faults
from levelsmith.kit.game.causes import Causes
from levelsmith.kit.game.faults import Fault
from levelsmith.kit.game.level import GameLevel
from levelsmith.lint.finding import Finding
from levelsmith.lint.shared import TILE_COUNT, UNDECIDED, UNPLAYABLE, UNREACHABLE_ITEM
from levelsmith.play.proof import Proof
from levelsmith.text.phrases import count
from levelsmith.text.source import Span
from levelsmith.tilemap.tile import Tile

if TYPE_CHECKING:
    from levelsmith.kit.stitched.level import StitchedLevel


def faults_of(level: "StitchedLevel") -> list[Fault]:
    """Returns at most one fault for a rule, or for a rule and a tile."""
    judged, found = level.judged, list[Fault]()
    if judged and judged.proof and level.is_ruled:
        found += _faults_of_play(judged, judged.proof)
    # Where the level cannot be won, what lies out of reach is mostly so for the same reason.
    if judged and judged.proof and level.playable is not False:
        found += _lost_items(level, judged, judged.proof)
    firsts: dict[object, Fault] = {}
    for fault in (*found, *_miscounts(level)):
        topic = fault.topic if isinstance(fault.topic, str) else None
        firsts.setdefault((fault.rule, topic), fault._replace(topic=topic))
    return list(firsts.values())


def unreached(level: "StitchedLevel", proof: Proof) -> Sequence[int]:
    """Returns the places of the items that the player cannot get to, if the level is the worse for it."""
    wanted = dict.fromkeys(proof.game.items if proof.game.collects else ())
    for _, least, places in _needed_items(level):
        if len(places) - len(proof.reach.beyond(places)) < least:
            wanted |= dict.fromkeys(places)
    return proof.reach.beyond(wanted)


def _faults_of_play(judged: GameLevel, proof: Proof) -> Iterator[Fault]:
    if proof.playable is False:
        yield Fault(UNPLAYABLE, partial(faults.unplayable, judged.blueprint, proof))
    yield from faults.faults_of(
        judged.blueprint, proof, lambda rule: rule not in (TILE_COUNT, UNREACHABLE_ITEM)
    )


def _needed_items(level: "StitchedLevel") -> Iterator[tuple[Tile, int, list[int]]]:
    """Yields each item of which the level has as many as its `min`, with that number and their places."""
    grid, board = level.grid, level.plan.last.stitched.board
    for tile, least in level.builder.needed.items():
        number = grid.palette.index(tile)
        cells = [divmod(at, grid.width)[::-1] for at, each in enumerate(grid.cells) if each == number]
        if len(cells) >= least:
            yield tile, least, list(map(board.place, cells))


def _lost_items(level: "StitchedLevel", judged: GameLevel, proof: Proof) -> Iterator[Fault]:
    blueprint = judged.blueprint

    def describe(place: int, note: str) -> Finding:
        return replace(faults.out_of_reach(blueprint, place, Causes(blueprint, proof)), note=note)

    for tile, least, places in _needed_items(level):
        lost = proof.reach.beyond(places)
        if (most := len(places) - len(lost)) < least:
            note = f"the player gets to {tile.title} {count(most, 'time')}, and its min is {least:,}"
            yield Fault(UNREACHABLE_ITEM, partial(describe, lost[0], note), tile.spelling)
        elif sum(bool(proof.reach.reaches(place)) for place in places) < least:
            question = f"the player gets to {tile.title} often enough"
            yield Fault(UNDECIDED, partial(faults.undecided, blueprint, proof, question))


def _miscounts(level: "StitchedLevel") -> Iterator[Fault]:
    builder = level.builder
    if not builder.table.has_allowances and not builder.placed:
        return
    grid = level.grid

    def fault(tile: Tile, message: str, advice: str) -> Fault:
        return Fault(
            TILE_COUNT, lambda: Finding(_first_use(level, tile), message, help=advice), tile.spelling
        )

    uses = Counter({grid.palette[tile].spelling: number for tile, number in grid.counts().items()})
    uses.update(tile.spelling for cell, tile in level.spelt_doors.items() if tile is not grid.at(cell))
    placed = Counter(level.plan.last.placed.values())
    for spelling, (least, _) in () if level.stuck else builder.placed.items():
        if placed[spelling] < least:
            tile = builder.tiles[spelling]
            message = f"there is room to place {tile.title} {count(placed[spelling], 'time')}, not {least:,}"
            yield fault(tile, message, "lower its place in levelsmith.toml")
    for tile, message in faults.miscounts(builder.table, builder.tiles, uses):
        if tile.spelling not in builder.placed and tile not in builder.ends.values():
            least = max(builder.table.tiles[tile.spelling].min or 0, 1)
            yield fault(
                tile, message, f"take it out of the rooms, and set place = {least:,} on it in levelsmith.toml"
            )
        elif not (level.stuck and tile.spelling in builder.placed):  # A stuck level has nothing placed.
            yield fault(tile, message, "change its numbers in levelsmith.toml")


def _first_use(level: "StitchedLevel", tile: Tile) -> Span:
    texts = (room.text for room in level.builder.stitcher.templates if tile.spelling in room.text.uses)
    return min(
        (text.span_of(next(text.cells_of(tile.spelling))) for text in texts), default=level.builder.heading
    )
