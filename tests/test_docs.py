"""The manual's commands and examples run, and its links lead somewhere."""

import re
import shlex
import shutil
from pathlib import Path

import pytest

import levelsmith
from levelsmith.formats import table
from levelsmith.project.config import parse_config
from levelsmith.project.manual import rules_markdown
from levelsmith.text.source import Source
from tests.support import EXAMPLES, ROOT, run

PAGES = [ROOT / "README.md", ROOT / "CONTRIBUTING.md", *sorted((ROOT / "docs").rglob("*.md"))]
each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.relative_to(ROOT).as_posix())


def blocks(page):
    """Each fenced block's label and content."""
    return re.findall(r"(?ms)^```([^\n`]*)\n(.*?)^```$", page.read_text(encoding="utf-8"))


def prose(page):
    return re.sub(r"(?ms)^```.*?^```$", "", page.read_text(encoding="utf-8"))


def run_session(session):
    """A command must succeed, unless the lines under it show an error. What they show must be printed."""
    for command, shown in re.findall(r"(?m)^\$ (.*)\n((?:(?!\$ ).*\n)*)", session):
        program, *arguments = shlex.split(command, comments=True)
        if program == "levelsmith" and "--watch" not in arguments:
            result = run(*arguments)
            assert result.code == (1 if "error[" in shown else 0), f"{command}\n{result.err}"
            printed = [line.rstrip() for line in (result.out + result.err).splitlines()]
            assert [line for line in shown.splitlines() if line not in (*printed, "", "...")] == [], command


@pytest.mark.parametrize(
    "page",
    [page for page in PAGES if any(label not in ("text", "") for label, _ in blocks(page))],
    ids=lambda page: page.name,
)
def test_what_a_page_shows_works(folder, page):
    """A block whose label ends in a file's name is saved under that name, for the commands after it."""
    shutil.copytree(EXAMPLES, folder({}) / "examples")
    for label, text in blocks(page):
        language, _, name = label.partition(" ")
        if "." in name:
            folder({name: text})
        elif label == "console":
            run_session(text)
        elif label == "python":
            exec(text, {})
        elif label == "toml":
            assert parse_config(Path("levelsmith.toml"), Source("levelsmith.toml", text))
        elif language in table.format_names():
            assert [
                each for each in levelsmith.parse(text, language).check() if each.severity != "info"
            ] == []


@each_page
def test_links_lead_somewhere(page):
    for target, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose(page)):
        path = page.parent / target if target else page
        assert path.exists(), target
        if anchor:
            headings = re.findall(r"(?m)^#+ (.*)", prose(path))
            assert anchor in [
                re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings
            ]


def test_the_rules_page_is_current():
    assert (ROOT / "docs/rules.md").read_text(encoding="utf-8") == rules_markdown(), "run `make docs`"


def test_the_readme_lists_every_page():
    readme = prose(ROOT / "README.md")
    assert [page for page in PAGES[1:] if f"({page.relative_to(ROOT).as_posix()})" not in readme] == []


def test_the_python_page_names_all_that_is_public():
    text = prose(ROOT / "docs/python.md")
    assert [name for name in levelsmith.__all__ if f"`{name}" not in text] == []
