"""The tests use the product as a user does: text in, printed findings and levels out."""

import io
import os
import sys
import time
from contextlib import redirect_stderr, redirect_stdout
from dataclasses import dataclass
from pathlib import Path
from textwrap import dedent

import pytest

import levelsmith
from levelsmith.cli.main import main
from levelsmith.cli.snippet import snippet
from levelsmith.formats import table
from levelsmith.project.workspace import Workspace
from levelsmith.render.styled import plain
from levelsmith.tasks import linter
from levelsmith.text.edits import apply_edits
from levelsmith.text.source import Source

ROOT = Path(__file__).parent.parent
EXAMPLES = ROOT / "examples"
PROGRAM = [sys.executable, "-m", "levelsmith"]
CURSOR = "$0"
PATIENCE = int(os.environ.get("LEVELSMITH_PATIENCE", 60))
"""In seconds. Only a failure waits this long."""


def shared(name):
    """Returns a path among the public test files beside the checkout, which the test `needs`."""
    path = ROOT.parent / "shared" / name
    return needs(path if path.exists() else None, f"../shared/{name}")


def needs(program, what):
    """Skips a test whose program or file is absent, except in CI, where that is a failure."""
    if program is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{what} is absent")
    return program


def until(condition, what, patience=PATIENCE):
    """Waits for something that sends no event, and returns it."""
    deadline = time.monotonic() + patience
    while not (result := condition()):
        assert time.monotonic() < deadline, f"gave up waiting for {what}"
        time.sleep(0.05)
    return result


def example_files():
    workspace = Workspace()
    return [path for path in sorted(EXAMPLES.rglob("*")) if path.is_file() and workspace.holds_level(path)]


def clean(text):
    return dedent(text).removeprefix("\n")


def loaded(text, format):
    """Loads a text as the file `level.SUFFIX`, with no neighbours."""
    entry = table.named(format)
    return Workspace().load(Source("level" + entry.suffixes[0], text), None, entry)


def rules(text, format):
    """Returns the names of the rules that a text breaks, in order of position."""
    return [finding.rule for finding in levelsmith.parse(clean(text), format).check()]


def report(text, format, ignore=()):
    """Returns what `levelsmith check` prints for a text."""
    file = loaded(clean(text), format)
    found = linter.check(file, linter.Selection(ignore=ignore))
    return plain(line for violation in found for line in snippet(file, violation))


def mended(text, format, rule):
    """Returns the text after the quick fix of the first finding of a rule."""
    text = clean(text)
    found = next(each for each in linter.check(loaded(text, format)) if each.rule.name == rule)
    return apply_edits(text, found.finding.fix.edits)


def at_cursor(text, format):
    """Returns the editor of a text that has `$0` in it, and the offset of that mark."""
    text = clean(text)
    return loaded(text.replace(CURSOR, ""), format).document.editor, text.index(CURSOR)


@dataclass
class Result:
    code: int
    out: str
    err: str


def run(*arguments):
    """Runs the command line in this process."""
    out, err = (io.TextIOWrapper(io.BytesIO(), encoding="utf-8", newline="") for _ in range(2))
    with redirect_stdout(out), redirect_stderr(err), pytest.raises(SystemExit) as stop:
        main([str(argument) for argument in arguments])
    out.flush()
    err.flush()
    return Result(stop.value.code, *(each.buffer.getvalue().decode(errors="replace") for each in (out, err)))


def screenshot_path(name, tmp_path):
    """Returns a path in the folder that `make screenshot` names, or else among the test's files."""
    return ROOT / os.environ.get("LEVELSMITH_SCREENSHOT", tmp_path) / name
