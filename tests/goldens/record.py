"""Describes what a release makes of some fixed files, through its public faces alone.

`python -m tests.goldens.record` prints the record of the installed Levelsmith. `version1.json` is that
of release 668fb08, and is never written again: a new format version gets a record of its own.
"""

import json
import re
import shutil
import subprocess
import sys
from hashlib import sha256
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import levelsmith

FILES = Path(__file__).parent / "files"
SEEDS = [*range(25), 999_999_999]
COMMANDS = ("check", "generate", "route", "analyze", "convert", "fmt", "rule", "init", "server")

_TILES = """
"." = { name = "air" }
"#" = { kind = "solid" }
"=" = { kind = "platform" }
"H" = { kind = "ladder" }
"^" = { kind = "hazard" }
"@" = { kind = "start" }
">" = { kind = "exit" }
"$" = { kind = "item" }
"?" = { kind = "solid", chance = 0.4 }
"""
_GAMES = {
    "walker": 'movement = "walk"',
    "jumper": 'movement = "platformer"',
    "leaper": 'movement = "platformer"\njump = [4, 8]',
    "runner": 'movement = "platformer"\npits = true\ngoal = "right-edge"',
}
_COMMANDS = (
    "ReplacePoint 1 Rock Ice",
    "ReplacePoint Empty Rock Rock Rock Percent 60",
    "ReplacePoint 2 NextWaypoint OR ReplacePoint 2 Rock OR ReplacePoint 1 Ice",
    "SurroundPoint Rock Unbuildable Percent 30",
    "ReplacePoint Empty NextWaypoint LastPercent",
    "ReplacePoint Empty TeleportIn1 TeleportOut1 NotLastPercent",
)


def _pick(random, choices):
    return choices[int(random.random() * len(choices))]


def _rows(random, tiles, width, height):
    return [[_pick(random, tiles) for _ in range(width)] for _ in range(height)]


def write_files(folder):
    """Lays out the fixed files, and some that seeded dice write. Returns the levels among them."""
    shutil.copytree(FILES, folder, dirs_exist_ok=True)
    random = Random(1)
    for name, keys in _GAMES.items():
        (folder / name).mkdir()
        table = f'[formats.g]\nkind = "grid"\nfiles = ["*.txt"]\n{keys}\n[formats.g.tiles]{_TILES}'
        (folder / name / "levelsmith.toml").write_text(table)
        for number in range(4):
            rows = _rows(random, "." * 22 + "####??=H^$", 14, 9)
            rows[1][1], rows[7][12] = "@>"
            (folder / name / f"{number}.txt").write_text("\n".join(map("".join, rows)))
    for movement in ("walk", "platformer"):
        (folder / movement).mkdir()
        (folder / movement / "levelsmith.toml").write_text(f'[rooms]\nsize = [6, 5]\nmovement = "{movement}"')
        text = "/*\nL = ladder\n2 = wall, 50%\n^ = spikes\nM = mummy (ground enemy)\n*/\n"
        for heading in ("Random", "Sides", "Drop", "Landing"):
            rooms = ("\n".join(map("".join, _rows(random, "0" * 14 + "111122L^M", 6, 5))) for _ in range(3))
            text += f"//{heading}\n" + "\n\n".join(rooms) + "\n"
        (folder / movement / "random.rooms").write_text(text)
    for number in range(4):
        rows = _rows(random, [*"......112", "r1"], 9, 6)
        rows[0][0], rows[5][8] = "s1", "f1"
        lines = ["Map", *map(" ".join, rows), "EndOfMap", f"{_COMMANDS[1]} EndOfLine"]
        lines += (f"{_pick(random, _COMMANDS)} EndOfLine" for _ in range(6))
        (folder / f"{number}.blockcode").write_text("\n".join(lines))
    paths = sorted(path for path in folder.rglob("*.*") if path.suffix not in (".toml", ".png"))
    return [path for path in paths if not path.name.startswith(("npcs", "colours"))]


def digest(value):
    return sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()[:12]


def _routes(level):
    random, answers = Random(2), []
    for _ in range(12):
        start, goal = [(_pick(random, range(level.width)), _pick(random, range(level.height))) for _ in "ab"]
        try:
            route = level.route(start=start, goal=goal)
        except levelsmith.LevelsmithError:
            return None
        answers.append((route.reachable, route.length, route.points))
    return answers


def describe(path, keys=None, new_rules=()):
    """A later release may add metrics, details and rules, so it names the `keys` and the `new_rules`."""
    file = levelsmith.load(path)
    levels = [file.generate(seed) for seed in SEEDS]
    keys = keys or {part: sorted(getattr(levels[0], part)) for part in ("metrics", "details")}
    rules = [[each.rule for each in level.problems if each.rule not in new_rules] for level in levels]
    return {
        "keys": keys,
        "cells": digest([(level.name, level.width, level.height, level.cells) for level in levels]),
        "verdicts": digest([(level.playable, own) for level, own in zip(levels, rules, strict=True)]),
        **{
            part: digest([[getattr(each, part)[key] for key in keys[part]] for each in levels])
            for part in keys
        },
        "routes": digest(_routes(levels[0])),
    }


def _output(*arguments):
    command = [sys.executable, "-m", "levelsmith", *map(str, arguments)]
    return subprocess.run(command, capture_output=True, encoding="utf-8", check=False).stdout


def _keys(value, at):
    if isinstance(value, list):
        return {key for each in value for key in _keys(each, at)}
    items = value.items() if isinstance(value, dict) else ()
    return {key for name, each in items for key in (f"{at}.{name}", *_keys(each, f"{at}.{name}"))}


def public_names():
    """Returns all that a script may name: Python's names, commands, flags, rules and JSON keys."""
    names = set()
    for name in levelsmith.__all__:
        kind = getattr(levelsmith, name)
        members = [*vars(kind), *getattr(kind, "__dataclass_fields__", ())]
        names |= {name, *(f"{name}.{member}" for member in members if not member.startswith("_"))}
    for command in COMMANDS:
        names |= {
            f"{command} {flag}" for flag in re.findall(r"(?<!\S)--?[a-z][a-z-]*", _output(command, "--help"))
        }
    names |= set(re.findall(r"(?m)^## ([a-z-]+)$", _output("rule", "--output-format", "markdown")))
    castle = FILES / "pathery" / "castle.blockcode"
    for command, *arguments in (
        ("check", FILES / "spelunky2" / "generic.lvl", "--format", "pacman"),
        ("generate", castle, "--seed", 1),
        ("route", castle, "--seed", 1),
        ("analyze", FILES / "grid" / "levels" / "cave-in.txt", "--seeds", 200),
    ):
        names |= _keys(json.loads(_output(command, *arguments, "--output-format", "json")), command)
    return sorted(names)


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        paths = write_files(Path(scratch))
        record = {path.relative_to(scratch).as_posix(): describe(path) for path in paths}
    lines = ",\n".join(f" {json.dumps(name)}: {json.dumps(each)}" for name, each in record.items())
    sys.stdout.write(f'{{"levels": {{\n{lines}\n}},\n"names": {json.dumps(public_names(), indent=1)}}}\n')
