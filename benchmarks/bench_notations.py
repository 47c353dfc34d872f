"""A map of 1000x1000 as CSV and from Tiled against the same map as characters, and bad Tiled maps."""

import json
import struct
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import levelsmith
from benchmarks.measure import PROGRAM, Figure, cost_of, in_turns
from tests.grid.tiled_maps import BAD_MAPS, TABLE, layer, packed, tmx

_SIZE = 1000, 1000
_CHUNK = 16
_KINDS = "open", "solid", "start", "exit"


def _table(name: str, cells: str, files: list[str], keys: tuple[str, ...]) -> str:
    tiles = "".join(f'"{key}" = {{ kind = "{kind}" }}\n' for key, kind in zip(keys, _KINDS, strict=True))
    head = f'kind = "grid"\nfiles = {files}\ncells = "{cells}"\nmovement = "walk"'
    return f"[formats.{name}]\n{head}\n[formats.{name}.tiles]\n{tiles}"


def _rows() -> list[list[int]]:
    """A fifth of the cave is rock. Each cell is a Tiled map's number for one of the kinds."""
    random = Random(0)
    rows = [[1, *random.choices([1, 1, 1, 1, 2], k=_SIZE[0] - 1)] for _ in range(_SIZE[1] - 1)]
    rows[0][0] = 3
    return [*rows, [1] * (_SIZE[0] - 1) + [4]]


def _csv(rows: list[list[int]]) -> str:
    return ",\n".join(",".join(map(str, row)) for row in rows)


def _chunks(rows: list[list[int]]) -> Iterator[str]:
    for y in range(0, _SIZE[1], _CHUNK):
        for x in range(0, _SIZE[0], _CHUNK):
            part = [row[x : x + _CHUNK] for row in rows[y : y + _CHUNK]]
            yield f'<chunk x="{x}" y="{y}" width="{len(part[0])}" height="{len(part)}">{_csv(part)}</chunk>'


def _files() -> dict[str, tuple[str, str]]:
    rows = _rows()
    cells = [cell for row in rows for cell in row]
    layers = [{"type": "tilelayer", "name": "tiles", "data": cells}]
    as_json = {"width": _SIZE[0], "height": _SIZE[1], "tilewidth": 16, "tileheight": 16, "layers": layers}
    as_bytes = struct.pack(f"<{len(cells)}I", *cells)
    elements = "".join(f'<tile gid="{cell}"/>' for cell in cells)
    return {
        "characters": ("a.txt", "\n".join("".join(" .#@>"[cell] for cell in row) for row in rows)),
        "CSV": ("a.csv", "\n".join(",".join(str(cell + 9) for cell in row) for row in rows)),
        "Tiled's CSV": ("csv.tmx", tmx(layer(_csv(rows), size=_SIZE), size=_SIZE)),
        "Tiled's zlib": ("zlib.tmx", tmx(packed(as_bytes, "zlib", _SIZE), size=_SIZE)),
        "Tiled's JSON": ("a.tmj", json.dumps(as_json)),
        "Tiled's XML": ("xml.tmx", tmx(layer(elements, "", size=_SIZE), size=_SIZE)),
        "Tiled's chunks": (
            "chunks.tmx",
            tmx(layer("".join(_chunks(rows)))).replace("<map", '<map infinite="1"'),
        ),
    }


def _check(path: Path) -> None:
    assert levelsmith.load(path).check() == []


def _sound_maps(folder: Path) -> Iterator[Figure]:
    (folder / "levelsmith.toml").write_text(
        _table("characters", "characters", ["*.txt"], tuple(".#@>"))
        + _table("values", "csv", ["*.csv"], ("10", "11", "12", "13"))
        + _table("tiled", "tiled", ["*.tmx", "*.tmj"], tuple("0123"))
    )
    files = _files()
    for name, text in files.values():
        (folder / name).write_text(text)
    characters, *others = in_turns(*(partial(_check, folder / name) for name, _ in files.values()), repeats=3)
    for what, taken in zip(list(files)[1:], others, strict=True):
        detail = f"{taken:.2f} s against {characters:.2f} s of CPU"
        yield Figure(
            f"A 1000x1000 map as {what} against characters", taken / characters, "x", detail, at_most=2
        )


def _bad_maps(folder: Path) -> Iterator[Figure]:
    (folder / "levelsmith.toml").write_text(TABLE)
    costs = {}
    for case, (make, rule, _, is_large) in BAD_MAPS.items():
        if is_large:
            (path := folder / "bad.tmx").write_text(make())
            assert [each.rule for each in levelsmith.load(path).check()] == [rule], case
            costs[case] = cost_of([*PROGRAM, "check", path])
    for index, (what, unit, most) in enumerate((("slowest", "s", 2), ("largest", "MB", 500))):
        worst = max(costs, key=lambda case: costs[case][index])
        yield Figure(
            f"The {what} of {len(costs)} bad Tiled maps", costs[worst][index], unit, worst, at_most=most
        )


def run() -> Iterator[Figure]:
    with TemporaryDirectory() as folder:
        yield from _sound_maps(Path(folder))
        yield from _bad_maps(Path(folder))
