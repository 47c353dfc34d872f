import pytest

import levelsmith
from levelsmith.errors import ConfigError
from levelsmith.kit.editor import kind_of
from levelsmith.play.movement import Model
from tests.rooms.files import LEGEND, document, file, found
from tests.support import run


def meaning(tile):
    return kind_of(tile).value, tile.chance


def meanings(comment):
    legend = document(file(top=f"/*{comment}*/\n")).file.legend
    return {key: meaning(tile) for key, tile in legend.tiles.items() if key not in "01"}


@pytest.mark.parametrize(
    "comment",
    [
        "L = ladder",
        "L=Ladders",
        "L: a rope",
        "L - VINES",
        "L-ladder",
        "L \u2013 ladder",
        "L -> ladder",
        "L means a ladder on a wall",
        "0 means empty space, 1 means a wall, L MEANS ladder",
        "0 = empty  L = ladder  1 = wall",
        "0=empty,L=ladder",
        "\n * 'L' = ladder\n ",
        "\n- \u201cL\u201d: ladder\n",
        "\n==== Tiles ====\n-- all --\n-------\nL\t=\tladder\n",
        "L = a T-shaped ladder, 2-3 high",
        "\nL - Landing\nL = ladder\n",
    ],
)
def test_ways_to_describe_a_ladder(comment):
    assert meanings(comment) == {"L": ("ladder", 1)}


@pytest.mark.parametrize(
    ("words", "meaning"),
    [
        ("air above ground", ("open", 1)),
        ("solid platform", ("platform", 1)),
        ("spike block", ("solid", 1)),
        ("wall torch", ("open", 1)),
        ("mummy (ground enemy)", ("open", 1)),
        ("wall or empty, 50%", ("solid", 0.5)),
        ("solid rock", ("solid", 1)),
        ("stone, 50%", ("solid", 0.5)),
        ("a brick tile, breakable", ("solid", 1)),
        ("stone idol", ("open", 1)),
        ("boulder", ("solid", 1)),
        ("floor", ("solid", 1)),
        ("floor spikes", ("hazard", 1)),
        ("hazard", ("hazard", 1)),
        ("rope bridge", ("platform", 1)),
        ("lava pool", ("hazard", 1)),
        ("blocks", ("solid", 1)),
        ("stairs by a wallaby", ("open", 1)),
        ("wall, 50%", ("solid", 0.5)),
        ("25 % lava", ("hazard", 0.25)),
        ("trap (12,5 percent)", ("hazard", 0.125)),
        ("wall 0%", ("solid", 0)),
    ],
)
def test_the_main_word_gives_the_kind(words, meaning):
    assert meanings(f"x = {words}") == {"x": meaning}


@pytest.mark.parametrize("tile", [*"=-:,;(*/#'\"%", "\xe9", "\U0001f9f1"])
def test_any_character_can_be_described(tile):
    assert meanings(f"\n{tile} = wall\nL = ladder, {tile} = wall\n") == {
        tile: ("solid", 1),
        "L": ("ladder", 1),
    }


def test_a_floor_is_open_to_a_player_who_walks():
    legend = document(file(top="/* x = floor */\n"), movement=Model.WALK).file.legend
    assert meaning(legend.tiles["x"]) == ("open", 1)


def test_the_comment_cannot_change_the_built_in_tiles():
    legend = document(file(top="/* 0 = ground, 1 = brick 50% */\n")).file.legend
    assert list(map(meaning, legend.tiles.values())) == [
        ("open", 1),
        ("solid", 1),
    ]


def test_a_later_comment_is_not_the_legend():
    assert "3" not in document(file() + "/* 3 - needs a wall */").file.tiles


def test_the_configuration_overrides_only_what_it_names(folder):
    table = '[rooms.tiles]\n"2" = { kind = "platform" }\n"L" = { color = "#123456" }\n"$" = { kind = "item" }'
    folder({"levelsmith.toml": table, "a.rooms": file(sides=("0L$0000000 " * 7 + "1111111111",))})
    legend = levelsmith.load("a.rooms")._file.document.file.legend
    assert [meaning(legend.tiles[key]) for key in "2L$"] == [
        ("platform", 0.5),
        ("ladder", 1),
        ("item", 1),
    ]
    assert "#123456" in run("generate", "a.rooms", "--seed", 1, "--output-format", "svg").out


def test_spaces_and_slashes_can_be_tiles(folder):
    table = '[rooms]\nsize = [4, 3]\n[rooms.tiles]\n" " = { name = "air" }\n"/" = { kind = "solid" }'
    floor, hole = "0 / \n    \n////\n", "    \n    \n/  /  \n"
    text = f"//Random\n0 //\n // \n////\n\n{floor}\n{hole}//Sides\n{floor}//Drop\n{hole}//Landing\n{floor}"
    folder({"levelsmith.toml": table, "a.rooms": text})
    rooms = levelsmith.load("a.rooms")
    assert [each for each in rooms.check() if each.rule != "soft-lock"] == []
    assert "0 / " in "".join(rooms.generate(0).cells[9])


@pytest.mark.parametrize(
    ("table", "message"),
    [
        ("grid = [0, 4]", "rooms.grid: must each be from 1"),
        ("size = [10]", "rooms.size: must be a list of 2"),
        ("restarts = 1000000", "rooms.restarts: must be from 0 to 1,000"),
        ("repair_tries = 1", "did you mean repair-tries"),
        ('movement = "fly"', "must be platformer or walk"),
        ('tiles = { ab = { name = "x" } }', "rooms.tiles.ab: a tile is one character"),
        ('tiles = { a = { kind = "wall" } }', "rooms.tiles.a.kind: must be open, solid"),
        ("tiles = { a = { chance = 50 } }", "rooms.tiles.a.chance: must be a share"),
        ('tiles = { a = { color = "red" } }', "rooms.tiles.a.color: must be # and six"),
        ("tiles = { a = { min = 2, max = 1 } }", "rooms.tiles.a.max: must be at least min"),
    ],
)
def test_a_bad_setting_is_named(folder, table, message):
    folder({"levelsmith.toml": f"[rooms]\n{table}", "a.rooms": file()})
    with pytest.raises(ConfigError, match=message):
        levelsmith.load("a.rooms")


@pytest.mark.parametrize(
    ("text", "is_level"),
    [
        (file(), True),
        ("\n\n// sides\n", True),
        ("/* a */ /* b */ //Drop", True),
        ("Notes on rooms:\n" + file(), False),
        ("/* C */\n// Random numbers\n", False),
        ("/* never closed\n//Random\n", False),
    ],
)
def test_a_text_file_is_known_by_how_it_opens(folder, text, is_level):
    folder({"templates.txt": text})
    assert (run("check", "templates.txt").code != 2) == is_level


@pytest.mark.parametrize(
    ("words", "deciding", "main"),
    [
        ("mummy (ground enemy)", "ground", "mummy"),
        ("Wall Torch", "Wall", "Torch"),
        ("torch on a wall, 50%", "wall", "torch"),
        ("arrow trap block", "trap", "block"),
        ("wall or empty, 50%", "empty", "wall"),
        ("bush, not solid", "solid", "bush"),
        ("snake that drops from vines", "vines", "snake"),
    ],
)
def test_a_kind_that_the_main_word_does_not_give_is_noted(words, deciding, main):
    [note] = found(file(top=f"{LEGEND}/* M = {words} */\n"))
    assert (note.rule.name, note.severity) == ("guessed-kind", "info")
    assert all(f"`{word}`" in note.finding.message for word in ("M", deciding, main))


@pytest.mark.parametrize(
    "words",
    [
        *("empty space", "loose wall, 50%", "a ladder on a wall", "spike trap", "wall tile", "block of ice"),
        *(
            "50% chance of a wall",
            "spikes pointing up",
            "one-way platform",
            "air bubble",
            "mummy",
            "lava 25%",
        ),
    ],
)
def test_a_kind_that_the_main_word_gives_is_not_noted(words):
    assert found(file(top=f"{LEGEND}/* M = {words} */\n")) == []


def test_the_line_that_the_note_offers_settles_the_kind(folder):
    folder({"a.rooms": file(top=LEGEND + '/* " = wall torch */\n')})
    line = run("check", "a.rooms").out.split("levelsmith.toml: ")[1].splitlines()[0]
    assert run("check", "a.rooms", "--strict").code == 0
    folder({"levelsmith.toml": f"[rooms.tiles]\n{line}"})
    assert levelsmith.load("a.rooms").check() == []
