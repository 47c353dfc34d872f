"""VS Code as code-server, on loopback, in a page of Chromium. Every step waits for what it should cause."""

import json
import os
import re
import signal
import subprocess
from contextlib import contextmanager, suppress
from pathlib import Path
from urllib.parse import quote, urlencode

from playwright.sync_api import TimeoutError as PageTimeoutError
from playwright.sync_api import expect

from tests.preview.page import PreviewPage
from tests.support import PATIENCE, until

STEP, LOADING = 2000 * PATIENCE, 6000 * PATIENCE
"""In milliseconds. On a busy machine VS Code is far slower than anything else that is tested."""

FONTS = {"FONTCONFIG_FILE": str(Path(__file__).with_name("fonts.conf"))}

SETTINGS = {
    "breadcrumbs.enabled": False,
    "chat.disableAIFeatures": True,
    "editor.cursorBlinking": "solid",
    "editor.fontFamily": "'JetBrains Mono', monospace",
    "editor.fontSize": 13,
    "editor.inlayHints.fontFamily": "sans-serif",
    "editor.inlayHints.fontSize": 11,
    "editor.inlayHints.padding": True,
    "editor.minimap.enabled": False,
    "editor.occurrencesHighlight": "off",
    "editor.scrollBeyondLastLine": False,
    "editor.stickyScroll.enabled": False,
    "extensions.ignoreRecommendations": True,
    "files.autoSave": "off",
    "git.enabled": False,
    "remote.autoForwardPorts": False,
    "security.workspace.trust.startupPrompt": "never",
    "update.mode": "none",
    "window.commandCenter": False,
    "workbench.activityBar.location": "hidden",
    "workbench.colorTheme": "Dark Modern",
    # A panel takes the focus some time after a click. So locked, its group never gets the next file.
    "workbench.editor.autoLockGroups": {"mainThreadWebview-levelsmith.preview": True},
    "workbench.layoutControl.enabled": False,
    "workbench.reduceMotion": "on",
    "workbench.secondarySideBar.defaultVisibility": "hidden",
    "workbench.startupEditor": "none",
}


class CodeServer:
    def __init__(self, program, home, path):
        """`path` is the whole PATH that the extension sees."""
        # conda's launcher takes any Node on PATH, and splits its arguments at spaces.
        prefix = Path(program).resolve().parent.parent
        entry = prefix / "share/code-server/out/node/entry.js"
        self.home = home
        self._command = [
            *([prefix / "bin/node", entry] if entry.exists() else [program]),
            *("--config", home / "config.yaml"),
            *("--user-data-dir", home),
            *("--extensions-dir", home / "extensions"),
        ]
        # With VSCODE_CLI, it does not ask a login shell for another PATH.
        self._environment = {
            **os.environ,
            "PATH": os.pathsep.join(map(str, path)),
            "VSCODE_CLI": "1",
            "EXTENSIONS_GALLERY": "{}",
            "XDG_DATA_HOME": str(home),
        }
        (home / "User").mkdir(parents=True)
        (home / "config.yaml").write_text("bind-addr: 127.0.0.1:0\nauth: none\n")
        (home / "User/keybindings.json").write_text(
            json.dumps([{"key": "ctrl+alt+f9", "command": "saveAll"}])
        )
        self.configure({})

    def configure(self, settings):
        (self.home / "User/settings.json").write_text(json.dumps(SETTINGS | settings))

    def install(self, vsix):
        subprocess.run([*self._command, "--install-extension", vsix], env=self._environment, check=True)

    @contextmanager
    def running(self, *flags):
        """Gives its address."""
        log = self.home / "output.log"
        command = [*self._command, "--disable-telemetry", "--disable-update-check", "--disable-proxy", *flags]
        with log.open("w") as output:
            process = subprocess.Popen(
                command, env=self._environment, stdout=output, stderr=output, start_new_session=True
            )
        try:
            yield until(
                lambda: re.search(r"http://127\.0\.0\.1:\d+", log.read_text()), "code-server", LOADING / 1000
            )[0]
        finally:
            os.killpg(process.pid, signal.SIGKILL)
            process.wait()


class Workbench:
    def __init__(self, page, address, folder):
        self.page = page
        self.folder = folder
        self.complaints = []
        """What the preview threw, and whatever a content security policy refused."""
        expect.set_options(timeout=STEP)
        page.set_default_timeout(STEP)
        page.on("console", self._overhear)
        page.on("pageerror", self._overhear_error)
        page.goto(f"{address}/?{urlencode({'folder': folder})}", timeout=LOADING)
        expect(page.locator(".explorer-item").first).to_be_visible(timeout=LOADING)

        self.editor = page.locator(".editor-group-container .monaco-editor[data-uri]").first
        self.tab = page.locator(".editor-group-container .tab.active").first
        self.errors = self.editor.locator(".squiggly-error")
        self.position = page.locator("[id='status.editor.selection']")
        self.language = page.locator("[id='status.editor.mode']")
        self.toasts = page.locator(".notification-toast")
        self.preview = PreviewPage(page, self.webview(0))

    def webview(self, index):
        return self.page.locator("iframe.webview").nth(index).content_frame.frame_locator("#active-frame")

    def run(self, command):
        self._pick(f">{command}", command)

    def choose(self, label):
        self._rows(label).first.click()

    def open(self, name):
        """Opens a file in the first group, where it does not cover a panel."""
        path = self.folder / name
        self._pick(str(path), path.name)
        expect(self.tab).to_contain_text(path.name)
        if path.suffix.lower() not in (".png", ".xlsx"):
            expect(self.editor).to_have_attribute("data-uri", re.compile(re.escape(quote(path.name)) + "$"))
            # The palette hands the focus back to a panel, which may take it while the file is still loading.
            until(lambda: "focused" in self.editor.get_attribute("class").split() or self.tab.click(), name)

    def close(self):
        """Closes the first group's tab."""
        name = self.tab.get_attribute("data-resource-name")
        self.tab.click(button="middle")
        expect(self.page.locator(f".tab[data-resource-name='{name}']")).to_have_count(0)

    def reveal(self):
        """Shows the open file in the explorer, and waits until that has the focus."""
        self.tab.click()
        self.run("File: Reveal Active File in Explorer View")
        expect(
            self.page.locator(".explorer-folders-view .monaco-list:focus .focused.selected")
        ).to_be_visible()

    def choose_in_explorer(self, name, label):
        """Runs an item of a file's menu. The explorer closes that whenever it scrolls or is refreshed."""
        self.reveal()
        item = self.page.get_by_role("menuitem", name=label)

        def attempt():
            self.page.keyboard.press("Escape")
            self.page.locator(".explorer-item").get_by_text(name, exact=True).click(button="right")
            with suppress(PageTimeoutError):
                item.hover(timeout=10_000)
            return item.is_visible()

        until(attempt, label, LOADING / 1000)
        self.page.keyboard.press("Enter")

    def rename(self, name):
        """Renames the open file in the explorer."""
        self.focus_editor()
        self.reveal()
        self.page.keyboard.press("F2")
        field = self.page.locator(".explorer-folders-view input")
        field.fill(name)
        field.press("Enter")
        expect(self.tab).to_contain_text(name)
        self.run("View: Toggle Primary Side Bar Visibility")

    def open_preview(self):
        """By the button in the title bar."""
        self.page.locator(".editor-actions").get_by_label("Open Preview to the Side").click()

    def go_to(self, line, column=1):
        self.focus_editor()
        self._ask(f":{line}:{column}")
        self.page.keyboard.press("Enter")
        expect(self.position).to_have_text(f"Ln {line}, Col {column}")

    def replace_line(self, line, text):
        self.go_to(line)
        self.page.keyboard.press("Shift+End")
        self.page.keyboard.insert_text(text)

    def expect_line(self, line):
        """Waits for the cursor to be on a line, even while the editor lacks the focus."""
        expect(self.editor.locator(".active-line-number")).to_have_text(str(line))

    def expect_selected(self, text):
        """Waits for a selection that starts where a word does."""
        starts_there = """(editor, text) => {
            const box = editor.querySelector(".selected-text")?.getBoundingClientRect();
            const caret = box && document.caretPositionFromPoint(box.x + 1, box.y + box.height / 2);
            return caret?.offsetNode.textContent.startsWith(text, caret.offset);
        }"""
        until(lambda: self.editor.evaluate(starts_there, text), f"{text} to be selected")

    def unsaved_text(self, path):
        """Saves the file if it has changes, and gives its text."""
        if self.page.locator(".tab.dirty").count():
            self.page.keyboard.press("Control+Alt+F9")
            expect(self.page.locator(".tab.dirty")).to_have_count(0)
        return path.read_bytes().decode()

    def reload(self):
        """Waits until the preview is back."""
        self.run("File: Save All Files")
        expect(self.page.locator(".tab.dirty")).to_have_count(0)
        with self.page.expect_event("load", timeout=LOADING):
            self.run("Developer: Reload Window")
        expect(self.preview["title"]).to_have_text(re.compile("."), timeout=LOADING)

    def focus_editor(self):
        self.tab.click()
        expect(self.editor).to_have_class(re.compile(r"\bfocused\b"))

    def open_panel_by_light_bulb(self, title):
        """VS Code drops a menu's commands when new diagnostics come, and then the user must choose again."""
        panel = self.page.locator("iframe.webview")
        dropped = self.page.locator(".notification-toast").get_by_text("Actual command not found")
        for _ in range(5):
            self._use_light_bulb(title)
            until(lambda: panel.count() or dropped.count(), "the panel")
            if panel.count():
                return
            self.run("Notifications: Clear All Notifications")
            expect(dropped).to_have_count(0)
            self.go_to(8, 3)

    def _use_light_bulb(self, title):
        """On the first line, from further down. Until the bulb gets there, its actions are stale."""
        self.page.keyboard.press("Control+Home")
        bulb = self.editor.locator(".lightBulbWidget, .cgmr[class*=lightbulb]").locator("visible=true")
        third_line = self.editor.locator(".line-numbers").get_by_text("3", exact=True)
        tops = "bulbs => bulbs.map(bulb => bulb.getBoundingClientRect().top)"
        until(
            lambda: any(top < third_line.bounding_box()["y"] for top in bulb.evaluate_all(tops)),
            "the light bulb",
        )
        bulb.first.click()
        action = self.page.locator(".action-widget").get_by_text(title)
        action.hover(force=True)  # The menu takes no click until the pointer has moved.
        action.click()

    def save_as(self, path):
        """Answers a dialog, once it has made its own suggestion. Gives that."""
        field = self.page.locator(".quick-input-box input")
        expect(field).to_be_visible()
        expect(field).to_have_value(re.compile(r"\.\w+$"))
        expect(self.page.locator(".quick-input-progress.active")).to_have_count(0)
        suggestion = Path(field.input_value())
        field.fill(str(path))
        field.press("Enter")
        until(lambda: path.exists() and path.stat().st_size, path.name)
        return suggestion

    def toast(self, text):
        return self.toasts.filter(has_text=text)

    def tidy(self):
        self.page.keyboard.press("Escape")
        self.page.locator(".tab").first.click()
        self.run("File: Save All Files")
        expect(self.page.locator(".tab.dirty")).to_have_count(0)
        self.run("View: Close All Editor Groups")
        expect(self.page.locator("iframe.webview, .tab")).to_have_count(0)

    def _rows(self, label):
        name = self.page.locator(".label-name").get_by_text(label, exact=True)
        return self.page.locator(".quick-input-list .monaco-list-row:visible").filter(has=name)

    def _ask(self, text, timeout=None):
        self.page.keyboard.press("F1")
        self.page.locator(".quick-input-box input").fill(text, timeout=timeout)

    def _pick(self, text, label):
        """A webview takes the focus a moment after it is given, which closes a palette. Then ask again."""
        field = self.page.locator(".quick-input-box input:visible")

        def attempt():
            if field.evaluate_all("fields => fields[0]?.value") != text:
                with suppress(PageTimeoutError):
                    self._ask(text, timeout=10_000)
                return False
            # One step with no time limit, so that a slow click is never made twice.
            return self._rows(label).evaluate_all("rows => { rows[0]?.click(); return rows.length; }")

        until(attempt, label, LOADING / 1000)

    def _overhear(self, message):
        if "Content Security Policy" in message.text:
            self.complaints.append(message.text)

    def _overhear_error(self, error):
        if "/dist/page/" in (error.stack or ""):
            self.complaints.append(error.stack)
