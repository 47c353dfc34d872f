"""Starts a whole game, of one rule and one level."""

from levelsmith.kit.new import NewFile

_GAME = """\
title {title}

OBJECTS

Background
lightgreen

Mark
darkgreen
.....
.000.
.0.0.
.000.
.....

Wall
darkgray

Crate
orange brown
11111
10001
10001
10001
11111

Player
blue white
.000.
01010
00000
.000.
.0.0.

LEGEND

. = Background
# = Wall
P = Player
C = Crate
M = Mark

SOUNDS

COLLISIONLAYERS

Background
Mark
Player, Wall, Crate

RULES

[ > Player | Crate ] -> [ > Player | > Crate ]

WINCONDITIONS

all Mark on Crate

LEVELS

#########
#.......#
#.......#
#.P.C.M.#
#.......#
#.......#
#########
"""


def drafts(new: NewFile) -> list[str]:
    return [_GAME.format(title=new.title)]
