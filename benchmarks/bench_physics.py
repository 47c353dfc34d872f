"""Real jumps: the quick search against the plain one over frames, and how its cost grows with a level."""

import re
import tomllib
from collections.abc import Iterator
from functools import partial
from itertools import islice
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from time import process_time

from benchmarks import plain_physics
from benchmarks.measure import PROGRAM, Figure, cost_of, in_turns, shared
from levelsmith.config.tables import fill
from levelsmith.formats.grid.document import GridDocument
from levelsmith.formats.grid.options import GridOptions
from levelsmith.kit.own import Definition
from levelsmith.play.judge import Verdict
from levelsmith.project.neighbours import Folder
from levelsmith.text.source import Source

_SAMPLE = 4
"""The plain search takes many seconds for a level, so both are timed on the first few."""
_TABLE = """
[formats.runner]
kind = "grid"
files = ["*.txt"]
movement = "platformer"
physics = { unit = 16, body = [10, 28], speed = 130, gravity = 980, jump-speed = 300%s }
tiles = { "." = {}, "#".kind = "solid", "=".kind = "platform", "@".kind = "start", ">".kind = "exit" }
"""
_PLAYERS = {"three numbers": "", "acceleration and short hops": ", acceleration = 900, short-hops = true"}


def _verdicts(text: str, table: str) -> Iterator[Verdict]:
    options = fill(GridOptions, tomllib.loads(table)["formats"]["runner"])
    document = GridDocument(Source("level.txt", text), Folder(None, {}), Definition("runner", options))
    return (each.blueprint.verdict() for each in document.maps())


def course(width: int) -> str:
    """Returns a level 14 high, of steps, gaps and planks."""
    dice, columns, ground = Random(1), [], 3
    while len(columns) < width:
        for x in range(dice.randint(3, 9)):
            plank = "=" if x in (1, 2) and len(columns) % 5 < 3 else "."
            columns.append(list(("#" * ground + "." + plank).ljust(14, ".")))
        columns += [["."] * 14 for _ in range(dice.choice([0, 0, 2, 3]))]
        ground = min(max(ground + dice.randint(-2, 2), 1), 7)
    columns[width - 3 :] = [
        list(("#" * columns[width - 8].count("#") or "###").ljust(14, ".")) for _ in range(3)
    ]
    for column, tile in ((columns[0], "@"), (columns[-1], ">")):
        column[column.index(".")] = tile
    return "".join("".join(row) + "\n" for row in reversed([*zip(*columns, strict=True)]))


def judged(text: str, table: str) -> None:
    [verdict] = _verdicts(text, table)
    assert verdict.playable
    assert verdict.soft_lock is not None


def run() -> Iterator[Figure]:
    for player, keys in _PLAYERS.items():
        table, short, long = _TABLE % keys, course(200), course(2000)
        small, large = in_turns(partial(judged, short, table), partial(judged, long, table), repeats=3)
        yield Figure(f"200x14, {player}: verdict and soft-locks", small, "s", at_most=1)
        yield Figure("  2000x14 against that", large / small, "x", f"{large:.1f} s", at_most=12)
        with TemporaryDirectory() as folder:
            Path(folder, "levelsmith.toml").write_text(table)
            Path(folder, "level.txt").write_text(short)
            yield Figure(
                "  memory of `check` on 200x14", cost_of([*PROGRAM, "check", folder])[1], "MB", at_most=300
            )

    corpus = shared("corpus/platformer")
    texts = [(corpus / name).read_text() for name in ("levels.txt", "levelsmith.toml")]
    quick, plain = in_turns(
        lambda: [each.playable for each in islice(_verdicts(*texts), _SAMPLE)],
        lambda: [plain_physics.can_win(each.rules) for each in islice(_verdicts(*texts), _SAMPLE)],
        repeats=1,
    )
    detail = f"{quick:.2f} s, against {plain:.0f}"
    yield Figure(
        f"{_SAMPLE} levels of the corpus, against the plain search", plain / quick, "x", detail, at_least=30
    )
    start = process_time()
    ours = [each.playable for each in _verdicts(*texts)]
    yield Figure(f"All {len(ours)} levels", process_time() - start, "s")
    engine = [answer == "won" for answer in re.findall(r"; \d+ (won|lost)", texts[0])]
    wrong = [our for our, its in zip(ours, engine, strict=True) if our is not its]
    detail = f"{wrong.count(True)} called playable, {wrong.count(False)} unplayable"
    yield Figure("  verdicts that are not the engine's", len(wrong), "", detail, at_most=8)
