"""These figures are for BlockCode with a game's own tiles, on the 40x24 cave of the tests."""

from collections.abc import Iterator
from itertools import count

from benchmarks.measure import Figure, in_turns
from levelsmith.play.route import RouteQuery
from levelsmith.render import svg
from levelsmith.tasks.levels import require_readable
from tests.blockcode import plain
from tests.blockcode.games import CAVE, loaded

SEEDS = range(320)


def run() -> Iterator[Figure]:
    yield _making_and_proving()
    yield _edit_to_picture()


def _making_and_proving() -> Figure:
    document = loaded(CAVE).document
    fast, slow = in_turns(
        lambda: [(each.playable, each.metrics, each.problems) for each in document.generate_many(SEEDS)],
        lambda: [plain.prove(plain.cave(seed)) for seed in SEEDS],
        repeats=3,
    )
    detail = f"{len(SEEDS) / fast:,.0f} a second, against {len(SEEDS) / slow:,.0f}"
    return Figure("Making and proving a 40x24 cave", slow / fast, "x", detail, at_least=10)


def _edit_to_picture() -> Figure:
    """Each edit is a text that was never parsed, and ends as the SVG that a preview shows."""
    file, edits = loaded(CAVE), count()

    def edit() -> str:
        edited = file.with_text(CAVE.replace("rock 45", f"rock {38 + next(edits)}"))
        require_readable(edited)
        return svg.draw(edited.document.picture(edited.document.generate(7), RouteQuery()))

    (taken,) = in_turns(edit, repeats=11)
    return Figure("From an edit of the cave to its new picture", 1000 * taken, "ms", at_most=50)
