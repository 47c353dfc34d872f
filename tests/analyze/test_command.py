import json
import os
import select
import signal
import subprocess
import sys
import time

import pytest

from tests.analyze.generators import PLANTED, corridor
from tests.support import PROGRAM, run

posix = pytest.mark.skipif(sys.platform == "win32", reason="needs signals and a pseudo-terminal")


@pytest.fixture(autouse=True)
def here(folder):
    return folder({"a.blockcode": PLANTED})


def test_the_text(snapshot):
    assert run("analyze", "a.blockcode", "--seeds", 400).out == snapshot


@pytest.mark.slow
def test_the_whole_report_is_the_same_with_any_number_of_workers(folder):
    """The workers can read this file only if they are told its format."""
    folder({"a.dat": PLANTED})
    arguments = [
        "a.dat",
        "--format",
        "blockcode",
        "--seeds",
        1100,
        "--first-seed",
        3,
        "--output-format",
        "html",
    ]
    alone, together = (run("analyze", *arguments, "--jobs", jobs) for jobs in (1, 3))
    assert (alone.code, together.code) == (0, 0)
    assert alone.out.splitlines() == together.out.splitlines()
    assert "levelsmith generate a.dat --format blockcode" in alone.out


@pytest.mark.parametrize(("least", "code"), [(0, 0), (0.6, 0), (0.9, 1), (1, 1)])
def test_min_playable_sets_the_exit_code(here, least, code):
    result = run("analyze", "a.blockcode", "--seeds", 200, "--min-playable", least, "-o", "out.json")
    assert (result.code, "--min-playable asks for" in result.err) == (code, bool(code))
    assert json.loads((here / "out.json").read_text())["seeds"] == 200


def test_exactly_the_least_share_is_enough():
    share = json.loads(run("analyze", "a.blockcode", "--seeds", 100, "--output-format", "json").out)[
        "playable"
    ]
    assert run("analyze", "a.blockcode", "--seeds", 100, "--min-playable", share).code == 0


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["--min-playable", 99], "a share from 0 to 1"),
        (["--min-playable", "nan"], "a share from 0 to 1"),
        (["--seeds", 0], "--seeds"),
        (["--jobs", 0], "--jobs"),
        (["--first-seed", 999_999_999, "--seeds", 2], "between 0 and 999,999,999"),
        (["--level", "one"], "the blockcode format does not support --level"),
        (["--seeds", 10**9, "-o", "a.blockcode"], "the file that is being read"),
        (["--seeds", 10**9, "-o", "nowhere/out.html"], "there is no folder nowhere"),
        (["--seeds", 10**9, "-o", "."], "a folder"),
    ],
)
def test_wrong_usage_is_refused_before_the_work(arguments, words):
    result = run("analyze", "a.blockcode", *arguments)
    assert (result.code, result.out) == (2, "")
    assert words in result.err


def test_an_error_that_blocks_is_shown(folder):
    folder({"a.blockcode": corridor("ReplacePoint 1 Rokc")})
    result = run("analyze", "a.blockcode")
    assert (result.code, result.out) == (1, "")
    assert "Rokc" in result.err


@pytest.mark.slow
@posix
@pytest.mark.parametrize(
    ("arguments", "code"),
    [
        (["analyze", "--seeds", "50"], 0),
        (["analyze", "--seeds", "50", "--min-playable", "1"], 1),
        (["generate", "--seed", "0", "--count", "1000000", "--output-format", "html"], 0),
        (["generate", "--seed", "0", "--watch"], 0),
    ],
)
def test_output_into_a_closed_pipe_ends_quietly_and_keeps_the_verdict(arguments, code):
    reader, writer = os.pipe()
    os.close(reader)
    command = [*PROGRAM, *arguments, "a.blockcode"]
    result = subprocess.run(
        command, stdout=writer, stderr=subprocess.PIPE, text=True, timeout=60, check=False
    )
    os.close(writer)
    assert result.returncode == code
    assert [line for line in result.stderr.splitlines() if "--min-playable" not in line] == []


def read_until(terminal, is_enough):
    """Returns what is shown until it is enough, or until every process that has the terminal has ended."""
    shown, deadline = b"", time.monotonic() + 120
    while not is_enough(shown):
        assert time.monotonic() < deadline, "a process goes on writing"
        assert select.select([terminal], [], [], 60)[0], "nothing is written, and a process is left"
        try:
            piece = os.read(terminal, 4096)
        except OSError:
            break
        if not piece:
            break
        shown += piece
    return shown


@pytest.mark.slow
@posix
@pytest.mark.parametrize(
    ("bar", "stop", "code"),
    [(b"0 of", "interrupt", 130), (b",000 of", "interrupt", 130), (b",000 of", "kill", -9)],
    ids=["ctrl-c as it starts", "ctrl-c", "killed"],
)
def test_a_terminal_shows_progress_and_no_worker_outlives_a_stop(here, bar, stop, code):
    terminal, inside = os.openpty()
    command = [*PROGRAM, "analyze", "a.blockcode", "--seeds", "900000000", "--jobs", "2", "-o", "out.html"]
    environment = {**os.environ, "TERM": "xterm", "COLUMNS": "100"}
    with subprocess.Popen(command, stderr=inside, env=environment, start_new_session=True) as process:
        try:
            os.close(inside)
            assert b"900,000,000 seeds" in read_until(
                terminal, lambda shown: bar in shown and b"seeds" in shown
            )
            if stop == "kill":
                process.kill()
            else:
                os.killpg(process.pid, signal.SIGINT)
            assert b"Traceback" not in read_until(terminal, lambda shown: False)
            # CPython ends by SIGINT if that came inside an `exec`, as in an import. A shell says 130 too.
            assert process.wait(60) in (code, 128 - code)
        finally:
            process.kill()
            os.close(terminal)
    assert [path.name for path in here.iterdir()] == ["a.blockcode"]
