from random import Random

import pytest

from levelsmith.lint.context import Context
from levelsmith.text.edits import apply_edits
from tests.grid.games import JUMP, RUNNER, TILES, WALK, config, document, found, lines, violations
from tests.support import run

SIZE = "size = [4, 3]"
SPACED = '\n" " = { name = "air" }\n"#" = { kind = "solid" }'
NO_EXIT = TILES.replace('kind = "exit"', 'kind = "open"')
KEYED = TILES + '"K" = { name = "key", min = 1, max = 2 }'

MISTAKES = {
    "unknown tile": ("#### #h.# #h.#", "", TILES, [("unknown-tile", 2, 2)]),
    "no-break space": ("####\n#\xa0.#\n", "", TILES, [("unknown-tile", 2, 2)]),
    "curly quote": ("#### #\u201c.#", "", TILES, [("unknown-tile", 2, 2)]),
    "short first row": ("### #..# ####", "", TILES, [("wrong-row-length", 1, 1)]),
    "stray character": ("#### #.\u200b.# ####", "", TILES, [("wrong-row-length", 2, 1)]),
    "two rows that differ": ("##x## ####", "", TILES, [("wrong-row-length", 1, 1)]),
    "title": ("Level one\n####\n#..#\n####\n", SIZE, TILES, [("wrong-row-length", 1, 1)]),
    "blank lines inside": ("####\n \n\n#..#\n####\n", SIZE, TILES, [("wrong-row-length", 2, 1)]),
    "wiped row": ("####\n\n####\n", SIZE, TILES, [("wrong-row-length", 2, 1)]),
    "every row too long": ("##### #...# #####", SIZE, TILES, [("wrong-row-length", 1, 1)]),
    "trimmed spaces": ("####\n#\n####\n", "", SPACED, [("wrong-row-length", 2, 1)]),
    "row too many": ("#### #..# #..# ####", SIZE, TILES, [("wrong-room-size", 4, 1)]),
    "row too few": ("#### ####", SIZE, TILES, [("wrong-room-size", 2, 1)]),
    "empty": ("\n \n", JUMP, KEYED, [("wrong-room-size", 1, 1)]),
    "too many": ("K.K.K", "", KEYED, [("tile-count", 1, 5)]),
    "too few": (".....", "", KEYED, [("tile-count", 1, 1)]),
    "mistyped, and so not too few": ("..k..", "", KEYED, [("unknown-tile", 1, 3)]),
    "no start": ("$#.>", WALK, TILES, [("missing-start", 1, 1)]),
    "no exit": ("@..$", WALK, TILES, [("unplayable", 1, 1)]),
    "walled item": ("@.>#$", WALK, TILES, [("unreachable-item", 1, 5)]),
    "walled exit": (".@..#>", WALK, TILES, [("unplayable", 1, 4)]),
    "one of two exits": ("@.>#>", WALK, TILES, [("unreachable-item", 1, 5)]),
    "a game with no exit": ("@$#$", WALK, NO_EXIT, [("unreachable-item", 1, 4)]),
    "wide pit": ("......... ##.....##", RUNNER, TILES, [("unplayable", 2, 5)]),
    "lower edge": ("@.......> ##.....##", JUMP, TILES, [("unplayable", 1, 2)]),
    "closed first column": ("#.. ###", RUNNER, TILES, [("unplayable", 1, 1)]),
    "sometimes blocked": ("@?.> .#*#", WALK, TILES, [("unplayable", 1, 1)]),
    "item sometimes cut off": ("$?@>", WALK, TILES, [("unreachable-item", 1, 1)]),
    "chance item walled": ("*#@>", WALK, TILES, [("unreachable-item", 1, 1)]),
    "size past the limit": ("#", "size = [1001, 1000]", TILES, [("too-large", 1, 1)]),
}


@pytest.mark.parametrize("name", MISTAKES)
def test_a_mistake_is_found_at_its_place_and_printed(folder, snapshot, name):
    level, keys, tiles, expected = MISTAKES[name]
    assert found(level, keys, tiles) == expected
    folder({"levelsmith.toml": config(keys, tiles), "level.txt": lines(level)})
    assert run("check").out == snapshot


@pytest.mark.parametrize(
    ("level", "keys", "tiles"),
    [
        pytest.param("\n \n####  \n#..#\t\n####\n\n\t\n", SIZE, TILES, id="blanks that are no tiles"),
        pytest.param("\n    \n#  #\n    \n\n", SIZE, SPACED, id="rows of spaces"),
        pytest.param("$#.>", "", TILES, id="no movement, so no reach"),
        pytest.param("@$.$", WALK, NO_EXIT, id="every item of a game with no exit"),
        pytest.param(
            "......... ##.....##", RUNNER.replace("true", "false"), TILES, id="a floor without pits"
        ),
        pytest.param("@#> ###", f"{JUMP}\npits = true", TILES, id="through the sky"),
        pytest.param(".... ##.. .#.. ####", RUNNER, TILES, id="from any cell of the first column"),
    ],
)
def test_what_is_no_mistake(level, keys, tiles):
    assert found(level, keys, tiles) == []


def test_the_sky_is_closed_without_pits_and_for_one_who_walks():
    for keys in (JUMP, f"{WALK}\npits = true"):
        assert ("unplayable", 1, 1) in found("@#> ###", keys)


@pytest.mark.parametrize(
    "name",
    [
        "unknown tile",
        "no-break space",
        "short first row",
        "stray character",
        "blank lines inside",
        "trimmed spaces",
    ],
)
def test_a_fix_mends_its_mistake(name):
    level, keys, tiles, _ = MISTAKES[name]
    [violation] = violations(level, keys, tiles)
    assert found(apply_edits(lines(level), violation.finding.fix.edits), keys, tiles) == []


def test_chance_gives_a_warning_with_the_odds_a_seed_and_the_tile_to_blame():
    level = "@.?.> ?#.#?"
    [violation] = violations(level, WALK, seeds=2000)
    finding = violation.finding
    assert violation.severity == "warning"
    assert finding.chance == 0.25
    assert not document(level, WALK).generate(finding.seed).playable
    assert [each.span.start for each in finding.related] == [2]
    assert violations(level, WALK, min_playable=0.6) == []
    assert violations(level, WALK, sampling=False) == []


def test_an_item_that_only_lost_levels_miss_has_no_finding_of_its_own():
    assert found("@?$>", WALK) == [("unplayable", 1, 1)]
    assert found("@?$>", WALK, min_playable=0.7) == []
    assert found("$?@?>", WALK) == [("unreachable-item", 1, 1), ("unplayable", 1, 3)]


def test_a_level_that_no_seed_lets_through_is_an_error():
    assert {each.severity for each in violations("@?#>", WALK)} == {"error"}


def test_the_limit_of_cells():
    assert found("#" * 1_000_000) == []
    assert found("#" * 1_000_001) == [("too-large", 1, 1)]


@pytest.mark.slow
@pytest.mark.parametrize("tiles", [TILES, SPACED])
def test_a_text_is_readable_exactly_if_nothing_blocks_it(tiles):
    random, readable = Random(1), 0
    for _ in range(1500):
        text = "".join(
            random.choices(["##", "##", "#", " ", "x", "\n", "\n", "\r\n", "\t"], k=random.randint(0, 6))
        )
        file = document(text + "\n", random.choice(["", "size = [2, 2]"]), tiles)
        assert bool(file.map.blueprint) != any(each.blocks for each in file.check(Context())), repr(text)
        readable += bool(file.map.blueprint)
    assert readable > 50
