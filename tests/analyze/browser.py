"""A real browser, with no network."""

import shutil
from contextlib import contextmanager

from playwright.sync_api import sync_playwright

from tests.support import needs


@contextmanager
def opened(path):
    """The page in a file. It must load nothing else, and say nothing on the console."""
    program = needs(shutil.which("chromium"), "chromium")
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=program).new_context(offline=True).new_page()
        complaints, requests = [], []
        page.on("console", lambda message: complaints.append(message.text))
        page.on("pageerror", lambda error: complaints.append(str(error)))
        page.on("request", lambda request: requests.append(request.url))
        page.goto(path.as_uri())
        yield page
        assert complaints == []
        assert [url for url in requests if not url.startswith("data:")] == [path.as_uri()]
