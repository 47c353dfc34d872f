"""Finds the numbers of a jump in a Godot player script."""

import re
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from levelsmith.errors import FileError
from levelsmith.files import disk
from levelsmith.tasks.starter.scanner import files_in

_BODY = re.compile(r"^extends\s+(CharacterBody2D|KinematicBody2D)\b", re.MULTILINE)
_NUMBER = re.compile(
    r"^(?:@?export\S*\s+)?(?:const|var)\s+(\w+)\s*(?::\s*\w*\s*)?=\s*-?(\d+(?:\.\d+)?)\s*(?:#.*)?$",
    re.MULTILINE,
)
_NAMES = {
    "speed": r"(max_|move_|walk_|run_)?speed",
    "gravity": r"gravity",
    "jump-speed": r"jump_(velocity|speed|force|impulse|strength)",
    "max-fall": r"terminal_velocity|max_fall(_speed)?",
}


class Script(NamedTuple):
    path: str
    numbers: Mapping[str, tuple[float, str]]
    """For some keys of a `physics` table, the number and its name in the script."""


def player_script(folder: Path) -> Script | None:
    """Return the first script in a folder that moves a body and names a jump. A player's comes first."""
    scripts = (
        path
        for path in files_in(folder, lambda error: None)
        if path.suffix == ".gd" and str(path).isprintable()
    )
    for path in sorted(scripts, key=lambda each: ("player" not in each.name.lower(), each)):
        try:
            text = disk.decode(path.name, disk.read_bytes(path)).text
        except FileError:
            continue
        declared = _NUMBER.findall(text)[::-1]
        numbers = {
            key: (float(number), name)
            for key, pattern in _NAMES.items()
            for name, number in declared
            if re.fullmatch(pattern, name, re.IGNORECASE)
        }
        if _BODY.search(text) and "jump-speed" in numbers:
            return Script(path.relative_to(folder).as_posix(), numbers)
    return None
