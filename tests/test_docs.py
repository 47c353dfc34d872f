"""The manual's commands and examples run, and its links lead somewhere."""

import re
import shlex
import shutil
import tomllib
from pathlib import Path

import click
import pytest

import levelsmith
from levelsmith.cli.main import program
from levelsmith.config.settings import parse_config
from levelsmith.formats import table
from levelsmith.kit.interface import Unjudged
from levelsmith.text.source import Source
from tests.manual import PAGES, blocks, prose, run_command, run_session
from tests.rule_pages import current_pages, written_pages
from tests.support import EXAMPLES, ROOT

each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.relative_to(ROOT).as_posix())

SETUP_COMMANDS = {
    "make demo": ("tests/test_install.py", '"--no-print-directory", "demo"'),
    "make test": (".ci/run", "\nmake test"),
    "make vsix": ("tests/editors/test_vscode.py", '"make", "vsix"'),
    "code --install-extension dist/levelsmith.vsix": ("tests/editors/workbench.py", "--install-extension"),
    "pipx install .": ("tests/test_install.py", '"pipx install ."'),
    "uv tool install .": ("tests/test_install.py", '"uv tool install ."'),
}
"""An `sh` block holds only these, which need a whole checkout. Each has the file that runs it, and how."""

_CONTEXT = click.Context(program)
FLAGS = {
    name: {
        flag
        for option in program.get_command(_CONTEXT, name).get_params(_CONTEXT)
        for flag in (*option.opts, *option.secondary_opts)
        if flag.startswith("-")
    }
    for name in program.list_commands(_CONTEXT)
}


@pytest.mark.slow
@pytest.mark.parametrize(
    "page",
    [page for page in PAGES if any(label not in ("text", "") for label, _ in blocks(page))],
    ids=lambda page: page.name,
)
def test_what_a_page_shows_works(folder, monkeypatch, page):
    """A block whose label ends in a file's name is saved under that name, for the commands after it."""
    monkeypatch.setenv("no_proxy", "*")
    shutil.copytree(EXAMPLES, folder({}) / "examples")
    for label, text in blocks(page):
        language, _, name = label.partition(" ")
        if "." in name:
            folder({name: text})
        elif label == "console":
            run_session(text)
        elif label == "yaml":
            for command in re.findall(r"(?m)^ *- (levelsmith .*)", text):
                assert run_command(command).code == 0, command
        elif label == "python":
            exec(text, {})
        elif label == "toml":
            assert parse_config(Path("levelsmith.toml"), Source("levelsmith.toml", text))
        elif language in table.format_names():
            assert [
                each for each in levelsmith.parse(text, language).check() if each.severity != "info"
            ] == []


@pytest.mark.parametrize(
    "session",
    [
        "$ levelsmith check absent.blockcode\n",
        "$ levelsmith rule unplayable  # exits 1\n",
        "$ levelsmith --version\nlevelsmith 0\n",
        "$ levelsmith check absent.blockcode | cat\n",
        "$ levelsmith preview absent\n",
        "$ printf 'a\\nb\\n'\nb\na\n",
    ],
)
def test_a_session_that_is_untrue_fails(folder, session):
    folder({})
    with pytest.raises(AssertionError):
        run_session(session)


@each_page
def test_no_command_stands_where_nothing_runs_it(page):
    for label, text in blocks(page):
        if label in ("sh", "bash", "shell"):
            assert {shlex.join(shlex.split(line, comments=True)) for line in text.splitlines()} <= {
                *SETUP_COMMANDS,
                "",
            }
        elif label != "console":
            assert not re.search(rf"(?m)^(\$ |levelsmith ({'|'.join(FLAGS)})\b)", text)


def test_each_setup_command_is_run_somewhere():
    assert [file for file, call in SETUP_COMMANDS.values() if call not in (ROOT / file).read_text()] == []


@each_page
def test_a_command_in_a_sentence_has_the_flags_that_it_is_given(page):
    for span in re.findall(r"`([^`\n]+)`", prose(page)):
        command, *words = span.removeprefix("levelsmith ").split() or [""]
        if span.startswith("levelsmith ") and re.fullmatch("[a-z]+", command):
            assert command in FLAGS, span
        if command in FLAGS:
            assert {word for word in words if re.fullmatch("--?[a-z-]+", word)} <= FLAGS[command], span


def command_and_flags(line):
    command, *words = line.removeprefix("levelsmith ").split() or [""]
    return command, {
        word for word in words if re.fullmatch("--?[a-z-]+", word) and word in FLAGS.get(command, ())
    }


def commands_that_are_run():
    sessions = "".join(text for page in PAGES for label, text in blocks(page) if label == "console")
    lines = re.findall(r"(?m)^\$ (levelsmith .*)", sessions.replace("\\\n", ""))
    return [("server", set()), *map(command_and_flags, lines)]  # An editor's test runs the server.


def test_a_command_in_a_sentence_is_run_with_those_flags_in_some_block():
    run = commands_that_are_run()

    def is_run(span):
        command, flags = command_and_flags(span)
        return command not in FLAGS or any(command == other and flags <= given for other, given in run)

    spans = [(page.name, span) for page in PAGES for span in re.findall(r"`([^`\n]+)`", prose(page))]
    assert [(name, span) for name, span in spans if not is_run(span)] == []


def test_helix_is_given_every_ending_of_a_text_format():
    settings = tomllib.loads(dict(blocks(ROOT / "docs/editors.md"))["toml helix"])
    [language] = settings["language"]
    [server] = (settings["language-server"][name] for name in language["language-servers"])
    assert [server["command"], *server["args"]] == ["levelsmith", "server"]
    endings = [suffix for entry in table.FORMATS for suffix in entry.suffixes if not suffix.endswith(".xlsx")]
    # Helix takes a plain string for what follows the last dot.
    wanted = [{"glob": f"*{each}"} if each.count(".") > 1 else each[1:] for each in endings]
    assert sorted(language["file-types"], key=str) == sorted(wanted, key=str)


def test_the_page_of_commands_has_every_ending():
    text = prose(ROOT / "docs/commands.md")
    assert [
        suffix for entry in table.FORMATS for suffix in entry.suffixes if f"`*{suffix}`" not in text
    ] == []


def test_the_page_of_commands_has_every_reason_not_to_judge():
    assert [reason for reason in Unjudged if f"| {reason} |" not in prose(ROOT / "docs/commands.md")] == []


def test_every_flag_is_on_the_page_of_commands():
    words = set(
        re.findall(
            r"(?<![\w-])--?[A-Za-z-]+", prose(ROOT / "docs/commands.md") + prose(ROOT / "docs/editors.md")
        )
    )
    assert set().union(*FLAGS.values()) - words == set()


@each_page
def test_links_lead_somewhere(page):
    for target, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose(page)):
        path = page.parent / target if target else page
        assert path.exists(), target
        if anchor and f'<a id="{anchor}">' not in prose(path):
            headings = re.findall(r"(?m)^#+ (.*)", prose(path))
            assert anchor in [
                re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings
            ]


def test_the_pages_of_rules_are_current():
    assert written_pages() == current_pages(), "run `make docs`"


def test_the_readme_lists_every_page():
    readme = prose(ROOT / "README.md")
    listed = [page for page in PAGES[1:] if page.parent.name != "rules"]  # Those have an index of their own.
    assert [page for page in listed if f"({page.relative_to(ROOT).as_posix()})" not in readme] == []


def test_the_python_page_names_all_that_is_public():
    text = prose(ROOT / "docs/python.md")
    assert [name for name in levelsmith.__all__ if f"`{name}" not in text] == []
