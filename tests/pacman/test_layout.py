import pytest

from tests.pacman.maps import boxed, broken_rules, drawn, found, parsed, winding
from tests.support import loaded, mended, report, run

EXIT = ["mapchange=level"]
MISTAKES = {
    "unknown tile": (boxed("R*?*"), "unknown-tile"),
    "run of full stops": (boxed("R..."), "unknown-tile"),
    "equals sign": (boxed("R=*"), "unknown-tile"),
    "unknown tile in the border": (drawn("##X##", "#R**#", "#####"), "unknown-tile"),
    "tab": (drawn("#######", "#R\t*#", "#######"), "unknown-tile"),
    "no-break space": (boxed("R\xa0\xa0*"), "unknown-tile"),
    "zero-width space": (boxed("R**").replace("#R", "#R\u200b"), "unknown-tile"),
    "digit of another script": (boxed("R*\u0663"), "unknown-tile"),
    "note under the map": (boxed("R**") + "\nDrawn by Sam, last June\n", "unknown-tile"),
    "comment beside a row": (boxed("R**").replace("**#", "**#  // start"), "unknown-tile"),
    "too wide": (boxed("R**").replace("x=5", "x=3"), "map-too-large"),
    "one row too wide": (boxed("R**").replace("#R", "#R*"), "map-too-large"),
    "too high": (boxed("R**").replace("MAPSTART", "MAPSTART\n"), "map-too-large"),
    "no respawn": (boxed("*#*"), "missing-respawn"),
    "no rows": ("x=5\ny=3\nMAPSTART\n", "missing-respawn"),
    "closed area": (boxed("R#*G_", "*#F+P"), "unreachable-item"),
    "food for each respawn": (boxed("R*#*r"), "sealed-area"),
    "behind a zone point": (boxed("R0**", header=EXIT), "unreachable-item"),
    "walled-in zone": (boxed("R*#0", header=EXIT), "unreachable-item"),
    "walled-in zone with dots": (boxed("R#*0", header=EXIT), "unreachable-item"),
    "wide gap": (drawn("##   ##", "#R****#", "#######"), "open-border"),
    "zone without mapchange": (boxed("2R2", "0*1", header=EXIT * 2), "zone-without-mapchange"),
    "idle line before a used one": (boxed("R*1", header=EXIT * 2), "unused-mapchange"),
    "twelve mapchanges": (boxed("R0123456789", header=EXIT * 12), "too-many-mapchanges"),
    "collapsed": (drawn("#######", "#R****#", "#######", "# #", "#######"), "ragged-row"),
}


@pytest.mark.parametrize("name", MISTAKES)
def test_one_mistake_gives_one_finding(name, snapshot):
    text, rule = MISTAKES[name]
    assert broken_rules(text) == [rule]
    assert report(text, "pacman") == snapshot


@pytest.mark.parametrize(
    "name",
    [
        *["run of full stops", "unknown tile in the border", "no-break space", "zero-width space"],
        *["note under the map", "comment beside a row", "too wide", "too high"],
    ],
)
def test_the_quick_fix_leaves_nothing_to_find(name):
    text, rule = MISTAKES[name]
    assert found(mended(text, "pacman", rule)) == []


def test_fix_changes_no_break_spaces_and_guesses_no_tile(folder):
    path = folder({"a.pacman": boxed("R\xa0.\t*")}) / "a.pacman"
    run("check", path, "--fix")
    assert path.read_text() == boxed("R .\t*")


@pytest.mark.parametrize(
    "text",
    [
        boxed("R-*_*g*G"),
        boxed("R*#r"),
        boxed("R**r"),
        boxed("R*# #g"),
        drawn("#0###", "#R**#", "#####", header=EXIT),
        drawn("#####", "#R**#", "#####", size=(40, 20)),
        drawn("#######", "#R****#", "###*###", "  #*#", "###*###", "#*****#", "#######"),
    ],
    ids=[
        "ghost blocks",
        "idle respawn",
        "two respawns",
        "empty pen",
        "zone in the border",
        "small map",
        "waist",
    ],
)
def test_sound_maps(text):
    assert found(text) == []


def test_each_closed_area_is_counted_apart():
    messages = [finding.message.partition("holds ")[2] for finding in found(boxed("R#**#F#P", "##*##+##"))]
    assert messages == ["3 dots", "1 superdot and 1 fruit", "1 power pill"]


def test_the_player_does_not_wrap_round():
    assert broken_rules(drawn("#####", "*R#**", "#####")) == ["open-border", "unreachable-item"]


def gaps(*rows, size=None):
    findings = found(drawn(*rows, size=size))
    return [each.message.split(" at ")[1].split(";")[0] for each in findings if each.rule == "open-border"]


@pytest.mark.parametrize("size", [None, (30, 30)])
def test_a_gap_is_marked_where_it_is(size):
    assert gaps("## ##", "#R**#", "###*#", size=size) == ["[2, 0]", "[3, 2]"]
    assert gaps("#####", " *R*", "#####", size=size) == ["[0, 1]", "[4, 1]"]
    bay = ["########", "#R*****#", "#####**#", "    #**#", "     **#", "    #**#", "########"]
    assert gaps(*bay, size=size) == ["[4, 4]"]


def test_the_fix_for_a_short_row_draws_its_wall():
    assert mended(drawn("#####", "#R*", "#####"), "pacman", "open-border") == drawn("#####", "#R* #", "#####")


def test_a_sound_row_between_two_ragged_ones_is_not_blamed():
    text = drawn("#######", "#R****#", "#######", "###", "#######", "###", "#######")
    assert [finding.start.line for finding in found(text)] == [7, 9]


PASTED = ["#########", "#R*****##", "#*# #*#", "#*###*###", "#*# #*#", "#########"]


def test_collapsed_rows_are_one_finding_which_is_an_error_if_they_shut_food_in():
    [finding] = found(drawn(*PASTED[:3], "#*#####*#", *PASTED[4:]))
    assert (finding.rule, finding.severity, finding.start.line) == ("ragged-row", "error", 6)
    assert [each.start.line for each in finding.related] == [8]


def test_what_collapsed_rows_cause_is_reported_when_their_rule_is_off(folder):
    folder({"a.pacman": drawn(*PASTED[:3], "#*#####*#", *PASTED[4:])})
    result = run("check", "--ignore", "ragged-row")
    assert (result.code, "unreachable-item" in result.out) == (1, True)


def test_a_closed_area_and_a_tunnel_away_from_collapsed_rows_are_their_own_findings():
    text = drawn(*PASTED[:-1], "#*#######", "********#", "#########", "#**######", "#########")
    assert broken_rules(text) == ["ragged-row", "open-border", "unreachable-item"]
    assert "collapsed" not in found(text)[1].message


@pytest.mark.parametrize("tunnel", ["  *R*   ", " * R *  ", "#R* *   ", "***R****"])
def test_a_side_tunnel_is_not_blamed_on_collapsed_spaces(tunnel):
    text = drawn("########", "#*# #*##", "#****###", tunnel, "########")
    assert "open-border" in broken_rules(text)
    assert "collapsed" not in report(text, "pacman")


def test_lines_that_end_in_cr_cr_lf_give_the_clean_level_and_a_note():
    clean = boxed("R**", "*#*", header=["", "dot_Score=2"])
    doubled = clean.replace("\n", "\r\r\n")
    assert broken_rules(doubled) == ["not-portable"]
    assert parsed(doubled).generate().cells == parsed(clean).generate().cells
    assert loaded(doubled.replace("x=", "x = "), "pacman").document.editor.formatted() == doubled


def test_a_line_that_keeps_the_count_is_not_offered_for_removal():
    assert [bool(each.fix) for each in found(boxed("R*1", header=EXIT * 3))] == [False, True]


def test_findings_past_the_limit_are_counted():
    findings = found(boxed("R" + "#*" * 250))
    assert (len(findings), findings[-1].message) == (101, "150 more findings from here on")


@pytest.mark.parametrize("rows", ["#" * 5_000_000, "#\n" * 1_000_001, ("#" * 1500 + "\n") * 1500], ids=len)
def test_a_drawing_past_the_limit_gets_one_finding(rows):
    assert broken_rules(f"x=5\ny=5\nMAPSTART\n{rows}") == ["too-large"]


def test_a_map_of_exactly_the_limit_is_read():
    assert broken_rules(drawn("#" * 1_000_000)) == ["missing-respawn"]


def test_a_long_winding_maze_is_walked_to_its_end():
    text = winding(201)
    assert found(text) == []
    assert parsed(text).generate().route(start=(1, 1), goal=(1, 199)).length == 100 * 198 + 198
