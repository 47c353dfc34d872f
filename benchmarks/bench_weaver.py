"""WeaverMap: formatted empty rows, a keystroke, large levels, and refusals past the limits."""

import re
from collections.abc import Iterator
from io import BytesIO
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZIP_DEFLATED, ZipFile

from openpyxl import Workbook
from openpyxl.styles import PatternFill

from benchmarks.measure import EXAMPLES, PROGRAM, Figure, cost_of, seconds
from levelsmith.project.workspace import Workspace
from levelsmith.tasks import linter


def run() -> Iterator[Figure]:
    with TemporaryDirectory() as folder:
        yield from _empty_rows(Path(folder))
        yield from _keystroke()
        yield from _growth(Path(folder))
        yield from _refusals(Path(folder))


def _workbook(rows: bytes) -> bytes:
    """A level of one row, and then these. Like Google's exports, the tab does not state its size."""
    book, plain, out = Workbook(), BytesIO(), BytesIO()
    book.active.title = "lvl01"
    book.active.append(["s", 1, 2])
    book.active["A1"].fill = PatternFill("solid", fgColor="2E9E5B")
    book.save(plain)
    with ZipFile(plain) as old, ZipFile(out, "w", ZIP_DEFLATED) as new:
        for name in old.namelist():
            part = re.sub(b"<dimension[^>]*>", b"", old.read(name))
            new.writestr(name, part.replace(b"</sheetData>", rows + b"</sheetData>"))
    return out.getvalue()


def _cost(path: Path, data: bytes, *command: str) -> tuple[float, float]:
    """The best of three runs. Each file has a folder to itself, so that it is a world of its own."""
    path.parent.mkdir()
    path.write_bytes(data)
    return min(cost_of([*PROGRAM, *(command or ["check"]), path]) for _ in range(3))


def _empty_rows(folder: Path) -> Iterator[Figure]:
    row = b'<row r="%d" s="1" customFormat="1"><c r="A%d" s="1"/></row>'
    rows = b"".join(row % (y, y) for y in range(2, 1_000_002))
    plain, _ = _cost(folder / "plain/w.weaver.xlsx", _workbook(b""))
    taken, peak = _cost(folder / "formatted/w.weaver.xlsx", _workbook(rows))
    yield Figure("check, a million formatted empty rows", taken, "s", f"{peak:.0f} MB", at_most=2)
    yield Figure("  against the same workbook without them", taken / plain, "x", f"{plain:.2f} s")


def _keystroke() -> Iterator[Figure]:
    file = Workspace().open(EXAMPLES / "weaver/lvl01.weaver.csv")
    texts = (file.document.source.text + " " * edit for edit in count(1))
    taken = seconds(lambda: linter.check(file.with_text(next(texts)), sampling=False), repeats=201)
    yield Figure("re-check of the example's first level after an edit", taken * 1000, "ms", at_most=5)


def _maze(width: int, height: int) -> bytes:
    """One corridor that winds from the start to a hole at its far end."""
    rows = [["1"] * width if y % 2 == 0 else [""] * width for y in range(height)]
    for y in range(1, height, 2):
        rows[y][-1 if y % 4 == 1 else 0] = "2"
    rows[0][0] = "s"
    return "\n".join(map(",".join, rows)).encode()


def _growth(folder: Path) -> Iterator[Figure]:
    for command in (["check"], ["generate", "--output-format", "json"]):
        small, _ = _cost(folder / f"small-{command[0]}/lvl01.weaver.csv", _maze(1000, 100), *command)
        large, peak = _cost(folder / f"large-{command[0]}/lvl01.weaver.csv", _maze(1000, 1000), *command)
        detail = f"{large:.2f} s and {peak:.0f} MB against {small:.2f} s"
        yield Figure(
            f"{command[0]}, a 1000x1000 maze against a tenth of it", large / small, "x", detail, at_most=12
        )


def _refusals(folder: Path) -> Iterator[Figure]:
    cases = {
        "one row of 15 MB": ("csv", b"s" + b",pp" * 5_000_000),
        "one column of 15 MB": ("csv", b"s" + b"\npp" * 5_000_000),
        "15 MB of quoted cells": ("csv", (b'"pp",' * 1000 + b"\n") * 3000),
        "a workbook of 1001x1000": (
            "xlsx",
            _workbook((b"<row>" + b"<c><v>1</v></c>" * 1000 + b"</row>") * 1001),
        ),
    }
    for what, (suffix, data) in cases.items():
        taken, peak = _cost(folder / what / f"lvl01.weaver.{suffix}", data)
        yield Figure(f"refusal of {what}", taken, "s", f"{peak:.0f} MB", at_most=2)
