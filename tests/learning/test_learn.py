"""`Learn` makes new, playable levels of the examples' windows, and says why where it cannot."""

import json
import re
from collections import Counter
from math import log
from pathlib import Path
from random import Random
from statistics import median
from zlib import crc32

import pytest

import levelsmith
from levelsmith.generators.dice import stream
from levelsmith.generators.learning.lesson import Lesson
from levelsmith.generators.learning.patterns import Terrain
from levelsmith.generators.learning.wave import FREE, Steps
from levelsmith.project.workspace import Workspace
from tests.learning.games import CLOISTER, MARIO, RUNNER, rows_of, windows
from tests.support import EXAMPLES, run, shared

PINNED = [1310990330, 681908229, 4183011532, 2809397706, 1250001670, 704551994, 1775883850, 2607670267]
SIX = " ".join(f'"levels/{number}.txt"' for number in range(1, 7))


def terrain(rows):
    return [re.sub("[^#w]", ".", row) for row in rows]


def examples_in(folder):
    return [path.read_text().split() for path in sorted(folder.glob("*.txt"))]


def program(*commands, base="Size 15 By 9 Of floor"):
    lines = ['Format "cloister"', base, *(f"{each} EndOfLine" for each in commands)]
    Path("own.blockcode").write_text("\n".join(lines) + "\n")
    return levelsmith.load("own.blockcode")


def test_every_window_is_an_examples_and_every_level_is_sound(cloister):
    known = {each for rows in examples_in(cloister / "levels") for each in windows(terrain(rows))}
    levels = list(map(levelsmith.load("more.blockcode").generate, range(20)))
    for level in levels:
        assert set(windows(terrain(rows_of(level)))) <= known
        assert (level.playable, list(level.problems)) == (True, [])
    assert len({tuple(terrain(rows_of(level))) for level in levels}) == 20


def test_stored_seeds_keep_their_levels(cloister):
    file = levelsmith.load("more.blockcode")
    assert [crc32("".join(rows_of(file.generate(seed))).encode()) for seed in range(8)] == PINNED


def test_no_option_and_no_new_neighbour_changes_a_seed(cloister):
    def cells(*flags):
        result = run("generate", "more.blockcode", "--seed", 0, "--count", 8, "--output-format=json", *flags)
        return [json.loads(line)["cells"] for line in result.out.splitlines()]

    before = cells()
    (cloister / "levels/0.txt").write_text("###\n#.#\n###\n")
    assert len(before) == 8
    assert cells("--states", 1) == before


def test_an_example_gives_the_same_however_it_is_saved_and_an_edit_outdates_the_program(cloister):
    file, example = Workspace().open(Path("more.blockcode")), cloister / "levels/2.txt"
    assert not file.folder.is_stale({})
    example.write_bytes(example.read_text().replace("\n", "\r\n").encode("utf-16"))
    assert file.folder.is_stale({})
    again = Workspace().open(Path("more.blockcode"))
    assert again.document.generate(3).plan.cells == file.document.generate(3).plan.cells


def test_a_selector_is_filled_to_fit_what_is_drawn_round_it(cloister):
    rows = ["#" * 15, *["#....111111111#"] * 3, "#####111111111#", *["#....111111111#"] * 3, "#" * 15]
    file = program(f"Learn 1 {SIX}", base="\n".join(["Map", *rows, "EndOfMap"]))
    known = {each for rows in examples_in(cloister / "levels") for each in windows(terrain(rows))}
    for seed in range(5):
        made = rows_of(file.generate(seed))
        assert [row[:5] for row in made] == [row[:5] for row in rows]
        assert set(windows([row[3:] for row in made])) <= known


def test_one_small_example_still_gives_new_levels(folder):
    example = "#########\n#@..#...#\n#...#.#.#\n#.#...#.#\n#.###.#>#\n#########\n"
    folder({"levelsmith.toml": CLOISTER, "levels/1.txt": example})
    file = program('Learn "levels/1.txt"', "ReplacePoint floor monk gate", base="Size 9 By 6 Of floor")
    levels = list(map(file.generate, range(8)))
    assert all(level.playable and not level.problems for level in levels)
    assert len({tuple(terrain(rows)) for rows in (example.split(), *map(rows_of, levels))}) == 9


def test_solving_again_changes_only_the_cells_round_a_place(cloister):
    lesson = next(Workspace().open(Path("more.blockcode")).document.program.commands()).lesson
    given, dice = Terrain(40, bytes([FREE]) * 40 * 9), stream(0)
    first = lesson.fill(given, dice, Steps(10**6))
    second = lesson.refill(given, first, (20, 4), dice, Steps(10**6))
    pairs = enumerate(zip(first.terrain.cells, second.terrain.cells, strict=True))
    columns = {place % 40 for place, (before, after) in pairs if before != after}
    assert columns
    assert columns <= set(range(15, 26))


def test_novelty_is_that_of_a_plain_comparison():
    dice = Random(0)

    def rolled():
        width, height = dice.randint(3, 7), dice.randint(3, 7)
        return Terrain(width, bytes([1, *dice.choices(range(10), k=width * height - 1)]))

    def same(level, example, dx, dy):
        theirs = {
            (x - dx, y - dy): tile for y, row in enumerate(example.rows()) for x, tile in enumerate(row)
        }
        return sum(
            0 < tile == theirs.get((x, y)) for y, row in enumerate(level.rows()) for x, tile in enumerate(row)
        )

    def offsets(room):
        return range(min(room, 0), max(room, 0) + 1)

    for _ in range(60):
        level, examples = rolled(), [rolled(), rolled()]
        most = max(
            same(level, each, dx, dy)
            for each in examples
            for dx in offsets(each.width - level.width)
            for dy in offsets(each.height - level.height)
        )
        assert Lesson(examples, 0, (), False).novelty(level) == 1 - most / sum(map(bool, level.cells))


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (None, "`bad.txt` cannot be found"),
        ("##\n##\n", "a level of 2x2, which is too small"),
        ("", "`bad.txt`"),
        ("###\n#Z#\n###\n", "is no level of the format `cloister`: in line 2"),
        (b"\x89PNG\0\0\xff", "it is not text"),
        (("#" * 400 + "\n") * 300, "the limit is 100,000"),
    ],
    ids=["missing", "small", "empty", "foreign", "binary", "large"],
)
def test_a_bad_example_gets_one_error_on_its_name(cloister, content, message):
    if content is not None:
        Path("bad.txt").write_bytes(content.encode() if isinstance(content, str) else content)
    [found] = program('Learn "levels/1.txt" "bad.txt"', "ReplacePoint floor monk key gate").check()
    assert (found.rule, found.start.line, found.start.column) == ("bad-example", 3, 22)
    assert message in found.message


@pytest.mark.parametrize("command", ["Learn", "Learn floor", "Learn levels/1.txt"])
def test_learn_needs_quoted_files(cloister, command):
    assert [each.rule for each in program(command).check()] == ["wrong-arguments"]


def test_learn_needs_a_format():
    [found] = levelsmith.parse('Map\ns1 . f1\nEndOfMap\nLearn "a.txt" EndOfLine', "blockcode").check()
    assert found.message == "Learn works only on a format of your own"


def test_patterns_that_cannot_fill_the_size_say_what_to_try(cloister):
    file = program(f"Learn {SIX}", "ReplacePoint floor monk key gate", base="Size 15 By 1 Of floor")
    [found] = [each for each in file.check() if each.rule == "cannot-learn"]
    assert (found.severity, found.start.line) == ("error", 3)
    assert "try a size near the examples' 15 By 9" in found.help
    assert file.generate(0).problems[0].rule == "cannot-learn"


def test_a_later_command_that_ruins_every_draft_is_blamed(cloister):
    program(f"Learn {SIX}", "ReplacePoint floor monk key gate", "SurroundBlock gate wall")
    found = json.loads(run("check", "own.blockcode", "--seeds", 2, "--output-format", "json").out)
    assert [each["start"]["line"] for each in found if each["rule"] == "unplayable"] == [5]


def test_an_editor_explains_completes_and_finds_the_source(cloister):
    file = Workspace().open(Path("more.blockcode"))
    document, text = file.document, file.document.source.text
    hover = str(document.editor.hover(text.index("Learn\n")))
    assert "From 6 levels it has" in hover
    assert "It leaves monk, key, gate and candle for later" in hover
    assert document.source.read(document.generate(0).origins[0]) == "Learn"
    assert document.editor.formatted() == text
    typing = text + 'Learn "levels/1.txt" "lev'
    offered = file.with_text(typing).document.editor.completions(len(typing))
    assert [each.label for each in offered if '"' in each.label] == SIX.split()[1:]


def test_the_command_replaces_nothing_unasked(cloister):
    written = Path("more.blockcode").read_text()
    Path("more.blockcode").write_text("// mine")
    assert run("learn", "levels", "-o", "more.blockcode").code == 2
    assert run("learn", "levels", "-o", "levels/1.txt", "--force").code == 2
    assert Path("more.blockcode").read_text() == "// mine"
    assert run("learn", ".", "-o", "more.blockcode", "--force").code == 0
    assert Path("more.blockcode").read_text() == written == run("learn", "levels").out


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["absent.txt"], "cannot read absent.txt"),
        (["levels", "more.blockcode"], "needs levels of a grid format"),
        (["levels", "--size", "wide"], "such as 40x14"),
        (["levels", "--size", "900x900"], "use a smaller map"),
    ],
)
def test_the_command_refuses_bad_input(cloister, arguments, message):
    result = run("learn", *arguments, "-o", "new.blockcode")
    assert (result.code, Path("new.blockcode").exists()) == (2, False)
    assert message in result.err


def test_under_a_puzzles_rules_the_outer_wall_is_not_taken_for_the_floor(folder):
    folder({path.name: path.read_bytes() for path in (EXAMPLES / "puzzlescript").iterdir()})
    assert "ReplacePoint background " in run("learn", "barn.csv").out


def test_a_platformers_start_and_exit_stand_on_the_ground(folder):
    table = CLOISTER.replace('"walk"', '"platformer"\npits = true')
    sky = "." * 24
    first = [
        sky,
        sky,
        "......###.......##......",
        sky,
        ".@.......#...........>..",
        "#####..########..#######",
    ]
    second = [
        sky,
        sky,
        "...##.......####........",
        sky,
        "..@..............##...>.",
        "########..###..#########",
    ]
    first[3] = "." * 21 + ">.."  # An exit of two cells is still one.
    folder({"levelsmith.toml": table, "levels/1.txt": "\n".join(first), "levels/2.txt": "\n".join(second)})
    assert run("learn", "levels", "-o", "more.blockcode").code == 0
    for level in map(levelsmith.load("more.blockcode").generate, range(10)):
        cells = "".join(rows_of(level))
        assert (level.playable, cells.count(">")) == (True, 1)
        assert [cells[cells.index(each) + 24] for each in "@>"] == ["#", "#"]


def test_levels_like_zeldas(folder):
    home = shared("corpus/games/zelda")
    folder({path.name: path.read_bytes() for path in home.iterdir()})
    assert run("learn", ".", "-o", "more.blockcode").code == 0
    images = [
        "".join(row[::across] for row in terrain(rows)[::down])
        for rows in examples_in(home)
        for across in (1, -1)
        for down in (1, -1)
    ]
    for level in map(levelsmith.load("more.blockcode").generate, range(60)):
        assert level.playable
        assert ["".join(rows_of(level)).count(each) for each in "A+g"] == [1, 1, 1]
        walls = "".join(terrain(rows_of(level)))
        assert min(sum(map(str.__ne__, walls, image)) for image in images) >= 10


@pytest.mark.slow
def test_levels_like_marios(folder):
    texts = {name: shared(f"corpus/vglc/mario/{name}").read_text() for name in MARIO}
    folder({"levelsmith.toml": RUNNER, **texts})
    assert run("learn", ".", "-o", "more.blockcode", "--size", "100x14").code == 0
    theirs = Counter(each for text in texts.values() for each in windows(text.split()))

    def divergence(first, second, epsilon=1e-5):
        ours, others = ((each.total() + epsilon) * (1 + epsilon) for each in (first, second))
        shares = (((first[key] + epsilon) / ours, (second[key] + epsilon) / others) for key in first)
        return sum(p * log(p / q) for p, q in shares)

    both_ways = []
    for level in map(levelsmith.load("more.blockcode").generate, range(20)):
        rows = rows_of(level)
        assert level.playable
        assert level.metrics["novelty"] >= 0.45
        assert not re.search(r"<(?!>)|(?<!<)>|\[(?!])|(?<!\[)]", "\n".join(rows))
        columns = "\n".join(map("".join, zip(*rows, strict=True)))
        assert not re.search(r"<(?!\[)|(?<![<\[])\[", columns)
        own = Counter(windows(rows))
        both_ways.append((divergence(theirs, own) + divergence(own, theirs)) / 2)
    assert median(both_ways) <= 1.6
