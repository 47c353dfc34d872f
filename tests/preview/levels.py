"""Small levels and formats for the preview's tests."""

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
GOLD_IN_THE_AIR = "........../....$...../........../.@......E./####^^####"
"""The jump through the gold lands where a lower one does. Its tiles are those of `tests.mechanics.keep`."""
COLLECTING = 'goal = "items-then-exit"'


def random_level(random, is_platformer):
    """Returns a small level with the tiles of `tests.mechanics.keep`, which may or may not be winnable."""
    width, height = random.randint(5, 8), random.randint(3, 5)
    terrain = "........##^=H" if is_platformer else "......##^~~>"
    cells = random.choices(terrain, k=width * height)
    things = "@E$$" + random.choice(["", "kD", "TT", "$"])
    for thing, place in zip(things, random.sample(range(len(cells)), len(things)), strict=True):
        cells[place] = thing
    rows = ["".join(cells[start : start + width]) for start in range(0, len(cells), width)]
    return "/".join([*rows, "#" * width])
