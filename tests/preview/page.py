"""Drives the preview's page with the mouse and the keyboard, in a browser or in VS Code."""

import re
import signal
import subprocess
from contextlib import contextmanager

from playwright.sync_api import expect

from tests.support import PROGRAM


@contextmanager
def serving(*arguments, program=PROGRAM, **options):
    """Runs `levelsmith preview`, and gives its address and its process."""
    command = [*program, "preview", "--no-browser", *map(str, arguments)]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen(command, text=True, **pipes, **options) as process:
        try:
            yield process.stdout.readline().strip(), process
        finally:
            process.send_signal(signal.SIGINT)
            errors = process.stderr.read()
    assert "Traceback" not in errors, errors


class PreviewPage:
    def __init__(self, window, root=None):
        """`root` is the frame of the page, if that is not the whole window."""
        self.keyboard, self.mouse = window.keyboard, window.mouse
        self.window, self.root = window, root or window
        self.stage = self["stage"]

    def __getitem__(self, name):
        return self.root.locator(f"#{name}")

    def button(self, name):
        return self.root.get_by_role("button", name=name, exact=True)

    def wait_for(self, title):
        expect(self["title"]).to_contain_text(title)
        expect(self.stage).to_have_attribute("data-view", re.compile("."))

    def settle(self):
        self.stage.evaluate("() => new Promise(done => requestAnimationFrame(() => setTimeout(done)))")

    def view(self):
        """Returns where the level's 0,0 is within the stage, and the size of a unit."""
        self.settle()
        return tuple(map(float, self.stage.get_attribute("data-view").split()))

    def _on_screen(self, *points):
        """Whole numbers are a cell, which is met in its middle. Floats are a mesh's position."""
        (left, top, scale), box = self.view(), self.stage.bounding_box()
        middles = ([each + 0.5 if isinstance(each, int) else each for each in point] for point in points)
        return [(box["x"] + left + x * scale, box["y"] + top + y * scale) for x, y in middles]

    def click(self, x, y):
        self.mouse.click(*self._on_screen((x, y))[0])

    def trace(self, *corners):
        """Clicks each corner of an outline, and then the first again."""
        for x, y in (*corners, corners[0]):
            self.click(float(x), float(y))

    def hover(self, x, y):
        self.mouse.move(*self._on_screen((x, y))[0])

    def tap(self, x, y):
        self.window.touchscreen.tap(*self._on_screen((x, y))[0])

    def hold(self, *points):
        first, *others = self._on_screen(*points)
        self.mouse.move(*first)
        self.mouse.down()
        for point in others:
            self.mouse.move(*point)

    def drag(self, *points):
        self.hold(*points)
        self.mouse.up()

    def press(self, *keys):
        for key in keys:
            self.keyboard.press(key)

    def enter(self, mode):
        self.button(mode).click()
        if mode == "Paint":
            expect(self.root.locator("#history:visible, #paint-note:visible").first).to_be_visible()
        elif mode == "Play":
            expect(self["outlook"]).to_have_attribute("aria-busy", "false")

    def enter_seed(self, seed):
        self["seed"].fill(str(seed))
        self["seed"].press("Enter")

    def choose_tile(self, spelling):
        buttons = self["palette"].locator("button")
        buttons.nth(buttons.evaluate_all("all => all.map(each => each.value)").index(spelling)).click()

    def metric(self, name):
        return self["metrics"].locator("div", has=self.root.get_by_text(name, exact=True)).locator("dd")

    def color_at(self, x, y, canvas="picture"):
        """Returns red, green, blue and alpha at a point of the level."""
        left, top, scale = self.view()
        pixel = """(canvas, [x, y]) => [...canvas.getContext("2d")
            .getImageData(x * devicePixelRatio, y * devicePixelRatio, 1, 1).data]"""
        return tuple(self[canvas].evaluate(pixel, [left + x * scale, top + y * scale]))
