"""Generators whose odds are known by arithmetic."""

import json

from tests.support import run


def corridor(*commands):
    """The one way leads through selector 2, and past the others. The commands start at line 7."""
    lines = ["Map", "1  1  r1 1  1", "s1 .  2  .  f1", "1  1  r1 1  1", "3  3  r1 4  4", "EndOfMap"]
    return "\n".join([*lines, *(f"{command} EndOfLine" for command in commands)]) + "\n"


NOISE = ["ReplacePoint 1 Rock Percent 50", "ReplacePoint 1 Ice Percent 20", "ReplacePoint 1 Rock2 Percent 80"]
PLANTED = corridor(NOISE[0], "ReplacePoint 2 Rock Percent 25", *NOISE[1:], "WallCount 5 To 9")
"""Line 8 blocks a quarter of the levels."""


def analysis(name, *arguments):
    result = run("analyze", name, "--output-format", "json", *arguments)
    assert result.code == 0, result.err
    return json.loads(result.out)
