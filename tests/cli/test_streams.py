"""Closed, full and redirected streams, and names that a CI service would take for commands."""

import json
import os
import re
import shutil
import subprocess

import pytest

from tests.cli.test_check import CLOSED, GOOD, TYPO, UNCLOSED
from tests.support import PROGRAM, needs, run

BLOCKED = "Map\ns1 r1 f1\nEndOfMap\n"


def in_shell(arguments, redirection, **more):
    command = ["sh", "-c", f'exec "$@" {redirection}', "sh", *PROGRAM, *arguments.split()]
    return subprocess.run(command, timeout=60, check=False, **more)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("arguments", "code"),
    [
        ("check", 1),
        ("check good.blockcode --output-format json", 0),
        ("check absent.blockcode", 2),
        ("fmt --check", 1),
        ("route walled.blockcode", 1),
        ("generate typo.blockcode", 1),
        ("generate good.blockcode -o /dev/stdout", 0),
        ("--help", 0),
    ],
)
def test_a_closed_pipe_keeps_the_verdict(folder, arguments, code):
    folder({"good.blockcode": GOOD, "typo.blockcode": TYPO, "walled.blockcode": BLOCKED})
    reader, writer = os.pipe()
    os.close(reader)
    result = in_shell(arguments, "2>&1", stdout=writer)
    os.close(writer)
    assert result.returncode == code


def test_closed_streams_keep_the_verdict_and_the_fixes(folder):
    home = folder({"a.blockcode": TYPO, "b.blockcode": UNCLOSED})
    assert in_shell("check --fix", "<&- >&- 2>&-").returncode == 1
    assert (home / "b.blockcode").read_bytes() == CLOSED.encode()


@pytest.mark.parametrize(
    ("arguments", "redirection", "cause"),
    [
        ("check - --format blockcode", "<&-", "cannot read standard input: it is closed"),
        ("fmt - --format blockcode", "0>/dev/null", "cannot read standard input: bad file descriptor"),
        ("rule", ">/dev/full", "No space left on device"),
    ],
)
def test_a_stream_that_cannot_be_used_is_named(arguments, redirection, cause):
    result = in_shell(arguments, redirection, capture_output=True, text=True)
    assert result.returncode == 2
    assert result.stderr.endswith(f"{cause}\n")


def test_an_encoding_that_was_asked_for_loses_no_name(folder):
    folder({"\u57ce.blockcode": TYPO})
    result = in_shell("check", "", capture_output=True, env={**os.environ, "PYTHONIOENCODING": "cp1252"})
    assert rb"\u57ce.blockcode:4:8" in result.stdout


@pytest.mark.parametrize("color", ["", "1"])
@pytest.mark.parametrize("name", ["::error::a", " ::add-mask::a", "a ##[error]b", "##vso[task.complete]"])
@pytest.mark.parametrize(
    "arguments",
    [
        *(f"check --output-format {form}" for form in ("full", "concise", "json", "sarif")),
        *(f"generate FILE --output-format {form}" for form in ("text", "json", "svg", "html", "tmj")),
        *(f"analyze FILE --seeds 1 --output-format {form}" for form in ("text", "json")),
        "fmt --check",
        "fmt --diff",
        "route FILE FILE",
    ],
)
def test_a_name_is_never_a_command_of_the_log(folder, monkeypatch, arguments, name, color):
    monkeypatch.setenv("FORCE_COLOR", color)
    folder({f"{name}.blockcode": BLOCKED})
    result = run(*(f"{name}.blockcode" if word == "FILE" else word for word in arguments.split()))
    log = re.sub(r"\x1b\[[0-9;]*m", "", result.out + result.err)
    assert re.search("error|add-mask|task.complete", log)
    assert not re.search(r"(?m)^\s*::|##(vso)?\[", log)


def test_json_and_diffs_keep_such_a_name(folder, monkeypatch):
    name, comment = "##[error]a.blockcode", "// ##[error]\n"
    home = folder({name: UNCLOSED + comment})
    assert json.loads(run("check", "--output-format", "json").out)[0]["file"] == name
    monkeypatch.setenv("GITHUB_ACTIONS", "true")
    diff = run("check", "--diff").out
    assert re.fullmatch(r"(?s)::stop-commands::(\w+)\n.*\n::\1::\n", diff)
    subprocess.run([needs(shutil.which("git"), "git"), "apply", "-p0"], input=diff.encode(), check=True)
    assert (home / name).read_bytes() == (CLOSED + comment).encode()
