"""A walker and a platformer to mend and compare."""

TABLES = """
[formats.dungeon]
kind = "grid"
files = ["*.txt"]
movement = "walk"

[formats.dungeon.tiles]
"." = { name = "floor" }
"#" = { name = "wall", kind = "solid" }
"?" = { name = "rubble", kind = "solid", chance = 0.5 }
"^" = { name = "spikes", kind = "hazard" }
"@" = { name = "hero", kind = "start" }
">" = { name = "stairs", kind = "exit" }
"$" = { name = "coin", kind = "item" }
"k" = { name = "key", gives = "key" }
"D" = { name = "door", uses = "key" }
"T" = { name = "rune", teleport = "T" }
"v" = { name = "ledge", one-way = "down" }

[formats.hills]
kind = "grid"
files = ["*.hill"]
movement = "platformer"

[formats.hills.tiles]
"." = { name = "air" }
"#" = { name = "rock", kind = "solid" }
"=" = { name = "plank", kind = "platform" }
"@" = { name = "hero", kind = "start" }
">" = { name = "flag", kind = "exit" }
"""
SPIKED = "#########\n#k@.....#\n##D######\n#..^...>#\n#########\n"
SOUND = SPIKED.replace("^", ".")


def rows(text):
    return text.replace("/", "\n") + "\n"
