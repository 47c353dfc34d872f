"""Reads the manual's pages, and runs the commands in them as a reader would."""

import os
import re
import shlex
import signal
import subprocess
import sys
from pathlib import Path
from threading import Timer

from tests.support import PROGRAM, ROOT, Result, run
from tests.weaver.stand_in import serving_sheets

PAGES = [ROOT / "README.md", ROOT / "CONTRIBUTING.md", *sorted((ROOT / "docs").rglob("*.md"))]
_FENCED = r"(?ms)^( *)```([^\n`]*)\n(.*?)^\1```$"
_SHEET = "https://docs.google.com/spreadsheets/d/ID"
_READY = "Ctrl-C"
"""A command that runs until it is stopped says this once it has done its first work."""


def blocks(page):
    """Returns each fenced block's label and content."""
    found = re.findall(_FENCED, page.read_text(encoding="utf-8"))
    return [(label, re.sub(f"(?m)^{indent}", "", text)) for indent, label, text in found]


def prose(page):
    return re.sub(_FENCED, "", page.read_text(encoding="utf-8"))


def run_session(session):
    """Runs a `console` block. What it shows under a command must be printed, in that order.

    A command must exit 0, or 1 if an error is shown under it, or as a comment such as `# exits 2` says.
    """
    assert session.startswith("$ "), "a console block starts with `$ `"
    for command, shown in re.findall(r"(?m)^\$ (.*)\n((?:(?!\$ ).*\n)*)", session.replace("\\\n", "")):
        result = run_command(command)
        stated = re.search(r"#.*\bexits (\d)", command)
        expected = int(stated[1] if stated else "error[" in shown)
        assert result.code == expected, f"{command}\n{result.out}{result.err}"
        streams = [(line.rstrip() for line in text.splitlines()) for text in (result.out, result.err)]
        for line in shown.splitlines():
            assert _is_next(line.rstrip(), streams), f"{command}\nlacks: {line}\n{result.out}{result.err}"


def run_command(command):
    if _SHEET in command:
        with serving_sheets() as server:
            return run_command(command.replace(_SHEET, f"{server.origin}/spreadsheets/d/good"))
    assert not re.search(r"https?://(?!127\.0\.0\.1:)", command), f"the one link that can be run is {_SHEET}"
    program, *arguments = shlex.split(command, comments=True)
    if program == "cd":
        os.chdir(*arguments)
        return Result(0, "", "")
    if program != "levelsmith" or re.search(r"[|<>*&]", re.sub(r"\"[^\"]*\"|'[^']*'|#.*", "", command)):
        return _in_a_shell(command)
    if arguments[0] == "preview" or "--watch" in arguments:
        return _until_ready(arguments)
    return run(*arguments)


def _is_next(line, streams):
    """Passes over each stream's lines up to this one, in which `...` stands for any text."""
    if line.strip() in ("", "..."):
        return True
    pattern = re.compile(".*".join(map(re.escape, line.split("..."))))
    for number, stream in enumerate(streams):
        rest = list(stream)
        found = next((index + 1 for index, each in enumerate(rest) if pattern.fullmatch(each)), 0)
        streams[number] = rest[found:]
        if found:
            return True
    return False


def _in_a_shell(command):
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    result = subprocess.run(
        ["bash", "-o", "pipefail", "-c", command],
        env={**os.environ, "PATH": path},
        stdin=subprocess.DEVNULL,
        capture_output=True,
        encoding="utf-8",
        timeout=120,
        check=False,
    )
    return Result(result.returncode, result.stdout, result.stderr)


def _until_ready(arguments):
    """Starts a command that runs until it is stopped, and presses Ctrl-C once it is ready."""
    with subprocess.Popen(
        [*PROGRAM, *arguments],
        env={**os.environ, "BROWSER": "true"},
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
    ) as process:
        (watchdog := Timer(120, process.kill)).start()
        printed = ""
        while _READY not in printed and (line := process.stdout.readline()):
            printed += line
        process.send_signal(signal.SIGINT)
        process.communicate()
        watchdog.cancel()
    is_sound = _READY in printed and not re.search("(?m)^error", printed) and process.returncode in (0, 130)
    return Result(0 if is_sound else 1, printed, "")
