"""Starts a path: a floor that narrows towards the back of the room."""

from levelsmith.kit.new import NewFile

_FLOOR = """\
point backLeft { x=160 y=260 scale=700 }
point backRight { x=480 y=260 scale=700 }
point frontRight { x=600 y=440 }
point frontLeft { x=40 y=440 }

triangle { points=backLeft,backRight,frontRight }
triangle { points=backLeft,frontRight,frontLeft }
"""


def drafts(new: NewFile) -> list[str]:
    return [_FLOOR]
