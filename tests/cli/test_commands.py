"""Tests `generate`, `convert` and `rule`, and what all commands share."""

import json
import os
import re
import subprocess
from xml.etree import ElementTree

import pytest

from tests.support import EXAMPLES, PROGRAM, run

CASTLE = EXAMPLES / "pathery/castle.blockcode"


def test_the_json_of_a_level(folder):
    folder({"a.blockcode": "Walls 2\nMap\ns1 1 f1\nEndOfMap\nFill 1 Rock EndOfLine"})
    result = run("generate", "a.blockcode", "--seed", 7, "--output-format", "json")
    assert result.code == 0
    assert json.loads(result.out) == {
        "format": "blockcode",
        "kind": "grid",
        "name": "a",
        "seed": 7,
        "width": 3,
        "height": 1,
        "cells": [["s1", "r1", "f1"]],
        "playable": False,
        "problems": [{"rule": "unplayable", "message": "green cannot reach Finish from Start"}],
        "metrics": {"route_length": 0, "rocks": 1, "checkpoints": 0, "teleports": 0, "walls": 2},
        "details": {"walls": 2, "code": "3.1.2....:,s1.,r1.,f1."},
    }


def test_without_a_seed_it_picks_one_and_says_which():
    first = run("generate", CASTLE)
    assert run("generate", CASTLE, "--seed", re.search(r"--seed (\d+)", first.err)[1]).out == first.out


def test_count_gives_seeds_in_a_row(folder):
    lines = run("generate", CASTLE, "--seed", 5, "--count", 3, "--output-format", "json").out.splitlines()
    assert [json.loads(line)["seed"] for line in lines] == [5, 6, 7]
    home = folder({})
    run("generate", CASTLE, "--seed", 5, "--count", 2, "--output-format", "svg", "-o", "maps")
    assert sorted(path.name for path in (home / "maps").iterdir()) == ["castle-5.svg", "castle-6.svg"]


def test_a_name_stays_text_in_every_picture(folder):
    home = folder({"a.blockcode": 'Name "<b>&\x1b[2J[red]"\nMap\ns1 f1\nEndOfMap'})
    run("generate", "a.blockcode", "-o", "a.svg")
    assert ElementTree.parse(home / "a.svg").find("{*}title").text == "<b>&\\x1b[2J[red]"
    assert run("generate", "a.blockcode").out.startswith("<b>&\\x1b[2J[red]")


@pytest.mark.parametrize("command", ["generate", "route", "convert"])
def test_an_error_that_blocks_is_printed_even_if_it_is_ignored(folder, command):
    folder({"a.blockcode": "Map\ns1 Rok f1\nEndOfMap", "levelsmith.toml": 'check.ignore = ["unknown-tile"]'})
    result = run(command, "a.blockcode")
    assert (result.code, result.out) == (1, "")
    assert "error[unknown-tile]" in result.err


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["generate", CASTLE, "--seed", 10**9], "not in the range"),
        (["generate", CASTLE, "--seed", 10**9 - 1, "--count", 2], "past the last seed"),
        (["generate", CASTLE, "--level", "lvl01"], "the blockcode format does not support --level"),
        (["generate", CASTLE, "--format", "blokcode"], "did you mean blockcode?"),
        (["generate", CASTLE, "--count", 2, "--output-format", "svg"], "name a folder"),
        (["generate", CASTLE, "-o", "no/such/folder.txt"], "cannot write"),
        (["generate", CASTLE, "--config", "absent.toml"], "cannot read absent.toml"),
        (["generate", EXAMPLES], "it is a folder"),
        (["route", CASTLE, "--from", "0,0", "--to", "1,1"], "the blockcode format does not support"),
        (["route", CASTLE, "--from", "0,0"], "go together"),
        (["convert", CASTLE, "--to", "json"], "the blockcode format does not support --to json"),
        (["rule", "unplayble"], "did you mean unplayable?"),
    ],
)
def test_wrong_usage_exits_2_and_says_why(folder, arguments, cause):
    result = run(*arguments)
    assert (result.code, result.out) == (2, "")
    assert cause in result.err


@pytest.mark.parametrize("command", ["generate", "convert"])
def test_the_source_is_never_overwritten(folder, command):
    home = folder({"a.blockcode": CASTLE.read_bytes()})
    assert run(command, "a.blockcode", "-o", "./a.blockcode").code == 2
    assert (home / "a.blockcode").read_bytes() == CASTLE.read_bytes()


def test_convert_says_what_a_code_cannot_hold(folder):
    folder({"a.blockcode": "Map\ns1 . f1\nEndOfMap\nFill Empty Ice EndOfLine"})
    result = run("convert", "a.blockcode", "--to", "pathery")
    assert (result.code, result.out) == (1, "")
    assert "cannot say Empty" in result.err
    assert "LastPercent (y22)" in run("convert", CASTLE).err


def test_rule():
    assert re.search(r"^not-enough-blocks +warning +\w", run("rule").out, re.MULTILINE)
    assert "Wrong:\n    Map" in run("rule", "not-enough-blocks").out


def test_color_follows_the_terminal_and_no_color(monkeypatch):
    assert "\x1b[" not in run("generate", CASTLE).out
    monkeypatch.setenv("FORCE_COLOR", "1")
    colored = run("generate", CASTLE, "--seed", 1).out
    monkeypatch.setenv("NO_COLOR", "1")
    bare = run("generate", CASTLE, "--seed", 1).out
    assert colored != bare
    assert re.sub(r"\x1b\[[0-9;]*m", "", colored).split() == bare.split()


@pytest.mark.parametrize("encoding", ["ascii", "cp1252"])
def test_a_terminal_without_drawing_characters(encoding):
    environment = {**os.environ, "PYTHONIOENCODING": encoding}
    picture = subprocess.check_output([*PROGRAM, "generate", CASTLE, "--seed", "1"], env=environment)
    assert picture.splitlines()[1].startswith(b"+---")
    assert b"?" not in picture


def test_output_into_a_closed_pipe_ends_quietly():
    command = [*PROGRAM, "generate", CASTLE, "--seed", "0", "--count", "100000"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdout.readline()
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 0)
