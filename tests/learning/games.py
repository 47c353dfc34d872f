"""Tables for the examples that the tests learn from."""

CLOISTER = """
[formats.cloister]
kind = "grid"
files = ["levels/*.txt"]
movement = "walk"
[formats.cloister.tiles]
"." = { name = "floor" }
"#" = { name = "wall", kind = "solid" }
"@" = { name = "monk", kind = "start" }
">" = { name = "gate", kind = "exit" }
"""
RUNNER = """
[formats.runner]
kind = "grid"
files = ["*.txt"]
movement = "platformer"
goal = "right-edge"
pits = true
jump = [4, 5]
[formats.runner.tiles]
"-" = { name = "air" }
E = { name = "enemy" }
o = { name = "coin" }
""" + "".join(f'"{each}" = {{ name = "block", kind = "solid" }}\n' for each in "XS?Q<>[]")
MARIO = [f"mario-1-{number}.txt" for number in (1, 2, 3)]


def windows(rows, side=3):
    return [
        tuple(row[x : x + side] for row in rows[y : y + side])
        for y in range(len(rows) - side + 1)
        for x in range(len(rows[0]) - side + 1)
    ]


def rows_of(level):
    return list(map("".join, level.cells))
