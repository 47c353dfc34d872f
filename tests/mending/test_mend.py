"""`levelsmith mend`, and its quick search against the plain one."""

import json
from pathlib import Path
from random import Random

import pytest

from levelsmith.formats.rooms.rules.route import needs_repair
from levelsmith.kit.game.mending.quick import QuickMender
from levelsmith.kit.game.mending.search import PlainMender
from levelsmith.play.effort import FULL_EFFORT
from levelsmith.play.faults import everything
from levelsmith.project.workspace import Workspace
from levelsmith.tasks import linter, mend
from levelsmith.text.edits import apply_edits
from tests.mending.games import SOUND, SPIKED, TABLES, rows
from tests.support import EXAMPLES, run


@pytest.fixture(autouse=True)
def _tables(folder):
    folder({"levelsmith.toml": TABLES})


def opened(text, name="a.txt"):
    return Workspace().from_bytes(text.encode(), Path(name))


def titles(text, name="a.txt"):
    """Returns the mends' titles, once each has passed `check`."""
    file = opened(text, name)
    mends = mend.find(file).mends
    for each in mends:
        assert [
            found
            for found in linter.check(file.with_text(apply_edits(text, each.edits)))
            if found.severity.value != "info"
        ] == []
    return [each.title for each in mends]


def test_a_mend_that_skips_a_lock_comes_last_and_says_so(folder):
    first, *others = titles(SPIKED)
    assert first == "remove the spikes at 3,3"
    assert others
    assert all(each.endswith("(lets the player skip the door at 2,2)") for each in others)
    folder({"a.txt": SPIKED})
    answer = json.loads(run("mend", "a.txt", "--output-format", "json").out)
    assert answer["mends"][0] == {"changes": [{"cell": [3, 3], "from": "^", "to": "."}], "skips_lock": False}
    assert answer["fewest"]
    assert answer["mends"][1]["skips_lock"]


@pytest.mark.parametrize(
    ("text", "name", "first"),
    [
        (SPIKED.replace("^.", "^^"), "a.txt", "remove the spikes at 3,3 and remove the spikes at 4,3"),
        (rows("#######/#@.Dk>#/#######"), "a.txt", "move the key at 4,1 to 2,1"),
        (rows("#########/#@.>###$#/#########"), "a.txt", "move the coin at 7,1 to 2,1"),
        (rows("#######/#@.?.>#/#######"), "a.txt", "remove the rubble at 3,1"),
        (rows("##########/#@T###T#>#/##########"), "a.txt", "remove the wall at 7,1"),
        (rows("#####/#@.>#/#v#.#/#.#.#/#####"), "a.txt", "remove the wall at 2,"),
        (rows("........../........../@........>/##......##"), "a.hill", "put "),
        (rows("............../............../@............>/##..........##"), "a.hill", "put "),
        (rows("#######/#@$#.##/#######"), "a.xsb", "remove the wall at 3,1"),
    ],
)
def test_each_kind_of_fault_is_mended(text, name, first):
    assert titles(text, name)[0].startswith(first)


@pytest.mark.parametrize(("tiles", "most"), [("##..", 3), ("####....kD$v", 2)])
def test_the_quick_search_needs_as_few_changes_as_the_plain_one(tiles, most):
    sizes = set()
    for seed in range(30):
        dice = Random(seed)
        cells = ["@", *dice.choices(tiles, k=13), ">"]
        inner = ["#" + "".join(cells[start : start + 5]) + "#" for start in (0, 5, 10)]
        text = rows("/".join(["#######", *inner, "#######"]))
        level = opened(text).document.generate(0)
        if any(level.faults()):
            plain, quick = (
                kind(level, everything, FULL_EFFORT).search(most, 99) for kind in (PlainMender, QuickMender)
            )
            fewest = [min((len(each.changes) for each in found.mends), default=0) for found in (plain, quick)]
            assert plain.is_fewest
            assert quick.is_fewest
            assert fewest[0] == fewest[1], text
            sizes.add(fewest[0])
    assert {1, 2} <= sizes


def test_puzzlescript_rules_judge_a_mend_too():
    text = (EXAMPLES / "puzzlescript/hayloft.puzzlescript").read_text().replace("####..#", "#######", 1)
    mends = mend.find(opened(text, "a.puzzlescript").selecting("1")).mends
    assert mends[0].title == "remove the beam at 4,2"


def test_the_outer_wall_stays(folder):
    folder({"a.txt": rows("#####/#@#>#/#####").replace("@#>", "@D>")})
    result = run("mend", "a.txt")
    assert result.code == 1
    assert "There is no mend of at most 3 changes" in result.err


def test_exit_codes_and_the_limit(folder):
    folder({"sound.txt": SOUND, "a.txt": SPIKED, "empty.txt": SPIKED.replace("@", "."), "a.pathery": ""})
    sound = run("mend", "sound.txt", "--output-format", "json")
    assert (sound.code, json.loads(sound.out)) == (0, {"mends": [], "fewest": True})
    short = run("mend", "a.txt", "--states", 2, "--output-format", "json")
    assert (short.code, json.loads(short.out)) == (1, {"mends": [], "fewest": False})
    assert "the level has no start" in run("mend", "empty.txt").err
    assert "does not support mend" in run("mend", "a.pathery").err


def test_write_keeps_the_encoding_and_the_line_ends(folder):
    path = folder({"a.txt": SPIKED.replace("\n", "\r\n").encode("utf-16")}) / "a.txt"
    assert run("mend", "a.txt", "--write").code == 0
    assert path.read_bytes() == SOUND.replace("\n", "\r\n").encode("utf-16")


def test_write_spares_a_file_that_changed_meanwhile(folder, monkeypatch):
    path, find = folder({"a.txt": SPIKED}) / "a.txt", mend.find

    def find_while_another_saves(*arguments, **options):
        path.write_text("newer")
        return find(*arguments, **options)

    monkeypatch.setattr(mend, "find", find_while_another_saves)
    assert run("mend", "a.txt", "--write").code == 2
    assert path.read_text() == "newer"


def test_a_collection_has_its_first_broken_level_mended(folder):
    good, bad = rows("#####/#@$.#/#####"), rows("#######/#@$#.##/#######")
    folder({"a.xsb": f"{good}\n{bad}"})
    assert "needs no mend" in run("mend", "a.xsb", "--level", 1).err
    assert run("mend", "a.xsb", "--write").code == 0
    assert run("check", "a.xsb", "--strict").code == 0


def test_a_world_is_mended_in_the_map_that_is_at_fault(folder):
    table = TABLES + "[formats.dungeon.world]"
    table = table.replace(
        '"v" =',
        '"a" = { name = "gate", leads-to = "b", arrives = "way back" }\n'
        '"b" = { name = "way back", leads-to = "a", arrives = "gate" }\n"v" =',
    )
    folder(
        {
            "levelsmith.toml": table,
            "a.txt": rows("#####/#@.a#/#####"),
            "b.txt": rows("#######/#b.^.>#/#######"),
        }
    )
    answer = json.loads(run("mend", "a.txt", "--write", "--output-format", "json").out)
    assert answer["mends"][0]["changes"] == [{"cell": [3, 1], "from": "^", "to": ".", "in": "b"}]
    assert run("check", "--strict").code == 0
    assert "Mend" not in run("mend", "a.txt").out


@pytest.mark.slow
def test_rooms_have_the_template_mended_that_is_to_blame(folder):
    folder({"levelsmith.toml": needs_repair.beside["levelsmith.toml"], "a.rooms": needs_repair.wrong})
    assert run("check", "--strict").code == 1
    result = run("mend", "a.rooms", "--write")
    assert "Sides" in result.out.splitlines()[0]
    assert run("check", "--strict").code == 0


def test_a_tiled_map_is_only_told_what_to_change(folder):
    layer = {
        "type": "tilelayer",
        "name": "walls",
        "width": 5,
        "height": 3,
        "data": [1] * 5 + [1, 2, 1, 3, 1] + [1] * 5,
    }
    tileset = {
        "firstgid": 1,
        "name": "t",
        "tilecount": 3,
        "tiles": [{"id": n, "type": name} for n, name in enumerate("abc")],
    }
    text = json.dumps(
        {
            "width": 5,
            "height": 3,
            "tilewidth": 8,
            "tileheight": 8,
            "orientation": "orthogonal",
            "layers": [layer],
            "tilesets": [tileset],
        }
    )
    table = '[formats.m]\nkind = "grid"\ncells = "tiled"\nfiles = ["*.tmj"]\n'
    table += 'movement = "walk"\n[formats.m.tiles]\n'
    table += 'a = { name = "wall", kind = "solid" }\nb = { kind = "start" }\nc = { kind = "exit" }'
    path = folder({"levelsmith.toml": table, "a.tmj": text}) / "a.tmj"
    result = run("mend", "a.tmj", "--write")
    assert result.out.startswith("Mend 1: remove the wall at 2,1"), result.err
    assert (result.code, path.read_text()) == (2, text)
    assert "Edit this map in Tiled" in result.err


def test_unplayable_stands_on_its_mend_but_not_in_a_first_pass():
    file = opened(SPIKED)
    (full,), (first,) = linter.check(file), linter.check(file, sampling=False)
    assert file.document.source.read(full.finding.span) == "^"
    assert full.finding.message.endswith("remove the spikes at 3,3")
    assert "spikes" not in first.finding.message
    (thick,) = linter.check(opened(SPIKED.replace("^.", "^^")))
    assert "remove" not in thick.finding.message
