"""What `check` finds in a world."""

import pytest

import levelsmith
from tests.mechanics.keep import JUMP
from tests.support import run
from tests.worlds.quests import TILED_TABLE, brief, checked, files, table, thing, tiled_world, tmx, village

ORDER = 'order = ["cave", "village"]'


def only(top):
    [finding] = checked(top)
    return finding


def text_at(finding):
    with open(finding.file) as file:  # noqa: PTH123
        line = file.read().splitlines()[finding.start.line - 1]
    return line[finding.start.column - 1 : finding.end.column - 1]


def test_what_is_left_behind_is_a_soft_lock_in_its_own_map(folder):
    top = folder(files({"cave": "b.@.E", "village": "@.F.E"}, ORDER))
    finding = only(top)
    assert (finding.rule, finding.file.endswith("cave.txt"), text_at(finding)) == ("soft-lock", True, "E")
    assert "has left the boots at 0,0 in cave behind" in finding.message
    assert levelsmith.load(top / "village.txt").generate().playable


def test_a_key_opens_a_door_in_another_map(folder):
    assert brief(folder(files({"cave": "@kE", "village": "@.D.E"}, ORDER))) == []


def test_a_lock_without_a_key_is_blamed_in_its_map(folder):
    finding = only(folder(files({"cave": "@.E", "village": "@.D.E"}, ORDER)))
    assert (finding.rule, finding.file.endswith("village.txt"), text_at(finding)) == ("unplayable", True, "D")


def test_a_wall_before_a_link_is_blamed_in_its_map(folder):
    top = folder(files({"yard": "@.#h", "house": "@$E"}))
    assert brief(top) == [("house.txt", "unreachable-map"), ("yard.txt", "unplayable")]
    assert "as far as 1,0 in yard" in checked(top / "yard.txt")[0].message


def test_tiled_maps_in_several_folders_are_one_game(folder):
    assert brief(folder(village())) == []


@pytest.mark.parametrize(("key", "typo", "meant"), [("to", "porhc", "porch"), ("level", "huose", "house")])
def test_a_broken_link_stands_on_its_property(folder, key, typo, meant):
    finding = only(folder(village(**{key: typo})))
    assert (finding.rule, text_at(finding), finding.fix.edits[0].text) == ("broken-link", typo, meant)
    assert f"did you mean `{meant}`" in finding.message


def test_a_broken_link_needs_no_movement(folder):
    top = folder(village(to="porhc", **{"levelsmith.toml": TILED_TABLE.replace('movement = "walk"', "")}))
    assert brief(top) == [("village.tmx", "broken-link")]


def test_a_door_in_a_wall_is_clean_once_moved(folder):
    assert brief(folder(village(back_at=4))) == [("house.tmx", "inside-wall")]
    assert brief(folder(village(back_at=3))) == []


@pytest.mark.parametrize(("x", "rules"), [(4, ["inside-wall"]), (5, ["broken-link"]), (1, [])])
def test_an_arrival_by_its_cell(folder, x, rules):
    warp = thing("warp", 1, level="house").replace(
        "<properties>", f'<properties><property name="x" value="{x}"/><property name="y" value="0"/>'
    )
    top = folder(village(**{"village.tmx": tmx(2, thing("hero", 0, name="front"), warp)}))
    found = checked(top)
    assert [each.rule for each in found] == rules
    assert all(each.file.endswith("inside/house.tmx") for finding in found for each in finding.related)


def test_a_link_may_lead_outside(folder):
    world = {
        "levelsmith.toml": TILED_TABLE,
        "a.tmx": tmx(2, thing("hero", 0), thing("door", 1, level="credits")),
    }
    assert brief(folder(world)) == []
    assert run("route", "a.tmx", "--world").code == 0


@pytest.mark.parametrize("world", ['[formats.quest.world]\noutside = ["credits"]', ""])
def test_a_switch_that_opens_nothing_is_reported(folder, world):
    things = thing("hero", 1), thing("", 2, name="grate"), thing("goal", 4), thing("lever", 0, targets="grat")
    table = TILED_TABLE.replace('[formats.quest.world]\noutside = ["credits"]', world)
    table = "\n".join(line for line in table.splitlines() if "leads-to" not in line)
    [finding] = checked(folder({"levelsmith.toml": table, "hall.tmx": tmx(5, *things)}))
    assert "opens `grat`, and nothing has that name" in finding.message


def test_a_switch_opens_the_object_that_it_refers_to(folder):
    def hall(lever_at):
        things = thing("hero", 1), thing("grate", 2), thing("goal", 4), thing("lever", lever_at, targets=2)
        return folder({"levelsmith.toml": TILED_TABLE, "hall.tmx": tmx(5, *things)})

    assert brief(hall(0)) == []
    assert brief(hall(3)) == [("hall.tmx", "unplayable")]


@pytest.mark.parametrize(
    ("x", "found"),
    [
        (32, []),
        (16, [("b.tmx", "misplaced-map")]),
        (48, [("a.tmx", "unplayable"), ("b.tmx", "unreachable-map")]),
    ],
)
def test_a_tiled_world_file_joins_maps(folder, x, found):
    maps = {"a.tmx": tmx(2, thing("hero", 0)), "b.tmx": tmx(2, thing("goal", 1))}
    assert (
        brief(folder({"levelsmith.toml": TILED_TABLE, "all.world": tiled_world(a=(0, 0), b=(x, 0)), **maps}))
        == found
    )


@pytest.mark.parametrize("text", ["", "[]", '{"maps": [{"x": NaN}]}', '{"patterns": [{"regexp": "("}]}'])
def test_a_damaged_world_file_is_an_error(folder, text):
    world = {"levelsmith.toml": TILED_TABLE, "all.world": text, "a.tmx": tmx(2, thing("hero", 0))}
    assert brief(folder(world)) == [("a.tmx", "misplaced-map")]


def test_a_teleport_finds_its_other_end_in_the_world(folder):
    assert brief(folder(files({"a": "@T", "b": "T.E", "c": "T#T"}))) == [
        ("a.txt", "unpaired-teleport"),
        ("a.txt", "unplayable"),
        ("b.txt", "unpaired-teleport"),
        ("b.txt", "unreachable-map"),
        ("c.txt", "unreachable-map"),
    ]
    assert brief(folder(files({"a": "@T", "b": "T.E", "c": "."}))) == [("c.txt", "unreachable-map")]


def test_a_signal_is_one_for_the_whole_world(folder):
    assert brief(folder(files({"cave": "@+E", "village": "@GE"}, ORDER))) == []


def test_a_platformer_falls_into_the_map_below_and_dies_under_the_last(folder):
    layout = 'layout = [["top"], ["low"]]'
    assert brief(folder(files({"top": "@./#.", "low": "E./##"}, layout, JUMP))) == []
    assert ("low.txt", "unreachable-map") in brief(
        folder(files({"top": "@./#.", "low": "#./E."}, layout, JUMP))
    )


def test_the_maps_of_a_collection_go_by_their_titles(folder):
    top = folder(
        {
            "levelsmith.toml": table(ORDER, "many = true", 'skip = [";"]'),
            "all.txt": "; cave\nb.@.E\n\n; village\n@.F.E\n",
        }
    )
    assert (only(top).rule, only(top).start.line) == ("soft-lock", 2)


@pytest.mark.parametrize("house", ["@!E\n", b"\0\1\2"])
def test_a_map_that_cannot_be_read_leaves_the_world_undecided(folder, house):
    top = folder({**files({"yard": "@.h"}), "house.txt": house})
    assert [each.rule for each in checked(top / "yard.txt")] == ["undecided"]
    assert levelsmith.load(top / "yard.txt").generate().playable is None


@pytest.mark.parametrize(
    "key", ['order = ["cave", "vilage"]', 'layout = [["cave", "vilage"]]', 'start = "vilage"']
)
def test_a_missing_name_in_the_table_is_located(folder, key):
    finding = only(folder(files({"cave": "@.E", "village": "..E"}, key)))
    assert (finding.rule, text_at(finding.related[0])) == ("broken-link", "vilage")
    assert "did you mean `village`" in finding.message


def test_two_maps_of_one_name(folder):
    finding = only(folder(files({"a/hall": "@E", "b/hall": "@E"})))
    assert (finding.rule, finding.file.endswith("b/hall.txt")) == ("duplicate-id", True)
    assert finding.related[0].file.endswith("a/hall.txt")


def test_a_world_needs_one_start(folder):
    assert brief(folder(files({"a": ".E", "b": ".."}))) == [("a.txt", "missing-start")]


def test_an_edit_to_one_map_changes_the_findings_of_another(folder):
    assert brief(folder(files({"cave": "@kE", "village": "@D.E"}, ORDER))) == []
    assert brief(folder({"cave.txt": "@.E\n"})) == [("village.txt", "unplayable")]


def test_a_link_needs_a_world(folder):
    folder({"levelsmith.toml": table().partition("[formats.cave.world]")[0], "a.txt": "@E"})
    result = run("check", "a.txt")
    assert result.code != 0
    assert "needs a world table" in result.err + result.out


def test_a_lock_on_a_door_does_not_bar_the_way_out_of_it(folder):
    """The player wakes up in the house, and the goal lies outside."""
    yard = tmx(3, thing("goal", 0), thing("door", 2, name="front", level="house", to="porch", key="brass"))
    house = tmx(3, thing("hero", 0), thing("", 1, name="porch"), thing("door", 2, level="yard", to="front"))
    assert brief(folder({"levelsmith.toml": TILED_TABLE, "yard.tmx": yard, "house.tmx": house})) == []


def test_a_lever_that_is_left_behind_is_named(folder):
    finding = only(folder(files({"cave": "+@E", "village": "@GE"}, ORDER)))
    assert "has left the button at 0,0 in cave behind" in finding.message
