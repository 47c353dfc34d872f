"""An LDtk project against its parts, bad files of each reader, and a large map's art in a browser."""

import json
import shutil
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory

from PIL import Image

import levelsmith
from benchmarks.measure import PROGRAM, Figure, SkippedError, cost_of, in_turns
from tests.grid import layered_maps as maps
from tests.grid.tiled_maps import TABLE, layer, tmx

_LEVELS, _SIZE = 20, (48, 32)
_SIDE, _LAYERS = 200, 4
_FRAMES = """async () => {
  const stage = document.getElementById("stage"), box = stage.getBoundingClientRect(), times = [];
  const at = { clientX: box.x + box.width / 2, clientY: box.y + box.height / 2, bubbles: true };
  for (let frame = 0; frame < 60; frame++) {
    const start = performance.now(), zooms = frame < 20 || frame >= 40;
    const deltaY = frame < 20 ? -15 : 15;
    stage.dispatchEvent(new WheelEvent("wheel", { ...at, deltaY, deltaX: zooms ? 0 : 15, ctrlKey: zooms }));
    await new Promise(requestAnimationFrame);
    await new Promise(requestAnimationFrame);
    times.push(performance.now() - start);
  }
  return times;
}"""


def _write(folder: Path, files: dict[str, str | bytes]) -> None:
    folder.mkdir(exist_ok=True)
    for name, content in files.items():
        (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)


def _rows(random: Random) -> list[str]:
    inner = ("." + "".join(random.choices("...#", k=_SIZE[0] - 1)) for _ in range(_SIZE[1] - 2))
    return ["@".ljust(_SIZE[0], "."), *inner, ">".rjust(_SIZE[0], ".")]


def _check(*paths: Path) -> None:
    for path in paths:
        assert levelsmith.load(path).check() == []


def _project(folder: Path) -> Iterator[Figure]:
    random, levels = Random(0), []
    _write(
        folder / "text",
        maps.table(
            "characters", "*.txt", tiles='"#".kind = "solid"\n"@".kind = "start"\n">".kind = "exit"\n"." = {}'
        ),
    )
    for number in range(_LEVELS):
        rows, cells = _rows(random), [(x, y) for y in range(_SIZE[1]) for x in range(_SIZE[0])]
        tiles = [
            {
                "px": [16 * x, 16 * y],
                "src": [16, 32],
                "f": 0,
                "t": random.randrange(8, 40),
                "d": [127, x + y],
                "a": 1,
            }
            for x, y in cells
        ]
        levels.append(
            maps.ldtk_level(rows, f"L{number}", maps.ldtk_layer("AutoLayer", _SIZE, autoLayerTiles=tiles))
        )
        _write(folder / "text", {f"{number}.txt": "\n".join(rows)})
    text = json.dumps(json.loads(maps.ldtk(*levels)))
    _write(folder, maps.LDTK | {"a.ldtk": text})
    as_text = partial(_check, *(folder / "text").glob("*.txt"))
    taken, parsing, checking = in_turns(
        partial(_check, folder / "a.ldtk"), partial(json.loads, text), as_text
    )
    what = f"An LDtk project of {len(text) / 1e6:.1f} MB against json.loads and its levels as characters"
    detail = f"{taken:.3f} s against {parsing:.3f} s and {checking:.3f} s of CPU"
    yield Figure(what, taken / (parsing + checking), "x", detail, at_most=5)


def _bad_files(folder: Path) -> Iterator[Figure]:
    costs = {}
    for number, (case, (table, files, _)) in enumerate(maps.BAD_FILES.items()):
        _write(folder / str(number), table | files)
        costs[case] = cost_of([*PROGRAM, "check", folder / str(number) / next(iter(files))])
    for index, (what, unit, most) in enumerate((("slowest", "s", 2), ("largest", "MB", 500))):
        worst = max(costs, key=lambda case: costs[case][index])
        yield Figure(f"The {what} of {len(costs)} bad maps", costs[worst][index], unit, worst, at_most=most)


def _art(folder: Path) -> Iterator[Figure]:
    from playwright.sync_api import sync_playwright

    from tests.preview.page import PreviewPage, serving

    if not (program := shutil.which("chromium")):
        raise SkippedError("Chromium is absent")
    random, size = Random(0), (_SIDE, _SIDE)
    numbers = (",".join(random.choices("012345678", k=_SIDE**2)) for _ in range(_LAYERS))
    tileset = '<tileset firstgid="1" tilewidth="16" tileheight="16"><image source="a.png"/>'
    text = tmx(
        f'{tileset}<tile id="0" type="wall"/></tileset>',
        *(layer(each, size=size) for each in numbers),
        size=size,
    )
    _write(folder, {"levelsmith.toml": TABLE, "a.tmx": text})
    Image.frombytes("RGBA", (16, 4), random.randbytes(256)).resize((64, 32), 0).save(folder / "a.png")
    with serving(folder) as (address, _), sync_playwright() as playwright:
        tab = playwright.chromium.launch(executable_path=program).new_page()
        tab.goto(f"{address}&file=a.tmx")
        page = PreviewPage(tab)
        switch, times = page["layers"].get_by_label("art"), {True: [], False: []}
        for has_art in (True, False) * 2:
            switch.set_checked(has_art, timeout=120_000)
            times[has_art] += tab.evaluate(_FRAMES)
    with_art, without = median(times[True]), median(times[False])
    what = f"Panning and zooming {_SIDE}x{_SIDE} cells of {_LAYERS} layers, with art against without"
    yield Figure(
        what, with_art / without, "x", f"{with_art:.0f} ms against {without:.0f} ms a step", at_most=1.2
    )


def run() -> Iterator[Figure]:
    for part in (_project, _bad_files, _art):
        with TemporaryDirectory() as folder:
            yield from part(Path(folder))
