"""Measures the language server over the protocol, against a pygls server that does nothing."""

import sys
from collections.abc import Iterator
from itertools import cycle, islice, product
from pathlib import Path
from statistics import median, quantiles
from tempfile import TemporaryDirectory
from time import perf_counter, sleep

from benchmarks.measure import EXAMPLES, PROGRAM, Figure
from benchmarks.wire import Wire, typing
from levelsmith.project.discovery import discover
from levelsmith.project.workspace import Workspace

SERVER = [*PROGRAM, "server"]
NULL = [sys.executable, "-m", "benchmarks.null_server"]
CASTLE = EXAMPLES / "pathery/castle.blockcode"
_MANY_FILES = 300


def run() -> Iterator[Figure]:
    yield _start()
    with Wire(SERVER) as ours, Wire(NULL) as null:
        for path in discover([EXAMPLES], Workspace(), print):
            if text := Workspace().open(path).document.source.text:
                yield from _example(ours, null, path, text)
        yield Figure("Memory after all the examples", ours.megabytes, "MB", at_most=200)
    yield from _long_paths()
    yield _hover_while_sampling()
    yield from _hover_among_many_files()
    yield _growth()


def _start() -> Figure:
    def started(command: list[str]) -> float:
        with Wire(command) as wire:
            return wire.start_time

    ours, null = (
        median(times) for times in zip(*((started(SERVER), started(NULL)) for _ in range(7)), strict=True)
    )
    return Figure("Start", ours / null, "x", f"{ours * 1000:.0f} ms, against {null * 1000:.0f}", at_most=1.3)


def _example(ours: Wire, null: Wire, path: Path, text: str) -> Iterator[Figure]:
    name = path.relative_to(EXAMPLES).as_posix()
    ours.open(path, text)
    null.open(path, text)
    pairs = [(ours.edit(path, version), null.edit(path, version)) for version in islice(typing(text), 100)]
    taken, baseline = (median(times) * 1000 for times in zip(*pairs, strict=True))
    detail = f"{taken:.1f} ms, against {baseline:.2f}"
    yield Figure(f"Edit to diagnostics, {name}", taken / baseline, "x", detail, at_most=3)
    times = []
    for version in islice(cycle([text + "\n", text]), 15):
        start = perf_counter()
        ours.change(path, version)
        asked = {"method": "scene", "params": {"uri": path.as_uri(), "seed": 7}}
        assert "picture" in ours.request("levelsmith/preview", asked)
        times.append(perf_counter() - start)
    yield Figure(f"Edit to new picture, {name}", median(times) * 1000, "ms", at_most=100)
    ours.close(path)


def _long_paths() -> Iterator[Figure]:
    """Each edit moves a point by a pixel, so the whole mesh is checked again."""
    medians = []
    with Wire(SERVER) as wire:
        for side in (26, 82):
            text = mesh_text(side)
            wire.open(path := EXAMPLES / f"{side}.path.txt", text)
            versions = (text.replace("y=0 ", f"y={-push} ", 1) for push in range(1, 22))
            medians.append(
                (text.count("\n"), median(wire.edit(path, version) for version in versions) * 1000)
            )
            wire.close(path)
    (few, short), (many, long) = medians
    yield Figure(f"Edit to diagnostics, a path of {few:,} lines", short, "ms", at_most=50)
    yield Figure(f"The same at {many:,} lines, against that", long / short, "x", f"{long:.0f} ms", at_most=12)


def mesh_text(side: int) -> str:
    """Returns a square floor of so many squares a side, each two triangles."""
    corners, squares = product(range(side + 1), repeat=2), product(range(side), repeat=2)
    lines = [f"point p{x}x{y} {{ x={x * 20} y={y * 20} }}" for x, y in corners]
    for x, y in squares:
        for third in (f"p{x + 1}x{y}", f"p{x}x{y + 1}"):
            lines.append(f"triangle {{ points=p{x}x{y},{third},p{x + 1}x{y + 1} }}")
    return "\n".join(lines) + "\n"


def _hover_while_sampling() -> Figure:
    text = CASTLE.read_text(encoding="utf-8")
    line = text[: text.index("ReplacePoint 1 Rock")].count("\n")
    with TemporaryDirectory() as folder, Wire(SERVER) as wire:
        Path(folder, "levelsmith.toml").write_text("check.seeds = 999_999_999")
        path = Path(folder, CASTLE.name)
        wire.open(path, text)
        sleep(0.5)
        times = []
        for _ in range(200):
            start = perf_counter()
            place = {"textDocument": {"uri": path.as_uri()}, "position": {"line": line, "character": 2}}
            assert wire.request("textDocument/hover", place)
            times.append(perf_counter() - start)
    slow = quantiles(times, n=20)[-1] * 1000
    return Figure("Hover while seeds are sampled, 95th percentile", slow, "ms", at_most=30)


def _hover_among_many_files() -> Iterator[Figure]:
    """An editor restores its tabs, and the user points at the first of them while they are being checked."""
    castle, tomb = CASTLE.read_text(encoding="utf-8"), (EXAMPLES / "rooms/tomb.rooms").read_text("utf-8")
    maze = "x=4\ny=3\nmapchange=map{next}\nMAPSTART\n####\n#r0#\n####\n"
    for name, text, word in (
        ("map{}.blockcode", castle, "ReplacePoint 1 Rock"),
        ("map{}.rooms", tomb, "1111111111"),
        ("map{}.pacman", maze, "r0#"),
        ("lvl{}.weaver.csv", "s,1,1\n1,p,lvl{next}\n", "p,lvl"),
    ):
        with TemporaryDirectory() as folder, Wire(SERVER) as wire:
            texts = {
                Path(folder, name.format(number)): text.replace("{next}", str(number % _MANY_FILES + 1))
                for number in range(1, _MANY_FILES + 1)
            }
            for path, own in texts.items():
                path.write_text(own, encoding="utf-8")
            first, *before = next(iter(texts)), *text[: text.index(word)].split("\n")
            position = {"line": len(before) - 1, "character": len(before[-1])}
            place = {"textDocument": {"uri": first.as_uri()}, "position": position}
            wire.open(first, texts.pop(first))
            assert wire.request("textDocument/hover", place)
            for path, own in texts.items():
                wire.open(path, own, wait=False)
            times = []
            for _ in range(30):
                start = perf_counter()
                assert wire.request("textDocument/hover", place)
                times.append((perf_counter() - start) * 1000)
                sleep(0.05)
        what = f"Slowest hover after opening {_MANY_FILES} {name.partition('.')[2]} files"
        yield Figure(what, max(times), "ms", f"first {times[0]:.0f}, median {median(times):.0f}", at_most=200)


def _growth() -> Figure:
    text, sizes = CASTLE.read_text(encoding="utf-8"), []
    versions = typing(text)
    with Wire(SERVER) as wire:
        wire.open(CASTLE, text)
        for edits in (500, 4500):
            for version in islice(versions, edits):
                wire.edit(CASTLE, version)
            sizes.append(wire.megabytes)
    detail = f"{sizes[1]:.0f} MB, against {sizes[0]:.0f}"
    return Figure("Memory after 5,000 edits, against 500", sizes[1] / sizes[0], "x", detail, at_most=1.2)
