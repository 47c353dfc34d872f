"""Adding a room template to a set: on the command line, from the preview and in an editor."""

import shutil

import pytest

from levelsmith.errors import UsageError
from levelsmith.project.workspace import Workspace
from levelsmith.tasks.templates import add_template
from tests.new.test_files import assert_sound, refusal
from tests.preview.desk import Desk
from tests.support import EXAMPLES, run

TOMB = (EXAMPLES / "rooms/tomb.rooms").read_text()
SMALL = {"levelsmith.toml": "[rooms]\nsize = [4, 2]\ngrid = [2, 2]"}
SETS = "//Random\n0000\n1111\n//Sides\n0000\n1111\n//Drop\n0000\n1001\n//Landing\n0000\n1111"


@pytest.mark.parametrize("name", ["Random", "sides", "//Drop", "LANDING"])
def test_a_new_room_is_sound_and_no_copy(folder, name):
    folder({"tomb.rooms": TOMB})
    for _ in range(2):
        assert "warning" not in (added := run("new", "tomb.rooms", "--set", name)).err
        assert added.code == 0
    assert_sound("tomb.rooms")


@pytest.mark.parametrize("codec", ["utf-8-sig", "utf-16", "cp1252"])
def test_only_the_room_is_added_in_the_files_own_encoding(folder, codec):
    text = f"/* é = gold */\n{SETS}".replace("\n", "\r\n")
    root = folder(SMALL | {"a.rooms": text.encode(codec)})
    assert "Added Landing 2 to a.rooms, at line 15." in run("new", "a.rooms", "--set", "Landing").err
    assert (root / "a.rooms").read_bytes() == f"{text}\r\n\r\n1000\r\n1111".encode(codec)


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("", "//Drop\n0000\n1001"),
        ("//Drop\n//Sides\n", "//Drop\n0000\n1001\n//Sides\n"),
        ("//Sides\n0000\n1111  // a note\n\n", "//Sides\n0000\n1111  // a note\n//Drop\n0000\n1001\n\n"),
        ("//Drop\n//Landing\n0011\n1111", "//Drop\n0000\n0011\n//Landing\n0011\n1111"),
    ],
)
def test_a_set_may_be_empty_or_missing_and_a_hole_opens_on_to_the_rooms_below(folder, before, after):
    root = folder(SMALL | {"a.rooms": before})
    assert run("new", "a.rooms", "--set", "Drop").code == 0
    assert (root / "a.rooms").read_text() == after


def test_an_unknown_set_names_the_others(folder):
    root = folder(SMALL | {"a.rooms": SETS})
    assert "did you mean Drop" in refusal(root, "a.rooms", "--set", "Dorp")
    assert "it has Random, Sides, Drop and Landing" in refusal(root, "a.rooms", "--set", "Boss")


@pytest.mark.parametrize("name", ["dwellingarea.lvl", "generic.lvl", "foreman.lvl"])
def test_each_section_of_spelunky_2_takes_a_sound_room(tmp_path, name):
    shutil.copytree(EXAMPLES / "spelunky2", tmp_path, dirs_exist_ok=True)
    file = Workspace().open(tmp_path / name)
    for section in file.document.template_sets:
        file = add_template(file, section).file
    assert len(file.document.templates) > len(Workspace().open(tmp_path / name).document.templates)
    (tmp_path / name).write_text(file.document.source.text, "cp1252")
    assert_sound(tmp_path / name)


def test_the_preview_goes_to_a_seed_with_the_room_and_can_undo_it(folder):
    path = folder({"tomb.rooms": TOMB}) / "tomb.rooms"
    desk = Desk(path)
    painted = desk.paint("template", "Landing")
    document = desk.preview.file.document
    assert painted["revision"] == desk.preview.revision
    newest = max(offset for name, offset in document.templates.items() if name.startswith("Landing"))
    assert newest in {span.start for span in dict(document.generate(painted["seed"]).ingredients)}
    desk.undo()
    assert path.read_text() == TOMB
    with pytest.raises(UsageError, match="no set named"):
        desk.paint("template", "Boss")
