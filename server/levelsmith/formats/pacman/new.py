"""Starts a maze. It has no zone point, so it needs no other map."""

from levelsmith.kit.new import NewFile

_MAZE = """\
x=13
y=7
MAPSTART
#############
#P*********P#
#*##*#-#*##*#
#****#g#****#
#*##*###*##*#
#*****R*****#
#############
"""


def drafts(new: NewFile) -> list[str]:
    return [_MAZE]
