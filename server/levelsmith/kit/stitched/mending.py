"""Mends the template that is to blame in one seed, and holds the result against a whole check."""

from collections.abc import Callable, Sequence
from copy import copy
from dataclasses import replace

from levelsmith.kit.game.level import GameLevel
from levelsmith.kit.game.mending.offers import painted
from levelsmith.kit.game.mending.quick import QuickMender
from levelsmith.kit.interface import Document
from levelsmith.kit.mend import MENDED, Mend, Mending
from levelsmith.kit.stitched.document import StitchedDocument
from levelsmith.kit.stitched.generator import RoomsGenerator
from levelsmith.kit.stitched.level import StitchedLevel
from levelsmith.kit.stitched.room import WrittenRoom
from levelsmith.lint.context import DEFAULT_SEEDS, Context
from levelsmith.lint.finding import Violation
from levelsmith.lint.rule import Rule, Severity
from levelsmith.lint.shared import UNPLAYABLE
from levelsmith.play.effort import Budget
from levelsmith.text.edits import apply_edits
from levelsmith.text.phrases import listing
from levelsmith.tilemap.grid import Cell

_SEEDS_AT_FIRST = 25
"""So few seeds show most changes to be no cure, before a whole check is paid for."""


def mends_of_rooms(
    document: StitchedDocument,
    context: Context,
    most_changes: int,
    with_text: Callable[[str], Document[StitchedLevel]],
    stuck_rules: Sequence[Rule],
) -> Mending:
    """Mend the first fault that a seed shows. `stuck_rules` say that a room stops the player."""
    found = _warnings(document, context)
    faults = [each for each in found if each.rule in (*stuck_rules, *MENDED)]
    fault = next((each for each in faults if each.finding.seed is not None), None)
    if fault is None:
        return Mending(obstacle="no seed shows the fault") if faults else Mending(is_sound=True)
    seed, builder = fault.finding.seed or 0, copy(document.builder)
    builder.required = []  # As in a check, no fresh start may hide the fault.
    made = next(RoomsGenerator(document.source.stem, builder).levels(range(seed, seed + 1), document.effort))
    work_a_seed = made.work
    is_stuck = fault.rule in stuck_rules and made.first_stuck is not None
    rooms = made.first_stuck.culprits if is_stuck and made.first_stuck else made.rooms
    if is_stuck:
        first = made.plan.first
        made = StitchedLevel(made.name, builder, replace(made.plan, last=first), first.verdict)
    level = GameLevel(made.blueprint, seed, b"", made.blueprint.verdict(b"", document.effort))
    blamed: dict[object, WrittenRoom] = {room.text: room for room in rooms}

    def home_of(cell: Cell) -> tuple[str, Cell] | None:
        place = made.locate(cell)
        room = blamed.get(place[0]) if place else None
        return (f"{room.title} (line {room.line})", place[1]) if room and place else None

    def finish(mend: Mend, budget: Budget) -> Mend | None:
        mend = painted(mend, document.painter(made))
        after = with_text(apply_edits(document.source.text, mend.edits))
        for seeds in (_SEEDS_AT_FIRST, context.seeds or DEFAULT_SEEDS):
            budget.spend(seeds * work_a_seed)
            left = _warnings(after, replace(context, seeds=seeds))
            has_new = not {each.rule for each in left} <= {each.rule for each in found}
            if has_new or _place(document, fault) in (_place(after, each) for each in left):
                return None
        homes = {swap.cell: home for swap in mend.swaps if (home := home_of(swap.cell))}
        names = listing(list(dict.fromkeys(name for name, _ in homes.values())))
        return replace(mend, homes=homes, where=f"of seed {seed}, in {names}")

    def wants(rule: Rule) -> bool:
        return rule is UNPLAYABLE or rule is fault.rule

    mender = QuickMender(level, wants, document.effort, finish, lambda cell: home_of(cell) is not None)
    mending = mender.search(most_changes)
    # A change that this one seed does not need may be what the others do, so it proves no least number.
    return replace(mending, is_fewest=any(len(mend.changes) == 1 for mend in mending.mends))


def _warnings(document: Document[StitchedLevel], context: Context) -> list[Violation]:
    return [each for each in document.check(context) if each.severity is not Severity.INFO]


def _place(document: Document[StitchedLevel], violation: Violation) -> tuple[Rule, int]:
    return violation.rule, document.source.position(violation.finding.span.start).line
