from random import Random

import pytest

import levelsmith
from levelsmith.text.edits import apply_edits
from tests.rooms.files import HOLE, OPEN, PILLAR, ROCK, STEP, TOMB, WALLED, document, file, found, lines
from tests.support import report, rules, run

GOOD = file(random=(STEP, OPEN), sides=(OPEN, STEP))
ROW = "0001120000"


def slip(old, new):
    assert old in GOOD
    return GOOD.replace(old, new, 1)


# Each: the text, its one rule, and whether its fix gives back the very file that had no slip.
SLIPS = {
    "long row": (slip(ROW, ROW + "0"), "wrong-room-size", True),
    "short row": (slip(ROW, ROW[:-1]), "wrong-room-size", True),
    "no-break space": (slip(ROW, "\xa0" + ROW), "wrong-room-size", True),
    "missing row": (slip("//Drop\n0000000000", "//Drop"), "wrong-room-size", True),
    "extra row": (slip("1111001111", "1111001111\n1111001111"), "wrong-room-size", True),
    "wide room": (slip(lines(HOLE), lines(HOLE).replace("\n", "1\n")), "wrong-room-size", True),
    "run together": (slip("1\n\n0", "1\n0"), "wrong-room-size", True),
    "split": (slip(ROW, "\n" + ROW), "wrong-room-size", True),
    "rows joined": (slip(ROW + "\n", ROW), "wrong-room-size", True),
    "row broken": (slip(ROW, "0001\n120000"), "wrong-room-size", True),
    "note on a room": (slip("//Drop\n", "//Drop\nthe easy one\n"), "wrong-room-size", False),
    "note among rooms": (slip("//Drop\n", "//Drop\nthe easy one\n\n"), "wrong-room-size", False),
    "unclosed comment": (slip("*/\n", ""), "syntax-error", True),
    "unopened comment": (slip("/*\n", ""), "syntax-error", True),
    "chance over 100": (slip("50%", "500%"), "invalid-value", False),
    "misspelt heading": (slip("//Sides", "//Side"), "unknown-set", True),
    "renamed heading": (slip("//Drop", "//Fall"), "unknown-set", True),
    "wordy heading": (slip("//Drop", "// Drop rooms:"), "unknown-set", True),
    "heading without slashes": (slip("//Drop", "Drop"), "unknown-set", True),
    "fifth set": (GOOD + "//Boss\n" + lines(OPEN), "unknown-set", False),
    "note like a heading": (slip("//Drop\n", "//Drop\n//todo\n"), "unknown-set", False),
    "first heading lost": (slip("//Random\n", ""), "missing-set", True),
    "last set lost": (GOOD[: GOOD.index("//Landing")], "missing-set", False),
    "empty set": (slip(lines(HOLE), ""), "empty-set", True),
    "room above the headings": (slip("//Random", lines(HOLE) + "//Random"), "room-outside-set", False),
    "title": ("My rooms\n\n" + GOOD, "room-outside-set", False),
    "heading twice": (GOOD + "//Random\n" + lines(HOLE), "duplicate-set", False),
    "two blank lines": (slip("1\n\n0", "1\n\n \n\n0"), "extra-blank-line", True),
    "letter for a digit": (slip(ROW, "OO01120000"), "unknown-tile", True),
    "digit of another script": (slip(ROW, "000\u0661120000"), "unknown-tile", True),
    "tile not in the legend": (slip("2 = wall, 50%\n", ""), "unknown-tile", False),
    "copy": (GOOD + "\n" + lines(OPEN), "duplicate-room", False),
    "heading in lower case": (slip("//Drop", "// drop"), "not-portable", True),
    "indented row": (slip(ROW, "\t" + ROW), "not-portable", True),
    "remark": (slip(ROW, ROW + "  // a step"), "not-portable", False),
}


@pytest.mark.slow
@pytest.mark.parametrize("name", SLIPS)
def test_one_slip_gives_one_finding(name, snapshot):
    text, rule, _ = SLIPS[name]
    assert rules(text, "rooms") == [rule]
    assert report(text, "rooms") == snapshot


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r", "\r\r\n"])
@pytest.mark.parametrize("name", [name for name, (_, _, restores) in SLIPS.items() if restores])
def test_the_fix_undoes_the_slip(name, newline):
    text = SLIPS[name][0].replace("\n", newline)
    [violation] = found(text)
    assert apply_edits(text, violation.finding.fix.edits) == GOOD.replace("\n", newline)
    assert violation.finding.fix.safe == (violation.rule.name in ("extra-blank-line", "not-portable"))


@pytest.mark.parametrize("rooms", [0, 1, 4, 9])
def test_a_file_without_headings_gets_one_finding_whose_fix_adds_them(rooms):
    text = "\n".join(lines(f"{number:010b} " + HOLE[11:]) for number in range(rooms))
    [violation] = found(text)
    assert violation.rule.name == "missing-set"
    assert found(apply_edits(text, violation.finding.fix.edits)) == []


def test_rooms_without_headings_are_still_checked():
    assert rules(lines(OPEN) + "\n" + lines(OPEN)[1:], "rooms") == ["missing-set", "wrong-room-size"]


def test_a_tile_added_or_cut_anywhere_is_reported_on_its_row_alone():
    random, rooms = Random(0), document(TOMB).file.rooms
    for _ in range(200):
        start = random.choice(random.choice(rooms).text.starts)
        at = start + random.randrange(10)
        text = TOMB[:at] + random.choice([TOMB[at + 1 :], "1" + TOMB[at:], "x" + TOMB[at:]])
        assert [(each.rule.name, each.finding.span.start) for each in found(text)] == [
            ("wrong-room-size", start)
        ]


def test_rooms_that_all_have_another_size_point_at_the_configuration():
    [violation] = found(TOMB, size=(12, 9))
    assert "size = [10, 8]" in violation.finding.help


@pytest.mark.parametrize(
    "text",
    [
        "\n\n" + GOOD + "\n\n\n",
        GOOD.replace("\n", " \t\n"),
        GOOD.replace("\n//", "\n\n//").replace("Drop\n", "Drop\n\n"),
        GOOD.replace("*/\n", "*/ "),
        GOOD.replace("\n", "\r\r\n"),
        "".join(line + ("\n", "\r\n", " \r")[n % 3] for n, line in enumerate(GOOD.split("\n"))),
    ],
)
def test_harmless_layouts_give_the_same_level(text):
    assert found(text) == []
    assert (
        levelsmith.parse(text, "rooms").generate(1).cells == levelsmith.parse(GOOD, "rooms").generate(1).cells
    )


@pytest.mark.parametrize(
    ("sets", "cause"),
    [
        ({"sides": (WALLED,)}, "its left and right edges are closed"),
        ({"sides": ("0000^00000 " * 8,)}, "walls or hazards inside it"),
        ({"drop": (OPEN,)}, "its bottom edge is closed"),
        ({"landing": ("1111111111 " + OPEN[11:],)}, "its top edge is closed"),
        ({"sides": ("0000200000 " * 8,)}, None),
        ({"drop": ("1000000000 " * 8,), "landing": ("0000000001 " * 8,), "random": (ROCK,)}, None),
    ],
)
def test_sealed_rooms(sets, cause):
    assert [(each.rule.name, cause in each.finding.message) for each in found(file(**sets))] == (
        [("sealed-room", True)] if cause else []
    )


@pytest.mark.slow
@pytest.mark.parametrize(
    ("sets", "rooms"),
    [
        ({"sides": (OPEN, WALLED, STEP)}, ["Sides room 2"]),
        ({"sides": (OPEN, STEP, PILLAR)}, ["Sides room 3"]),
        ({"drop": (HOLE, OPEN)}, ["Drop room 2"]),
        ({"landing": ("1111111111 " + OPEN[11:],)}, ["Landing room 1"]),
        ({"sides": [WALLED.replace("00", pair, 1) for pair in ("00", "01", "10", "11")]}, ["Sides room"] * 4),
    ],
)
def test_needs_repair_blames_the_planted_room_with_a_seed_that_shows_it(sets, rooms):
    text = file(**sets)
    findings = [each.finding for each in found(text, sampling=True) if each.rule.name == "needs-repair"]
    assert len(findings) == len(rooms)
    for finding, room in zip(findings, rooms, strict=True):
        assert room in finding.message
        assert finding.span.start in [
            each.span.start for each in document(text).generate(finding.seed).obstacles
        ]


def test_the_sampled_findings_as_printed(folder, snapshot):
    folder({"a.rooms": file(sides=(OPEN, PILLAR)), "levelsmith.toml": "[rooms]\nrestarts = 2"})
    assert run("check", "a.rooms").out == snapshot


@pytest.mark.slow
def test_unplayable_gives_the_true_share_and_heeds_min_playable(folder):
    folder({"a.rooms": file(sides=(OPEN, PILLAR)), "levelsmith.toml": "[rooms]\nrestarts = 2"})
    rooms = levelsmith.load("a.rooms")
    [finding] = [each for each in rooms.check() if each.rule == "unplayable"]
    failed = [seed for seed in range(200) if not rooms.generate(seed).playable]
    assert (finding.severity, finding.seed, finding.chance) == ("warning", failed[0], len(failed) / 200)
    folder({"levelsmith.toml": f"[rooms]\nrestarts = 2\n[check]\nmin-playable = {(200 - len(failed)) / 200}"})
    assert "unplayable" not in {each.rule for each in levelsmith.load("a.rooms").check()}


def test_solid_rock_is_an_error_but_does_not_block(folder):
    folder({"a.rooms": file(*[(ROCK,)] * 4)})
    assert "error[unplayable]" in run("check", "a.rooms").out
    assert run("generate", "a.rooms").code == 0


def test_a_comment_silences_a_rule():
    text = file(random=(STEP.replace("2", "?"),), sides=(OPEN, WALLED))
    assert rules(text, "rooms") == ["unknown-tile", "sealed-room"]
    text = text.replace("1\n\n1", "1\n\n// levelsmith: ignore sealed-room, needs-repair\n1")
    text = text.replace("?0000", "?0000 // levelsmith: ignore unknown-tile")
    assert rules(text, "rooms") == []


def test_no_level_is_made_of_a_tile_that_might_be_a_wall(folder):
    folder({"a.rooms": slip("2 = wall, 50%\n", "")})
    assert run("check", "a.rooms").code == 1
    made = run("generate", "a.rooms", "--output-format", "json")
    assert (made.out, "error[unknown-tile]" in made.err) == ("", True)


def test_a_level_past_the_limit_is_refused(folder):
    folder({"a.rooms": GOOD, "levelsmith.toml": "[rooms]\nsize = [999999999, 999999999]"})
    assert [each.rule for each in levelsmith.load("a.rooms").check()] == ["too-large"]
    assert run("generate", "a.rooms").code == 1


def test_fix_applies_only_the_safe_fixes(folder):
    text = slip("//Drop", "// drop").replace("1\n\n0", "1\n\n\n0").replace(ROW, ROW[1:], 1)
    path = folder({"a.rooms": text}) / "a.rooms"
    assert run("check", "--fix", path).code == 1
    assert path.read_text() == slip(ROW, ROW[1:])
