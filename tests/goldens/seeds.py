"""Describes each seed of the caves, mazes and rooms in `generators/`, through the public API alone.

`python -m tests.goldens.seeds` prints the record of the installed Levelsmith. `version2.json` is that of
release 0.2.0, and is never written again.
"""

import json
import sys
from pathlib import Path

import levelsmith
from tests.goldens.record import digest

GENERATORS = Path(__file__).parent / "generators"
SEEDS = [*range(39), 999_999_999]


def _describe(level):
    made = {"cells": digest(level.cells)}
    if "rooms" in level.details:
        details = level.details
        made["rooms"] = digest(details["rooms"])
        made |= {key: details[key] for key in ("entrance", "exit", "restarts", "removed")}
    return {"made": made, "playable": level.playable}


def describe(name):
    """Returns, by seed, what was made and whether it can be won."""
    file = levelsmith.load(GENERATORS / name)
    return {str(seed): _describe(file.generate(seed)) for seed in SEEDS}


def _entry(path):
    name = path.relative_to(GENERATORS).as_posix()
    lines = ",\n".join(f'  "{seed}": {json.dumps(level)}' for seed, level in describe(name).items())
    return f' "{name}": {{\n{lines}\n }}'


if __name__ == "__main__":
    paths = sorted(path for path in GENERATORS.glob("*/*") if path.suffix != ".toml")
    sys.stdout.write("{\n" + ",\n".join(map(_entry, paths)) + "\n}\n")
