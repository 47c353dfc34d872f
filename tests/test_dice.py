"""A seed is offered, and named, only where it makes a difference."""

import re
from random import Random

import pytest

from levelsmith.project.workspace import Workspace
from levelsmith.tasks.levels import level_record
from tests.grid.games import TILES, WALK, config
from tests.preview.desk import Desk
from tests.support import EXAMPLES, example_files, loaded, run

LEVELS = [path for path in example_files() if not Workspace().open(path).document.blocked]
MAP = "Map\n s1 1 1 2 f1\n . . . . .\nEndOfMap\n"
CHANCES = TILES + '"!" = { name = "never", kind = "solid", chance = 0 }\n'


def seeds_differ(file, seeds=12):
    records = (level_record(file, level) | {"seed": 0} for level in file.document.generate_many(range(seeds)))
    first = next(records)
    return any(each != first for each in records)


@pytest.mark.slow
@pytest.mark.parametrize("path", LEVELS, ids=lambda path: path.relative_to(EXAMPLES).as_posix())
def test_an_example_has_dice_exactly_if_its_seeds_differ(path):
    file = Workspace().open(path)
    assert file.document.has_dice == seeds_differ(file)
    if not file.document.has_dice:
        for form in ("text", "html"):
            shown = run("generate", path, "--output-format", form)
            assert shown.out
            assert not re.search(r"(?i)seed \d", shown.out + shown.err)


@pytest.mark.parametrize(
    ("commands", "has_dice"),
    [
        ("", False),
        ("Fill 1 Rock", False),
        ("ReplacePoint 2 Rock", False),
        ("ReplacePoint 1 Rock Rock", False),
        ("ReplacePoint 2 Rock Percent 100", False),
        ("ReplacePoint 1 Rock Percent 0", False),
        ("SurroundPoint 2 Ice", False),
        ("Fill 1 Rock OR Fill 1 Rock", False),
        ("ReplacePoint 1 Rock", True),
        ("ReplacePoint 1 Rock Ice", True),
        ("ReplacePoint 2 Rock Percent 50", True),
        ("Fill 1 Rock OR Fill 1 Ice", True),
        ("Fill 1 2 EndOfLine ReplacePoint 2 Rock", True),
        ("WallCount 1 To 9", True),
    ],
)
def test_a_program_has_dice_if_a_roll_has_a_choice(commands, has_dice):
    file = loaded(MAP + (commands and f"{commands} EndOfLine\n"), "blockcode")
    assert file.document.has_dice == seeds_differ(file) == has_dice


def test_a_program_without_dice_gives_one_level():
    random, fixed = Random(3), 0
    verbs = ["ReplacePoint {} {}", "ReplacePoint {} {} {}", "SurroundPoint {} {}", "Scatter {} {} 100"]
    for _ in range(150):
        commands = (
            random.choice(verbs).format(random.choice("12"), *random.choices(["1", "2", "Ice"], k=2))
            + random.choice(["", "", " Times 2", " Percent 100"])
            for _ in range(2)
        )
        file = loaded(MAP + "".join(f"{each} EndOfLine\n" for each in commands), "blockcode")
        if not file.document.blocked and not file.document.has_dice:
            fixed += 1
            assert not seeds_differ(file), file.document.source.text
    assert fixed > 10


def test_the_preview_follows_the_dice_of_a_grid_through_edits(tmp_path):
    (tmp_path / "levelsmith.toml").write_text(config(WALK, CHANCES))
    (tmp_path / "hall.txt").write_text("#####\n#@.>#\n#...#\n#####\n")
    desk = Desk(tmp_path / "hall.txt")
    for tile, has_dice in (("!", False), ("?", True), (".", False)):
        desk.paint("pencil", tile, (2, 2))
        scene = desk.call("scene")
        assert scene["hasDice"] == ("seed 7" in scene["picture"]["facts"]) == has_dice


def test_a_chance_tile_gives_dice_to_every_map_of_its_world(tmp_path):
    door = '"D" = { name = "door", leads-to = "yard", arrives = "0,0" }\n'
    (tmp_path / "levelsmith.toml").write_text(config(f"{WALK}\nworld = {{}}", CHANCES + door))
    (tmp_path / "hall.txt").write_text("@.D\n")
    (tmp_path / "yard.txt").write_text(".?>\n")
    hall = Workspace().open(tmp_path / "hall.txt")
    assert hall.document.has_dice
    assert seeds_differ(hall)


def test_the_preview_of_a_path_names_no_seed():
    scene = Desk(EXAMPLES / "path/courtyard.path.txt", seed=None).call("scene")
    assert (scene["hasDice"], scene["seed"]) == (False, 0)
    assert not any("seed" in fact for fact in scene["picture"]["facts"])
