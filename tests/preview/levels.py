"""These small levels and formats serve the preview's tests."""

from tests.grid.games import JUMP, WALK, config

KEEP = """\
Name "Keep"
Walls 2
Map
  s1 .  .  .  f1
  .  .  .  .  .
  1  .  2  2  2
EndOfMap
Fill 1 Rock EndOfLine
ReplacePoint 2 Ice EndOfLine
"""
YARD = """\
point a { x=-40 y=-20 }
point b { x=40 y=-20 } // the well
point c { x=-40 y=60 }
point d { x=40 y=60 }
triangle { points=a,b,c }
"""
HALL = "#######\n#@....#\n#.#.#.#\n#$...>#\n#######\n"
PIT = ".........\n@.......>\n####.####\n####.####\n####.####\n####.####\n#########\n"
"""A player who walks into the pit cannot jump out of it."""
OWN_FORMATS = {"walk/levelsmith.toml": config(WALK), "jump/levelsmith.toml": config(JUMP)}
DEPOT = """\
; Near
######
#@$ .#
######

; Far
########
#      #
# $ $  #
#@  #..#
#      #
########
"""
