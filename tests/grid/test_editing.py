import pytest

from levelsmith.kit.editor import Kind
from tests.grid.games import TILES, WALK, document

ODD = "\n' ' = { name = 'air' }\n'\\' = { name = 'slope', kind = 'solid' }"


def test_hover_says_what_a_tile_is_and_whether_the_player_gets_there():
    editor = document("@>#$", WALK).editor
    assert editor.hover(0).paragraphs == [
        "Kind: start. The player passes through it.",
        "Cell 0,0. The level has 1 of this tile, and must have at most 1. The player can get here.",
    ]
    assert editor.hover(3).title == "$ = gold"
    assert editor.hover(3).paragraphs[1].endswith("The player cannot get here.")
    assert editor.hover(4) is None
    assert "It appears 25% of the time" in document("?").editor.hover(0).paragraphs[0]
    assert document("x").editor.hover(0).title == "x = unknown tile"
    assert document(" \\\n", tiles=ODD).editor.hover(0).title == "space = air"


def test_completion_offers_tiles_and_on_an_empty_line_a_row_or_a_level():
    def offers(text, offset, keys="", tiles=ODD):
        return [(each.label, each.snippet) for each in document(text, keys, tiles).editor.completions(offset)]

    assert offers(" \\ \n", 1) == [("space", " "), ("\\", None)]
    assert offers(" \\ \n", 4)[0] == ("blank row", "$0   ")
    assert offers("\n", 0, "size = [2, 2]", "\n'$' = {}")[0] == ("blank level", "$0\\$\\$\n\\$\\$")


def test_the_uses_of_a_tile():
    name = document("^.^ .^.").editor.name_at(3)
    assert [span.start for span in name.uses] == [0, 2, 5]


def test_tokens_symbols_and_hints():
    editor = document("@..$> #####", WALK).editor
    kinds = [(0, 1, Kind.START), (1, 3, Kind.OPEN), (3, 4, Kind.ITEM), (4, 5, Kind.EXIT), (6, 11, Kind.SOLID)]
    assert list(editor.tokens()) == kinds
    assert [(each.name, each.detail) for each in editor.symbols()] == [
        ("player", "0,0"),
        ("gold", "3,0"),
        ("door", "4,0"),
    ]
    assert [each.text for each in editor.hints()] == ["5x2, 1 item, 4 moves to the exit"]
    assert [each.text for each in document("### ## ###").editor.hints()] == ["3x3", "2 of 3 tiles"]


def test_a_seed_is_found_for_a_chance_tile():
    file = document("#?")
    assert file.editor.seed_search(0) is None
    accepts = file.editor.seed_search(1).accepts
    levels = list(file.generate_many(range(20)))
    assert [accepts(each) for each in levels] == [
        next(each.grid.rows())[1].spelling == "?" for each in levels
    ]


def test_a_broken_level_is_still_drawn():
    assert document("##").editor.close_up(0) is None
    grid = next(document("### #x ### ####").editor.close_up(0).shapes()).grid
    assert [tile.look.glyph for tile in list(grid.rows())[1]] == ["██", "??", "??", ""]


@pytest.mark.parametrize(
    ("text", "tiles", "tidy"),
    [
        ("\r\n \r\n## \r\n#.\t\n..", TILES, "##\r\n#.\n..\r\n"),
        ("\n  \n\\ \n\n", ODD, "  \n\\ \n"),
        ("##\n#\n", TILES, None),
    ],
)
def test_formatting_drops_only_what_is_no_tile(text, tiles, tidy):
    assert document(text, tiles=tiles).editor.formatted() == tidy
    assert document(tidy or text, tiles=tiles).editor.formatted() == tidy
