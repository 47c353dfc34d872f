"""`--all-levels` gives what `--level` gives for each level, and `source` writes a grid back."""

import json
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from levelsmith.tasks.all_levels import file_stems
from tests.grid.games import WALK, config, document
from tests.support import EXAMPLES, run

MANY = config(f'{WALK}\nmany = true\nskip = [";"]\nafter = "levels"')
PACK = "version 2\nlevels\n; Easy\n@.>\n\n; easy?\n@#>\n\n; Long\n@.*.>\n"
WORLD = EXAMPLES / "weaver" / "lvl01.weaver.csv"


def records(command, name, *arguments):
    result = run(command, name, "--output-format", "json", *arguments)
    return result.code, [json.loads(line) for line in result.out.splitlines()], result.err


@pytest.mark.slow
@pytest.mark.parametrize(
    ("command", "flags", "code"),
    [
        ("generate", ("--seed", 4, "--count", 2), 0),
        ("generate", ("--seed", 4, "--jobs", 2), 0),
        ("route", ("--seed", 4), 1),
        ("analyze", ("--seeds", 20), 0),
        ("analyze", ("--seeds", 20, "--jobs", 2, "--min-playable", 1), 1),
    ],
)
def test_each_level_is_taken_in_turn_under_its_name(folder, command, flags, code):
    folder({"levelsmith.toml": MANY, "pack.txt": PACK})
    alone = [
        {"name": name, **each}
        for name in ("Easy", "easy?", "Long")
        for each in records(command, "pack.txt", "--level", name, *flags)[1]
    ]
    assert len(alone) >= 3
    assert records(command, "pack.txt", "--all-levels", *flags)[:2] == (code, alone)


@pytest.mark.parametrize("command", ["generate", "route", "analyze"])
def test_a_broken_level_stops_no_other(folder, command):
    folder({"levelsmith.toml": MANY, "pack.txt": PACK.replace("@#>", "@%>").replace("*", ".")})
    code, found, err = records(command, "pack.txt", "--all-levels")
    assert (code, [each["name"] for each in found]) == (1, ["Easy", "Long"])
    assert ("error[unknown-tile]" in err, "1 of the 3 levels" in err) == (True, True)


def test_a_filter_chooses_among_the_levels(folder):
    folder({"levelsmith.toml": MANY, "pack.txt": PACK})
    code, found, _ = records("generate", "pack.txt", "--all-levels", "--playable")
    assert (code, [each["name"] for each in found]) == (0, ["Easy", "Long"])
    assert records("generate", "pack.txt", "--all-levels", "--where", "route_length > 9", "--max-seeds", 5)[
        :2
    ] == (1, [])


@pytest.mark.slow
def test_a_whole_world_goes_into_a_folder_or_a_gallery(folder):
    here = folder({})
    assert (
        run("generate", WORLD, "--all-levels", "--seed", 0, "--output-format", "svg", "-o", "out").code == 0
    )
    assert sorted(path.name for path in (here / "out").iterdir()) == [
        f"lvl01-lvl0{n}-0.svg" for n in (1, 2, 3)
    ]
    assert run("generate", WORLD, "--all-levels", "-o", "all.html").code == 0
    assert all(f"--level lvl0{n}<" in (here / "all.html").read_text("utf-8") for n in (1, 2, 3))


def test_no_two_levels_share_a_file():
    stems = file_stems("a", ["x y", "X/Y", "x_y_2", "../up", "\xe9" * 300, "\xe9" * 301])
    assert len({stem.casefold() for stem in stems}) == 6
    assert all("/" not in stem and len(stem.encode()) < 200 for stem in stems)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (("generate", EXAMPLES / "rooms" / "tomb.rooms"), "rooms format does not support --all-levels"),
        (("route", WORLD, "--level", 1), "either --level or --all-levels"),
        (("generate", WORLD, "-o", "a.png"), "name a folder"),
        (("analyze", WORLD, "-o", "a.html"), "about one level"),
    ],
)
def test_a_wrong_request_is_explained(folder, arguments, message):
    folder({})
    result = run(*arguments, "--all-levels")
    assert (result.code, message in result.err) == (2, True)


def test_a_file_of_one_level_is_taken_once(folder):
    folder({"levelsmith.toml": config(WALK), "one.txt": "@.>\n"})
    assert [each["name"] for each in records("route", "one.txt", "--all-levels")[1]] == ["one"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_collection_is_written_back_whole_or_a_level_at_a_time(folder, encoding):
    data = PACK.replace("*", "$").replace("\n", "\r\n").encode(encoding)
    here = folder({"levelsmith.toml": MANY, "pack.txt": data})
    flags = ("generate", "pack.txt", "--all-levels", "--seed", 0, "--output-format", "source", "-o")
    assert (run(*flags, "copy.txt").code, (here / "copy.txt").read_bytes()) == (0, data)
    assert run(*flags, "parts/").code == 0
    assert (here / "parts/pack-Long-0.txt").read_text(encoding) == "version 2\nlevels\n; Long\n@.$.>\n"


def test_a_level_is_written_several_times_into_a_collection(folder):
    folder({"levelsmith.toml": MANY, "pack.txt": PACK.rstrip()})
    flags = ("--level", "Long", "--seed", 0, "--count", 6)
    assert run("generate", "pack.txt", *flags, "--output-format", "source", "-o", "new.txt").code == 0
    expected = ["".join(each["cells"][0]) for each in records("generate", "pack.txt", *flags)[1]]
    assert len(set(expected)) == 2
    assert Path("new.txt").read_text() == "version 2\nlevels\n" + "\n\n".join(
        f"; Long\n{row}" for row in expected
    )


NOTATIONS = {
    "": lambda row: "".join(row),
    'cells = "words"\nskip = ["//"]': lambda row: "  ".join(row),
    'cells = "csv"\nprefix = "D:"': lambda row: "D:" + "; ".join(row),
    'rows = "quoted"': lambda row: f"    '{''.join(row)}',",
    'pad = "."': lambda row: "".join(row),
}


@given(
    st.sampled_from(list(NOTATIONS)),
    st.lists(st.lists(st.sampled_from(".#$?*"), min_size=3, max_size=3), min_size=1, max_size=3),
    st.integers(0, 99),
)
def test_what_is_written_has_the_levels_cells_and_the_text_round_them(keys, rows, seed):
    def text_of(cells):
        note = "// a note\n" if "skip" in keys or "prefix" in keys or "quoted" in keys else ""
        return note + "".join(NOTATIONS[keys](row) + "\n" for row in cells) + note

    grid = document(text_of(rows), keys)
    level = grid.generate(seed)
    written = grid.as_source(level)
    assert written.header + written.text == text_of(
        [[tile.spelling for tile in row] for row in level.grid.rows()]
    )
