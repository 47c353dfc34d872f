"""PuzzleScript's example games, against the original engine. `PUZZLESCRIPT` names a checkout of that."""

import json
import os
import subprocess
from collections.abc import Iterator, Sequence
from pathlib import Path
from statistics import geometric_mean, median
from time import process_time
from typing import Any

from benchmarks.measure import PROGRAM, Figure, SkippedError, cost_of, shared
from levelsmith.play.effort import STATES_TO_SOLVE, Effort, PastLimitError
from levelsmith.play.judge import judge
from levelsmith.play.puzzlescript.engine.machine import Machine
from levelsmith.play.puzzlescript.engine.meter import Meter
from levelsmith.play.puzzlescript.model import CANCEL
from levelsmith.project.workspace import Workspace
from levelsmith.tasks import linter

_TURNS = 40_000
_SECONDS_A_LEVEL = 0.5


def run() -> Iterator[Figure]:
    games = sorted(shared("corpus/puzzlescript/games").glob("*.txt"))
    yield _edit(max(games, key=lambda path: path.stat().st_size))
    yield _memory(games[0].with_name("zenpuzzlegarden.txt"))
    if "PUZZLESCRIPT" not in os.environ:
        raise SkippedError("PUZZLESCRIPT names no checkout of the original engine")
    counts = {path: len(Workspace().open(path).document.level_names) for path in games}
    yield from _turns(list(counts.items()))
    yield _decided([(path, number) for path, count in counts.items() for number in range(1, count + 1)])


def _rules(path: Path, number: int) -> Any:
    return Workspace().open(path).selecting(str(number)).document.generate(0).verdict.rules


def _peer(levels: Sequence[tuple[Path, int]], turns: float, seconds: float) -> list[dict[str, Any]]:
    jobs = [
        {"source": path.read_text(encoding="utf-8"), "number": number, "turns": turns, "seconds": seconds}
        for path, number in levels
    ]
    command = ["node", Path(__file__).with_name("puzzlescript_peer.cjs"), os.environ["PUZZLESCRIPT"]]
    return json.loads(subprocess.check_output(command, input=json.dumps(jobs), text=True))


def _breadth_first(machine: Machine) -> int:
    """Make the peer's search, with no bound and no pruning, and return its turns."""
    meter, turns = Meter(machine.size), [machine.turn(move) for move in machine.game.moves]
    queue, made = [machine.opening.boards], 0
    seen = set(queue)
    for boards in queue:
        if made >= _TURNS:
            break
        meter.renew()
        for turn in turns:
            after, signals = turn(boards, meter)
            if signals & CANCEL:
                after = boards
            elif signals:
                after, _, is_won, *_ = machine.follow(boards, after, signals, None, meter, machine.turn)
                if is_won:
                    return made
            made += 1
            if after not in seen:
                seen.add(after)
                queue.append(after)
    return made


def _turns(levels: Sequence[tuple[Path, int]]) -> Iterator[Figure]:
    """Each game's last level counts, if it is long enough to warm Node up. Our time includes compiling."""
    ratios = []
    for (path, number), peer in zip(levels, _peer(levels, _TURNS, 60), strict=True):
        if peer["turns"] >= _TURNS / 2:
            machine, start = _rules(path, number).machine, process_time()
            ours, theirs = _breadth_first(machine) / (process_time() - start), peer["turns"] / peer["seconds"]
            ratios.append(ours / theirs)
            yield Figure(
                f"Turns a second, {path.stem}", ours / theirs, "x", f"{ours:,.0f}, against {theirs:,.0f}"
            )
    yield Figure(f"Turns a second, geometric mean of {len(ratios)}", geometric_mean(ratios), "x", at_least=3)


def _decided(levels: Sequence[tuple[Path, int]]) -> Figure:
    peers, decided = _peer(levels, 10**9, _SECONDS_A_LEVEL), 0
    for (path, number), peer in zip(levels, peers, strict=True):
        rules, end = _rules(path, number), process_time() + _SECONDS_A_LEVEL

        def stop_in_time(states: int, end: float = end) -> None:
            if states and process_time() > end:
                raise PastLimitError

        verdict = judge(rules, effort=Effort(10**9, progress=stop_in_time))
        if verdict.can_win is not None and process_time() <= end:
            decided += 1
            assert peer["moves"] in (None, verdict.moves or 0), (path, number)
    theirs = sum(peer["moves"] is not None for peer in peers)
    what = f"Of {len(levels)} levels, decided in {_SECONDS_A_LEVEL} s each"
    return Figure(what, decided, "", f"the original engine decides {theirs}", at_least=theirs + 1)


def _memory(path: Path) -> Figure:
    last = len(Workspace().open(path).document.level_names)
    taken, peak = cost_of([*PROGRAM, "route", path, "--level", last, "--states", STATES_TO_SOLVE])
    return Figure(f"Memory at {STATES_TO_SOLVE:,} states", peak, "MB", f"{taken:.0f} s", at_most=400)


def _edit(path: Path) -> Figure:
    file, times = Workspace().open(path), []
    text = file.document.source.text
    for number in range(1, 10):
        start = process_time()
        file = file.with_text(text.replace("->", "->" + " " * number, 1))
        linter.check(file, sampling=False)
        times.append(process_time() - start)
    return Figure(
        f"First findings after an edit of a rule, {path.stem}", median(times) * 1000, "ms", at_most=50
    )
