"""One level gives the same answers from every command and from the editor, however its file is written."""

import json
from pathlib import Path
from random import Random

import pytest
from PIL import Image

from levelsmith.project.workspace import Workspace
from tests.formats import check_promises, mutated
from tests.grid.tiled_maps import layer, tmx
from tests.support import run

ROWS = ["#####", "#@.?#", "#$#>#", "#####"]
TILES = {
    ".": 'name = "air"',
    "#": 'name = "wall", kind = "solid"',
    "@": 'name = "player", kind = "start"',
    ">": 'name = "door", kind = "exit"',
    "$": 'name = "gold", kind = "item"',
    "?": 'name = "rock", kind = "solid", chance = 0.5',
}
NUMBERS = {tile: str(number) for number, tile in enumerate(TILES, start=10)}
OPEN_SEED = 0


def lines(pattern, separator=None):
    rows = ROWS if separator is None else [separator.join(map(NUMBERS.get, row)) for row in ROWS]
    return "".join(pattern.format(row) + "\n" for row in rows)


GIDS = ",\n".join(
    ",".join("0" if each == "." else str(int(NUMBERS[each]) + 1) for each in row) for row in ROWS
)
KINDS = {
    "characters": ("", lines("{}")),
    "words": ('cells = "words"', lines("{}", " ")),
    "csv": ('cells = "csv"', lines("{},", ",")),
    "header": ('after = "map"\nskip = [";"]', "depth 3\nmap\n; first\n" + lines("{}")),
    "prefix": ('prefix = "D:"', "name:nook\n" + lines("D:{}")),
    "quoted": ('rows = "quoted"', "MAP = [\n" + lines("    '{}',") + "]\n"),
    "bracketed": ('cells = "csv"\nrows = "bracketed"', "int map[] = {\n" + lines("  {{{}}},", ", ") + "};\n"),
    "padded": ('pad = "#"', "#\n#@.?#\n#$#>\n#\n"),
    "many": ('many = true\nskip = [";"]', "; one\n" + lines("{}") + "\n; two\n@>\n"),
    "tiled": ('cells = "tiled"', tmx(layer(GIDS, size=(5, 4)), size=(5, 4))),
}


@pytest.fixture(params=KINDS)
def kind(request, folder):
    keys, text = KINDS[request.param]
    spelt = NUMBERS if "cells" in keys else {tile: tile for tile in TILES}
    tiles = "".join(f'"{spelt[tile]}" = {{ {entry} }}\n' for tile, entry in TILES.items())
    head = f'[formats.cave]\nkind = "grid"\nfiles = ["*.lvl"]\nmovement = "walk"\n{keys}'
    folder({"levelsmith.toml": f"{head}\n[formats.cave.tiles]\n{tiles}", "a.lvl": text})
    return request.param


def answer(command, *arguments, file="a.lvl"):
    result = run(command, file, *arguments, "--output-format", "json")
    assert result.code == 0, result.err
    return json.loads(result.out)


@pytest.mark.slow
def test_the_commands(kind):
    assert answer("route", "--seed", OPEN_SEED)["points"] == [[1, 1], [2, 1], [3, 1], [3, 2]]
    open_share = sum(Random(seed).random() >= 0.5 for seed in range(40)) / 40
    assert answer("analyze", "--level", 1, "--seeds", 40, "--jobs", 1)["playable"] == open_share
    assert [(each["rule"], each["severity"]) for each in answer("check")] == [("unplayable", "warning")]
    assert run("analyze", "a.lvl", "--seeds", 10, "--jobs", 1, "-o", "report.html").code == 0
    for name in ("a.svg", "a.png", "a.html", "a.tmj"):
        assert run("generate", "a.lvl", "--seed", OPEN_SEED, "-o", name).code == 0
    assert "gold" in Path("a.svg").read_text("utf-8")
    assert json.loads(Path("a.tmj").read_text())["width"] == 5
    with Image.open("a.png") as image:
        assert len(image.getcolors(2**24)) > 10

    assert run("generate", "a.lvl", "--seed", OPEN_SEED, "--output-format", "source", "-o", "b.lvl").code == 0
    assert (
        answer("generate", "--seed", 1, file="b.lvl")["cells"]
        == answer("generate", "--seed", OPEN_SEED)["cells"]
    )


def test_the_editor(kind):
    file = Workspace().open(Path("a.lvl"))
    document, editor, text = file.document, file.document.editor, file.document.source.text
    assert check_promises(file) >= {"hover", "name", "completion", "tokens", "seed search", "level"}
    gold = document.generate(0).origins[2 * 5 + 1]
    assert document.source.read(gold) in ("$", "14", "15")
    assert editor.hover(gold.start).title.endswith("= gold")
    assert editor.name_at(gold.start).config_key in (("tiles", "$"), ("tiles", "14"))
    # A word that is being typed is replaced, and a character goes in beside the others.
    assert {each.span for each in editor.completions(gold.end)} == {
        gold if gold.end - gold.start > 1 else gold.after
    }
    assert next(iter(editor.hints())).text == "5x4, 1 item"
    random = Random(kind)
    for damaged in (mutated(text, random) for _ in range(20)):
        check_promises(file.with_text(damaged), random.choices(range(len(damaged) + 1), k=5))
