"""Mistakes as designers make them, beside what is printed for each."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import levelsmith
from levelsmith.generators.blockcode import keywords
from levelsmith.tasks import linter
from levelsmith.text.edits import apply_edits
from tests.support import loaded, mended, report, rules

MAP = "Map\n  s1 .  .  f1\n  1  1  2  3\nEndOfMap\n"
CODE = "4.4.5.Test...:,s1.2,f1.,y1.,y1.,y2.,y3."

WORDS = {
    "used up": MAP
    + "Fill 3 Ice EndOfLine\nReplacePoint 3 Rock Rock EndOfLine\nFill 1 Rock EndOfLine Fill 2 Rock EndOfLine",
    "placed later": MAP + "ReplacePoint Ice Rock EndOfLine\nFill 1 Ice EndOfLine",
    "short in some maps": MAP + "ReplacePoint 1 Rock Percent 25 EndOfLine\nReplacePoint 1 Ice Ice EndOfLine",
    "always short": MAP + "ReplacePoint 1 Rock Rock Rock EndOfLine",
    "short after a surround": MAP + "SurroundPoint 1 Ice EndOfLine\nReplacePoint 2 Rock EndOfLine",
    "misspelt verb": MAP + "ReplacePont 1 Rock EndOfLine\nReplacePoint Rock Ice EndOfLine",
    "misspelt blocks": MAP + "ReplacePoint 1 Rok EndOfLine\nFill Strat Ice EndOfLine",
    "no EndOfLine": MAP + "ReplacePoint 1 Rock\nFill 2 Rock",
    "misspelt EndOfLine": MAP + "ReplacePoint 1 Rock EndOfLin\nFill 2 Rock EndOfLine",
    "arguments": MAP + "Fill 1 Rock Ice EndOfLine\nReplacePoint 2 EndOfLine",
    "values": MAP + "Fill 1 Rock Percent 120 EndOfLine\nWallCount 9 To 3 EndOfLine\nWalls 12345678901",
    "percent sign": MAP + "Fill 1 Rock 50% EndOfLine",
    "dangling OR": MAP + "Fill 1 Rock OR EndOfLine",
    "idle": MAP
    + "Fill 1 Ice LastPercent EndOfLine\nFill 2 Ice Percent 0 EndOfLine\nRock Fill 3 Ice EndOfLine",
    "commands only": "ReplacePoint 1 Rock Rock EndOfLine\nFill 2 Ice EndOfLine",
    "empty": "",
    "ragged": "Map\n  s1 . f1\n  . .\n  . . .\nEndOfMap",
    "unknown tile": "Map\n  s1 Rok f1\n  . # .\nEndOfMap",
    "no EndOfMap": "Map\n  s1 1 f1\nFill 1 Ice EndOfLine",
    "curly quotes": "Name \u201cCastle\u201d\nMap\n  s1 f1\nEndOfMap",
    "quote in a name": 'Name "The "Keep"!"\nMap\n  s1 f1\nEndOfMap',
    "no-break space": "Map\n  s1\xa0. f1\nEndOfMap",
    "other digits": "Walls \u0663\nMap\n  s1 f1\nEndOfMap",
    "terminal escape": "Map\n  s1 \x1b[31m f1\nEndOfMap",
    "start sometimes lost": "Map\n  s1 . f1\nEndOfMap\nFill Start Rock Percent 10 EndOfLine",
    "gap": "Map\n  s1 c1 c3 t1 f1\nEndOfMap",
    "walled in": "Map\n  s1 r1 f1\nEndOfMap",
    "sometimes walled in": "Map\n  s1 1 f1\n  . 1 .\nEndOfMap\n"
    "ReplacePoint 1 Rock EndOfLine\nFill 1 Rock Percent 20 EndOfLine",
}
CODES = {
    "unknown tile": CODE + ",w7.",
    "past the end": "2.1.0.Test...:,s1.,f1.,r1.,r1.",
    "no EndOfLine": CODE + ",y13.,y1.,r1.",
    "short header": "4.4.Test:,s1.2,f1.",
    "no size": "0.4.5.Test...:,s1.",
    "too large": "99999.99999.5.Test...:,s1.,f1.",
    "no colon": "4.4.5.Test...,s1.2,f1.",
    "stray text": "4.1.5.Test...:,s1.hello.2,f1.",
}


@pytest.mark.parametrize("name", WORDS)
def test_words(name, snapshot):
    assert report(WORDS[name], "blockcode", ignore=["unused-selector"]) == snapshot


@pytest.mark.parametrize("name", CODES)
def test_map_codes(name, snapshot):
    assert report(CODES[name], "pathery", ignore=["unused-selector"]) == snapshot


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        ("ReplacePoint 1 Rock OR Ice", "ReplacePoint 1 Rock OR ReplacePoint 1 Ice"),
        ("Fill 1 Rock OR Ice Percent 5", "Fill 1 Rock OR Fill 1 Ice Percent 5"),
        ("Fill 1 Teleport", "Fill 1 TeleportIn1"),
        ("Fill 1 Teleprt", "Fill 1 TeleportIn1"),
        ("Fill 1 TeleportOut", "Fill 1 TeleportOut1"),
        ("Fill 1 Teleport In 3", "Fill 1 TeleportIn3"),
        ("Fill 1 Checkpoint", "Fill 1 CheckpointA"),
        ("Fill 1 Chekpoint", "Fill 1 CheckpointA"),
        ("Fill 1 Waypoint B", "Fill 1 CheckpointB"),
        ("Fill 1 Next Waypoint", "Fill 1 NextWaypoint"),
        ("Fill 1 Waypoint", "Fill 1 NextWaypoint"),
        ("Fill Waypoint Ice", "Fill CheckpointA Ice"),
        ("Fill 1 Ice % 50", "Fill 1 Ice Percent 50"),
        ("Fill 1 Ice 50 %", "Fill 1 Ice Percent 50"),
        ("Fill 1 Ice Last %", "Fill 1 Ice LastPercent"),
        ("Fill 1 Ice NotLast %", "Fill 1 Ice NotLastPercent"),
        ("Fill 1 Ice Not Last Percent", "Fill 1 Ice NotLastPercent"),
        ("Replace Point 1 Ice", "ReplacePoint 1 Ice"),
    ],
)
def test_the_fix_is_what_was_meant(written, meant):
    text = f"{MAP}{written} EndOfLine"
    (error,) = (each for each in linter.check(loaded(text, "blockcode")) if each.blocks)
    assert apply_edits(text, error.finding.fix.edits) == f"{MAP}{meant} EndOfLine"


@pytest.mark.parametrize(
    ("row", "rule", "severity"),
    [
        ("s1 1 . f1", "missing-start", "error"),
        ("s1 . 1 f1", "missing-finish", "error"),
        ("s1 1 . 1 . f1", "missing-start", "warning"),
        ("s1 . c1 1 . c2 f1", "checkpoint-gap", "error"),
        ("s1 f1 t1 . 1 u1", "unpaired-teleport", "warning"),
    ],
)
def test_the_command_that_wrote_over_a_tile_is_blamed(row, rule, severity):
    text = f"Map\n{row}\nEndOfMap\nSurroundPoint 1 Ice EndOfLine\nFill Ice Unbuildable EndOfLine"
    (found,) = (each for each in levelsmith.parse(text, "blockcode").check() if each.rule == rule)
    assert (found.start.line, found.severity) == (4, severity)


def test_a_broken_line_leaves_the_rest_analysed():
    text = MAP + "Fill 2 ?? EndOfLine\nReplacePoint 1 Rock Rock Rock EndOfLine\nFill 3 Ice EndOfLine"
    assert rules(text, "blockcode") == ["unknown-block", "not-enough-blocks"]


def test_a_block_that_an_earlier_command_places_is_known():
    text = "Map\ns1 1 f1\nEndOfMap\nFill 1 Rock EndOfLine\nReplacePoint Rock Ice EndOfLine"
    assert rules(text, "blockcode") == []


@pytest.mark.parametrize(
    "code",
    [
        "4.1.0.A...:,s1.2,f1.",
        "4.1.0.A...:0,s1.2,f1",
        "5.1.0.A...:,s1.2,f1.1,",
        "4.1.0.A...:,s\r\n1.2,\nf1.\n",
        "4x1.c0.r0.w0.t0.A.:0s.2f.",
    ],
)
def test_every_accepted_spelling_of_a_code(code):
    file = levelsmith.parse(code, "pathery")
    assert file.check() == []
    assert file.generate(0).cells[0][:4] == ["s1", ".", ".", "f1"]


@pytest.mark.parametrize(
    ("text", "format", "rule"),
    [
        (WORDS["commands only"], "blockcode", "missing-map"),
        (WORDS["ragged"], "blockcode", "wrong-row-length"),
        ("Map\ns1 1 f1\nEndOfMap\nFill 1 Ise EndOfLine", "blockcode", "unknown-block"),
        ("3.2.0.A...:,s1.,y1.,f1.,y13.,y1.,z5.", "pathery", "missing-end-of-line"),
    ],
)
def test_a_fix_leaves_nothing_to_report(text, format, rule):
    assert rules(mended(text, format, rule), format) == []


VOCABULARY = [
    *map(str, keywords.Keyword),
    "1",
    "2",
    "s1",
    "f1",
    "Rock",
    ".",
    "50",
    '"',
    "//",
    "\n",
    "\r",
    "-3",
]
SOUP = st.lists(st.sampled_from(VOCABULARY) | st.text(max_size=3), max_size=30).map(" ".join)
CODE_SOUP = st.lists(
    st.sampled_from(
        [
            ",y1.",
            ",y12.",
            ",y13.",
            ",y11.",
            ",y17.",
            ",y18.",
            ",y19.",
            ",y21.",
            ",r1.",
            "2",
            ",",
            ".",
            ":",
            "\n",
        ]
    )
)


@settings(max_examples=500)
@given(st.text() | SOUP | SOUP.map(MAP.__add__) | CODE_SOUP.map(lambda items: CODE + "".join(items)))
def test_any_text_gives_findings_and_never_a_traceback(text):
    file = loaded(text, "blockcode")
    found = linter.check(file, linter.Selection(seeds=2))
    assert all(0 <= each.finding.span.start <= each.finding.span.end <= len(text) for each in found)
    if not any(each.blocks for each in found):
        assert file.document.generate(0).metrics["route_length"] >= 0
    mended_file, _ = linter.fix(file)
    assert linter.fix(mended_file)[1] == 0
