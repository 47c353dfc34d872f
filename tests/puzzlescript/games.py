"""Small games for the tests: one to fill in, and random ones."""

import levelsmith

PUSH = "[ > Player | Crate ] -> [ > Player | > Crate ]"
_TEMPLATE = """{prelude}
OBJECTS
Background .
black

Goal G
green

Dust D
grey

Player P
white red
.000.
.010.
00000
.000.
.0.0.

Crate C
brown

Ball B
blue

Wall #
darkgrey

LEGEND
* = Crate and Goal
Thing = Crate or Ball
Litter = Dust or Ball
Pile = Crate and Dust
SOUNDS
COLLISIONLAYERS
Background
Goal
Dust
Player, Crate, Ball, Wall
RULES
{rules}
WINCONDITIONS
{win}
LEVELS
{levels}
"""


def game(rules=PUSH, levels="PC.G", win="all Goal on Crate", prelude=""):
    return _TEMPLATE.format(prelude=prelude, rules=rules, win=win, levels=levels)


def parsed(text):
    return levelsmith.parse(text, "puzzlescript")


def random_game(random):
    """Return a game with a few rules that use all the language but chance. Some such games have errors."""
    names = ["Player", "Crate", "Crate", "Ball", "Dust", "Thing", "Litter", "Pile", "Wall", "Goal"]
    motions = ["", "", "", "", ">", ">", "<", "^", "down", "moving", "stationary", "action", "perpendicular"]

    def term(is_late):
        if random.random() < 0.2:
            return f"no {random.choice(names[:7])}"
        return f"{'' if is_late else random.choice(motions)} {random.choice(names)}"

    def pair(is_late):
        before = [term(is_late) for _ in range(random.choice([0, 1, 1, 1, 1, 2]))]
        after = [each for each in before if random.random() < 0.8]
        if after and not is_late and "no " not in after[0] and random.random() < 0.6:
            after[0] = f"{random.choice(['', '>', '>', '<', 'v', 'action'])} {after[0].split()[-1]}"
        elif random.random() < 0.3:
            after[:1] = [random.choice(["Crate", "Ball", "Dust", "no Crate", "no Player", "Thing"])]
        return " ".join(before), " ".join(after)

    def rule():
        is_late = random.random() < 0.25
        rows = [
            [pair(is_late) for _ in range(random.randint(1, 3))] for _ in range(random.choice([1, 1, 1, 2]))
        ]
        for row in rows:
            if len(row) > 1 and random.random() < 0.2:
                row.insert(1, ("...", "..."))
        left, right = (" ".join(f"[ {' | '.join(c[side] for c in row)} ]" for row in rows) for side in (0, 1))
        kind = "late" if is_late else random.choice(["", "", "", "rigid"])
        way = random.choice(["", "", "", "down", "left", "horizontal"])
        command = random.choice([*[""] * 14, "again", "again", "cancel", "restart", "checkpoint", "win"])
        return f"{random.choice(['', '', '+'])} {kind} {way} {left} -> {right} {command}"

    rules = [random.choice(["", "", "rigid "]) + PUSH, *(rule() for _ in range(random.randint(0, 3)))]
    if random.random() < 0.15:
        rules = ["startloop", *rules, "endloop"]
    cells = [*"PCG", *random.choices("......CCBDG#*" + random.choice(".P"), k=13)]
    random.shuffle(cells)
    return game(
        "\n".join(rules),
        "\n".join("".join(cells[start : start + 4]) for start in range(0, 16, 4)),
        random.choice(
            ["all Goal on Crate", "all Crate on Goal", "some Ball on Goal", "no Dust", "all Goal on Thing"]
        ),
        random.choice(["", "", "run_rules_on_level_start", "require_player_movement"]),
    )
