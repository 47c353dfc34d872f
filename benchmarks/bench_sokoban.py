"""Two published Sokoban collections, against a plain search over pushes."""

import csv
import re
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory
from time import process_time

from benchmarks.measure import PROGRAM, Figure, cost_of, shared
from benchmarks.plain_sokoban import fewest_pushes
from levelsmith.play.effort import STATES_TO_SOLVE as STATES
from levelsmith.project.workspace import Workspace

_HALL = """
################
#              #
# $ $ $ $  $ $ #
#  ## ##  ## # #
# $   $   $    #
#  # ## # #  # #
#@    #....... #
#     #   ..   #
#              #
################
"""
"""The search meets its limit on this board."""
_HALL_TABLE = """
[formats.hall]
kind = "grid"
files = ["*.txt"]
movement = "walk"
goal = "targets"

[formats.hall.tiles]
" " = {}
"#" = { kind = "solid" }
"@" = { kind = "start" }
"$" = { kind = "box" }
"." = { kind = "target" }
"~" = { kind = "ice" }
"""


def run() -> Iterator[Figure]:
    yield _microban()
    yield from _boxoban()
    yield from _memory()


def _microban() -> Figure:
    with shared("corpus/sokoban/microban.pushes.tsv").open(encoding="utf-8") as table:
        published = {int(row["level"]): row["pushes"] for row in csv.DictReader(table, delimiter="\t")}
    path = shared("corpus/sokoban/microban.xsb")
    ours, plain = _pushes(path), [fewest_pushes(rows, STATES) for rows in _boards(path)]
    for number, (found, baseline) in enumerate(zip(ours, plain, strict=True), start=1):
        known = published.get(number) or baseline
        assert found is None or known is None or found == int(known), number
    detail = f"the plain search solves {len(plain) - plain.count(None)}"
    solved = len(ours) - ours.count(None)
    return Figure(
        f"Microban's {len(ours)} boards, solved in the fewest pushes", solved, "", detail, at_least=148
    )


def _boxoban() -> Iterator[Figure]:
    path = shared("corpus/sokoban/boxoban-hard.xsb")
    start = process_time()
    ours = _pushes(path)
    middle = process_time()
    plain = [fewest_pushes(rows, STATES) for rows in _boards(path)]
    fast, slow = middle - start, process_time() - middle
    assert ours == plain
    assert None not in ours
    detail = f"{fast:.1f} s, against {slow:.1f}"
    yield Figure(f"Solving {len(ours):,} Boxoban boards on one core", slow / fast, "x", detail, at_least=3)
    check = [*PROGRAM, "check", path, "--states", STATES]
    (alone, _), (together, _) = cost_of(["taskset", "--cpu-list", 0, *check]), cost_of(check)
    detail = f"{together:.1f} s, against {alone:.1f}"
    yield Figure("Checking them on every core, against one", alone / together, "x", detail)


def _memory() -> Iterator[Figure]:
    with TemporaryDirectory() as name:
        Path(name, "levelsmith.toml").write_text(_HALL_TABLE)
        for what, text in (("boxes", _HALL), ("boxes and ice", _HALL.replace("#@ ", "#@~"))):
            (path := Path(name, "hall.txt")).write_text(text.lstrip())
            assert Workspace().open(path).searching(STATES).document.generate(0).playable is None
            taken, peak = cost_of([*PROGRAM, "check", path, "--states", STATES])
            yield Figure(f"Memory at {STATES:,} states, {what}", peak, "MB", f"{taken:.0f} s", at_most=300)


def _boards(path: Path) -> list[list[str]]:
    boards = re.findall(r"(?m)(?:^[ @+$*.]*#[# @+$*.]*\n)+", path.read_text(encoding="utf-8"))
    return [board.splitlines() for board in boards]


def _pushes(path: Path) -> list[float | None]:
    file = Workspace().open(path).searching(STATES)
    numbers = range(1, len(file.document.level_names) + 1)
    return [file.selecting(str(number)).document.generate(0).metrics.get("pushes") for number in numbers]
