"""What a spreadsheet or a word processor does to a level in CSV is named as such."""

import levelsmith
from levelsmith.lint.context import Context
from tests.grid.games import document

TILES = '\n"-1" = {}\n"1" = { kind = "solid" }\n'


def messages(text):
    return [each.finding.message for each in document(text, 'cells = "csv"', TILES).check(Context())]


def test_a_title_that_is_filled_up_with_separators_is_no_row():
    assert messages("Level one,,,\n1,1,1,1\n1,-1,-1,1\n1,1,1,1\n") == ["this line is not a row of tiles"]


def test_a_minus_sign_suggests_the_negative_number():
    assert messages("1,\u22121\n1,1\n") == ["`\u22121` is not in the legend; did you mean `-1`?"]


def test_a_blank_line_in_a_weaver_level_is_pointed_out():
    def found(text):
        return [(each.severity, each.message) for each in levelsmith.parse(text, "weaver").check()]

    [(severity, message)] = found("s,1\n\n1,1\n")
    assert severity == "info"
    assert message.endswith("this blank line counts as an empty row of the level")
    assert found("s,1\n,\n1,1\n") == []
