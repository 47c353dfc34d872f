"""Arithmetic on metrics, `--sort`, and `analyze` on many levels."""

import json
from pathlib import Path
from random import Random

import pytest

import levelsmith
from levelsmith.tasks.formulas import Formula
from tests.learning.games import CLOISTER
from tests.support import run


def records(*arguments):
    return list(map(json.loads, run(*arguments, "--output-format", "json").out.splitlines()))


def corridor(moves):
    return "@" + "." * (moves - 1) + ">\n"


def test_a_formula_has_the_value_that_python_gives_it():
    dice, metrics = Random(0), {"a": 3, "b": 7, "count.one-way": 2}

    def rolled(depth):
        if not depth:
            return dice.choice([*metrics, "5", ".5"])
        form = dice.choice(["{} {} {}", "({} {} {})", "-{} {} {}"])
        return form.format(rolled(depth - 1), dice.choice("+-*/"), rolled(dice.randrange(depth)))

    for text in (rolled(3) for _ in range(300)):
        try:
            expected = pytest.approx(eval(text.replace("count.one-way", "2"), {"a": 3, "b": 7}))
        except ZeroDivisionError:
            expected = None
        assert Formula.parse(text).value(metrics) == expected, text


def test_where_takes_arithmetic_on_both_sides(cloister):
    file = levelsmith.load("more.blockcode")
    levels = list(map(file.generate, range(20)))
    fitting = [
        each.seed for each in levels if each.metrics["route_length"] / 2 > each.metrics["count.wall"] / 7
    ]
    found = file.find(where="route_length / count.candle > count.wall / 7", seeds=range(20))
    assert 0 < len(fitting) < 20
    assert [each.seed for each in found] == fitting
    result = run("generate", "levels/1.txt", "--where", "1 / (count.key - 1) > 0")
    assert (result.code, "divides by zero" in result.err) == (1, True)


def test_sort_orders_the_levels_and_numbers_their_files(cloister):
    flags = ("generate", "more.blockcode", "--seed", 0, "--count", 10)
    lengths = {each["seed"]: each["metrics"]["route_length"] for each in records(*flags)}
    assert [each["seed"] for each in records(*flags, "--sort", "-route_length")] == sorted(
        lengths, key=lambda seed: -lengths[seed]
    )
    assert run(*flags, "--sort", "route_length", "--output-format", "source", "-o", "new").code == 0
    names = [f"more-{rank:02}-{seed}.txt" for rank, seed in enumerate(sorted(lengths, key=lengths.get), 1)]
    assert sorted(path.name for path in Path("new").iterdir()) == names
    assert "did you mean route_length?" in run(*flags, "--sort", "length").err


def test_count_on_a_file_without_dice_writes_one(cloister):
    result = run("generate", "levels/1.txt", "--count", 30, "--output-format", "source", "-o", "new")
    assert (result.code, len(list(Path("new").iterdir()))) == (0, 1)
    assert "has one level" in result.err


def test_a_folder_gets_a_row_for_each_level_and_its_spike_shows(folder):
    levels = {f"levels/{name}.txt": corridor(moves) for name, moves in ((1, 4), (2, 20), (10, 6), (11, 8))}
    folder({"levelsmith.toml": CLOISTER, **levels})
    rows = records("analyze", "levels")
    assert [(each["curve"], each["spike"]) for each in rows] == [
        (4, False),
        (20, True),
        (6, False),
        (8, False),
    ]
    assert [line.count("█") for line in run("analyze", "levels").out.splitlines()] == [0, 6, 30, 9, 12]
    assert [each["curve"] for each in records("analyze", "levels", "--curve", "count.floor")] == [3, 19, 5, 7]
    assert run("analyze", "levels", "--curve", "zzz").code == 2
    folder({"levels/3.txt": "@#>\n"})
    assert run("analyze", "levels", "--min-playable", 1).code == 1
    folder({"levels/4.txt": "@Z>\n"})
    result = run("analyze", "levels")
    assert (result.code, "unknown-tile" in result.err, len(result.out.splitlines())) == (1, True, 6)


@pytest.mark.slow
def test_a_collection_gets_a_page_in_which_titles_stay_text(folder):
    folder({"two.xsb": "; <b>one\n#####\n#@$.#\n#####\n\n; two\n######\n#@$ .#\n######\n"})
    assert [each["metrics"]["pushes"] for each in records("analyze", "two.xsb")] == [1, 2]
    assert run("analyze", "two.xsb", "-o", "two.html").code == 0
    page = Path("two.html").read_text()
    assert "&lt;b&gt;one: 1</title>" in page
    assert "<b>one" not in page
