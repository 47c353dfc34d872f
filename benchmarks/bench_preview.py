"""The preview, in a real browser: from a key to the painted frame that shows what it did.

The clock is the browser's own. It starts at the key's event, and stops once the frame has been painted.
"""

import os
import shutil
import subprocess
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory
from time import sleep, time
from urllib.parse import urlencode

from playwright.sync_api import Browser, expect, sync_playwright

from benchmarks.measure import EXAMPLES, ROOT, Figure, SkippedError
from levelsmith.project.workspace import Workspace
from tests.editors.workbench import CodeServer, Workbench
from tests.grid.games import WALK, config
from tests.preview.page import PreviewPage, serving
from tests.preview.tour import ONE_OF_EACH_FORMAT

_KEYS = 11
_SECONDS_BETWEEN_KEYS = 0.25
_HEAR_KEYS = """() => addEventListener(
    "keydown", (event) => (window.keyTime = performance.timeOrigin + event.timeStamp), true)"""
# A message that is posted while a frame is drawn arrives only after that frame has been painted.
_AWAIT_FRAME = """(_, name) => {
    window.painted = new Promise((resolve) => new PerformanceObserver((list, observer) => {
        if (list.getEntriesByName(name).length > 0) {
            observer.disconnect();
            const { port1, port2 } = new MessageChannel();
            port1.onmessage = () => resolve(performance.timeOrigin + performance.now());
            port2.postMessage(null);
        }
    }).observe({ type: "mark" }));
}"""


def run() -> Iterator[Figure]:
    if not (chromium := shutil.which("chromium")):
        raise SkippedError("Chromium is not installed")
    with TemporaryDirectory() as name, sync_playwright() as playwright:
        folder = Path(shutil.copytree(EXAMPLES, Path(name, "levels")))
        (folder / "large").mkdir()
        (folder / "large/levelsmith.toml").write_text(config(WALK))
        for side in (100, 1000):
            (folder / f"large/{side}.txt").write_text(_cave(side))
        browser = playwright.chromium.launch(executable_path=chromium)
        yield from _in_a_browser(browser, folder)
        yield from _in_vs_code(browser, folder, Path(name, "home"))


def _cave(side: int) -> str:
    random = Random(0)
    rows = [["#" if random.random() < 0.2 else "." for _ in range(side)] for _ in range(side)]
    rows[0][:3], rows[1][:3], rows[-1][-3:], rows[-2][-3:] = "@..", "...", "..>", "..."
    return "".join("".join(row) + "\n" for row in rows)


def _delay(page: PreviewPage, key: str, mark: str) -> float:
    """Returns the milliseconds from a key to the next painted frame in which the page set a mark."""
    sleep(_SECONDS_BETWEEN_KEYS)
    page.stage.evaluate(_AWAIT_FRAME, mark)
    page.press(key)
    painted = page.stage.evaluate("() => window.painted")
    return float(painted - page.window.evaluate("window.keyTime"))


def _figure(what: str, delay: Callable[[int], float], most: float) -> Figure:
    times = [delay(number) for number in range(_KEYS + 1)][1:]
    return Figure(what, median(times), "ms", f"slowest {max(times):.0f}", at_most=most)


def _in_a_browser(browser: Browser, folder: Path) -> Iterator[Figure]:
    with serving(folder) as (address, _), browser.new_page(viewport={"width": 1280, "height": 760}) as tab:
        page = PreviewPage(tab)
        tab.add_init_script(f"({_HEAR_KEYS})()")

        def visit(name: str) -> float:
            start = time()
            tab.goto(f"{address}&{urlencode({'file': name, 'seed': 7})}")
            tab.wait_for_function("() => performance.getEntriesByName('picture').length > 0")
            page.settle()
            return time() - start

        for name in [*(each.as_posix() for each in ONE_OF_EACH_FORMAT.values()), "large/100.txt"]:
            visit(name)
            if page["mode-play"].is_visible():
                page.enter("Play")
                yield _figure(f"A move in play, {name}", _moves(page), 30)
        visit("large/100.txt")
        page.enter("Paint")
        page.press("ArrowRight")

        def stroke(number: int) -> float:
            page.press("]", "ArrowRight")
            return _delay(page, "Enter", "picture")

        yield _figure("A stroke, saved and drawn again, 100x100", stroke, 100)
        yield Figure(
            "Opening 1000x1000, from the address to the frame", visit("large/1000.txt"), "s", at_most=3
        )
        yield _figure(
            "A step of zoom, 1000x1000", lambda number: _delay(page, "+-"[number // 6], "frame"), 33
        )


def _moves(page: PreviewPage) -> Callable[[int], float]:
    """Each move is the one that Hint points at."""

    def move(number: int) -> float:
        page.press("z")
        expect(page["move-count"]).to_have_text("0 moves")
        page.press("h")
        expect(page["notice"]).to_contain_text("Enter makes the move")
        return _delay(page, "Enter", "turn")

    return move


def _in_vs_code(browser: Browser, folder: Path, home: Path) -> Iterator[Figure]:
    with _workbench(browser, folder, home) as code:
        code.page.evaluate(_HEAR_KEYS)
        names = [each.as_posix() for each in ONE_OF_EACH_FORMAT.values()]
        for number, name in enumerate([*names, "large/100.txt"]):
            if (place := _place_to_type(folder / name)) is None:
                continue
            code.open(name)
            if number == 0:
                code.open_preview()
            expect(code.page.locator(".tab", has_text="Preview")).to_contain_text(Path(name).name)
            code.preview.wait_for("")
            yield _typing(code, name, *place)
            code.unsaved_text(folder / name)


def _place_to_type(path: Path) -> tuple[int, int, str] | None:
    """Returns the line and column of a character, and another that changes the level in its place."""
    file = Workspace().open(path)
    document, source = file.document, file.document.source
    level = document.generate(0)
    before = level.grid.cells if level.grid else level.details
    spans = [span for span in level.origins if span and span.source == source.id][level.size[0] :][:200]
    places = [span.end - 1 for span in spans] or [source.text.index(" y=") - 1]
    for offset in dict.fromkeys(places):
        for new in "#.10":
            edited = file.with_text(source.text[:offset] + new + source.text[offset + 1 :]).document
            if not edited.blocked:
                after = edited.generate(0)
                if (after.grid.cells if after.grid else after.details) != before:
                    at = source.position(offset)
                    return at.line, at.column, new + source.text[offset]
    return None


def _typing(code: Workbench, name: str, line: int, column: int, characters: str) -> Figure:
    code.go_to(line)
    code.preview.press(*["ArrowRight"] * column)  # The status bar counts a tab as several columns.

    def keystroke(number: int) -> float:
        code.preview.press("Shift+ArrowLeft")
        return _delay(code.preview, characters[number % 2], "picture")

    return _figure(f"A key in VS Code, {name}", keystroke, 100 if name.startswith("large") else 50)


@contextmanager
def _workbench(browser: Browser, folder: Path, home: Path) -> Iterator[Workbench]:
    if not ((program := shutil.which("code-server")) and shutil.which("npm")):
        raise SkippedError("the panel needs code-server and Node")
    subprocess.run(["make", "vsix"], cwd=ROOT, check=True, capture_output=True)
    server = CodeServer(program, home, [ROOT / ".venv/bin", *os.defpath.split(os.pathsep)])
    server.configure(
        {"editor.quickSuggestions": {"other": "off"}, "editor.suggestOnTriggerCharacters": False}
    )
    server.install(ROOT / "dist/levelsmith.vsix")
    with (
        server.running("--disable-workspace-trust") as address,
        browser.new_page(viewport={"width": 1400, "height": 760}) as tab,
    ):
        code = Workbench(tab, address, folder)
        code.run("View: Toggle Primary Side Bar Visibility")
        yield code
