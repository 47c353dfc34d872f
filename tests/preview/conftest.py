"""A real browser on `levelsmith preview`. One program and one browser serve the tests of a module."""

import os
import shutil
from urllib.parse import urlencode

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.editors.workbench import FONTS, PATIENCE, until
from tests.preview.levels import OWN_FORMATS
from tests.preview.page import PreviewPage, serving
from tests.support import EXAMPLES, needs


class Studio:
    """A folder that is being previewed, and a browser's window on it."""

    def __init__(self, folder, address, window):
        self.folder, self.address, self.window = folder, address, window

    def write(self, files):
        for name, content in files.items():
            (self.folder / name).parent.mkdir(parents=True, exist_ok=True)
            draft = self.folder / ".draft"
            draft.write_bytes(content.encode() if isinstance(content, str) else content)
            draft.replace(self.folder / name)

    def open(self, name="", text=None, **place):
        self.write({} if text is None else {name: text})
        tab = self.window.new_page()
        tab.goto(f"{self.address}&{urlencode({'file': name, **place})}")
        page = PreviewPage(tab)
        if name:
            expect(tab.locator("body:not(.blank), body.broken")).to_be_attached()
        return page

    def expect_saved(self, name, content):
        wanted = content.encode() if isinstance(content, str) else content
        until(lambda: (self.folder / name).read_bytes() == wanted, f"{name} to be {wanted}")


@pytest.fixture(scope="module")
def browser():
    program = needs(shutil.which("chromium"), "Chromium")
    expect.set_options(timeout=PATIENCE * 1000)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, env=os.environ | FONTS)


@pytest.fixture(scope="module")
def served(tmp_path_factory):
    folder = tmp_path_factory.mktemp("browser") / "my levels"
    shutil.copytree(EXAMPLES, folder)
    with serving(folder) as (address, _):
        yield folder, address


@pytest.fixture
def studio(browser, served, request):
    """The page must throw nothing, and load nothing from anywhere else."""
    settings = {"viewport": {"width": 1280, "height": 760}, **getattr(request, "param", {})}
    home, complaints = served[1].partition("?")[0], []
    with browser.new_context(**settings, permissions=["clipboard-read", "clipboard-write"]) as window:
        window.on("weberror", lambda error: complaints.append(error.error.stack))
        window.on("console", lambda message: message.type == "error" and complaints.append(message.text))
        window.on("request", lambda each: each.url.startswith(home) or complaints.append(each.url))
        studio = Studio(*served, window)
        studio.write(OWN_FORMATS)
        yield studio
    assert complaints == []
