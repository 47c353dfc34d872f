"""Starts a Pathery map, as a program in words or as a map code."""

from levelsmith.kit.new import NewFile

_PROGRAM = """\
Name "{title}"
Walls 5
Map
  .  .  1  .  .  .  1  .  .
  .  .  1  .  2  .  1  .  .
  s1 .  1  .  2  .  1  .  f1
  .  .  1  .  2  .  1  .  .
  .  .  1  .  .  .  1  .  .
EndOfMap

// Three of the 1s become rocks, and one 2 becomes a checkpoint.
ReplacePoint 1 Rock Rock Rock EndOfLine
ReplacePoint 2 NextWaypoint EndOfLine
"""


def programs(new: NewFile) -> list[str]:
    return [_PROGRAM.format(title=new.title)]


def codes(new: NewFile) -> list[str]:
    return [f"9.5.5.{new.title}...:11,r1.6,s1.3,c1.3,f1.6,r1.\n"]
