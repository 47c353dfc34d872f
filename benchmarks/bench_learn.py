"""How long `Learn` takes to make a playable level, against a 40x24 cave that noise makes."""

from collections.abc import Iterator, Mapping
from itertools import count
from pathlib import Path

from benchmarks.measure import Figure, in_turns, shared
from levelsmith.project.workspace import Workspace
from levelsmith.text.source import Source
from tests.blockcode.games import CAVE, TABLES, loaded, rows_of
from tests.learning.games import MARIO, RUNNER

_LEVELS = 10


def run() -> Iterator[Figure]:
    noise = loaded(CAVE.replace("40 By 24", "32 By 32").partition("ReplacePoint")[0]).document
    caves = {f"{seed}.txt": "\n".join(map("".join, rows_of(noise.generate(seed)))) for seed in range(3)}
    yield _figure("32x32 cave", TABLES, caves, 'Format "cave"\nSize 32 By 32 Of floor', 300)
    levels = {name: shared(f"corpus/vglc/mario/{name}").read_text() for name in MARIO}
    yield _figure("32x14 platformer level", RUNNER, levels, 'Format "runner"\nSize 32 By 14 Of air', 50)


def _figure(what: str, table: str, examples: Mapping[str, str], heading: str, most: float) -> Figure:
    home, names = Path("game").absolute(), " ".join(f'"{name}"' for name in examples)
    files = {"levelsmith.toml": table, **examples}
    workspace = Workspace(buffers={home / name: Source(name, text) for name, text in files.items()})
    placing = "ReplacePoint floor player stairs key EndOfLine" if table is TABLES else ""
    text = f"{heading}\nLearn {names} EndOfLine\n{placing}"
    learnt, plain = (
        workspace.from_bytes(text.encode(), home / "more.blockcode").document,
        loaded(CAVE).document,
    )
    seeds, verdicts = count(), []
    taken, baseline = in_turns(
        lambda: verdicts.extend(learnt.generate(next(seeds)).playable for _ in range(_LEVELS)),
        lambda: [plain.generate(seed).playable for seed in range(_LEVELS)],
        repeats=3,
    )
    playable = f"{sum(map(bool, verdicts))} of {len(verdicts)} playable"
    detail = f"{taken / baseline:.0f} times a cave from noise, {playable}"
    return Figure(f"Learning and proving a {what}", 1000 * taken / _LEVELS, "ms", detail, at_most=most)
