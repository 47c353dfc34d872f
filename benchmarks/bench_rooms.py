"""Generating and verifying levels of rooms, against the same generator with the plain search as its judge."""

import sys
from collections.abc import Callable, Iterator
from functools import partial
from itertools import count
from random import Random
from statistics import median
from time import process_time
from unittest.mock import patch

from benchmarks.measure import EXAMPLES, Figure, cost_of
from levelsmith.formats.rooms.document import RoomsDocument
from levelsmith.generators.stitching import builder
from levelsmith.kit.stitched.options import StitchingOptions
from levelsmith.lint.context import Context
from levelsmith.play import solver
from levelsmith.play.search import PlainSearch
from levelsmith.text.source import Source

EXAMPLE = EXAMPLES / "rooms" / "tomb.rooms"
LEVELS = 10_000
_COMPARED, _TURN = 300, 50


def load(text: str) -> RoomsDocument:
    return RoomsDocument(Source(EXAMPLE.name, text), StitchingOptions())


def _cpu(work: Callable[[], object]) -> float:
    start = process_time()
    work()
    return process_time() - start


def flooded(document: RoomsDocument, seeds: range) -> list[float]:
    return [level.metrics["route_length"] for level in document.generate_many(seeds) if level.playable]


def _searched(document: RoomsDocument, seeds: range) -> list[float]:
    with patch.object(builder, "judge_together"), patch.object(solver, "SEARCHES", [PlainSearch]):
        return flooded(document, seeds)


def _first_pass(text: str) -> RoomsDocument:
    document = load(text)
    list(document.check(Context(sampling=False)))
    return document


def _with_more_rooms(text: str, rooms: int) -> str:
    random = Random(rooms)
    rows = ("".join(random.choices("0000012", k=10)) for _ in count())
    return text + "".join("\n" + "".join(next(rows) + "\n" for _ in range(8)) for _ in range(rooms))


def run() -> Iterator[Figure]:
    text = EXAMPLE.read_text("utf-8")
    document = _first_pass(text)

    # The two take turns, so that a change in the machine's load falls on both.
    quick = plain = 0.0
    for first in range(0, _COMPARED, _TURN):
        seeds, start = range(first, first + _TURN), process_time()
        by_bits, middle = flooded(document, seeds), process_time()
        assert by_bits == _searched(document, seeds), f"the two disagree in {seeds}"
        quick, plain = quick + middle - start, plain + process_time() - middle
    detail = f"{quick:.2f} s against {plain:.2f} s of CPU"
    yield Figure(
        f"{_COMPARED:,} levels: bitboards against the plain search", plain / quick, "x", detail, at_least=10
    )

    program = "from benchmarks.bench_rooms import *;flooded(load(EXAMPLE.read_text('utf-8')), range(LEVELS))"
    yield Figure(
        f"{LEVELS:,} levels: peak memory", cost_of([sys.executable, "-c", program])[1], "MB", at_most=200
    )

    edits = (text.replace("0000220000", f"{number:010b}") for number in range(50))
    yield Figure(
        "First pass after an edit", 1000 * median(_cpu(partial(_first_pass, each)) for each in edits), "ms"
    )

    # Each file is new, so that the parser remembers nothing of it.
    few, many = (
        median(_cpu(partial(_first_pass, _with_more_rooms(text, rooms + extra))) for extra in range(repeats))
        for rooms, repeats in ((1000, 9), (10_000, 3))
    )
    yield Figure(
        "First pass: 10,000 rooms against 1,000", many / few, "x", f"{many:.2f} s, {few:.2f} s", at_most=12
    )
