"""Files as games keep them: other cells, text round the rows, and several levels a file."""

from random import Random

import pytest

import levelsmith
from levelsmith.kit.game.rows import write_rows
from levelsmith.lint.context import Context
from levelsmith.text.edits import apply_edits
from tests.grid.games import WALK, config, document, found
from tests.support import run, shared

NUMBERS = """
"0" = { name = "air" }
"1" = { name = "wall", kind = "solid" }
"10..12" = { name = "gem", kind = "item", max = 2 }
"""
CSV, WORDS = 'cells = "csv"', 'cells = "words"'
CELLS = [["1", "1", "1"], ["1", "0", "12"], ["1", "1", "1"]]
CHARACTERS = [list("###"), list("#.$"), list("###")]


def cells(file):
    assert list(file.blockers()) == []
    return [[tile.spelling for tile in row] for row in file.generate(0).grid.rows()]


@pytest.mark.parametrize(
    ("text", "keys"),
    [
        ("1,1,1\n1,0,12\n1,1,1\n", CSV),
        ("1,1,1,\n1,0,12,\n1,1,1,\n", CSV),
        ("1,1,1,\r\n1,0,12,\r\n1,1,1", CSV),
        ("1,1,1\r\r\n1,0,12\r\r\n1,1,1\r\r\n", CSV),
        ("sep=;\n1; 1; 1\n1 ;0 ;12\n1;1;1\n;;\n;;\n", CSV),
        ("1\t1\t1\n1\t0\t 12\n1\t1\t1\n", CSV),
        ('"1","1","1"\n"1", "0" ,"12"\n1,1,"1"\n', CSV),
        ("1.0,1.0,1.00\n1.0,0.0,12\n1.000e+00,1E+00,1\n", CSV),
        ("1,0;1,0;1,0\n1,0;0,0;12\n1,0;1,0;1,0\n", CSV),
        ("'1','1','1'\n1,'0','12'\n\"1\",\" 1\",\"1\"\n", CSV),
        ("1 1 1\n 1  0\t12 \n1 1 1\n", WORDS),
        ("3 3\n map \n1 1 1\n1 0 12\n1 1 1\n", f'{WORDS}\nafter = "map"'),
        ("name: a\n1 1 1\n  ; note\n1 0 12\n1 1 1\n", f'{WORDS}\nskip = [";", "name:"]'),
        ("N:1\nD:1,1,1\nD:1,0,12\n\nD:1,1,1\nF:x\n", f'{CSV}\nprefix = "D:"'),
        (
            "size = [3, 3]\nmap = [\n  [1, 1, 1],\n  {1, 0, 12,},\n  [1, 1, 1]\n]\n",
            f'{CSV}\nrows = "bracketed"',
        ),
        ("int map[3][3] = {{1, 1, 1},\n  {1, 0, 12}, // door\n  {1, 1, 1}};\n", f'{CSV}\nrows = "bracketed"'),
        ("m = [[1, 1, 1],\n     [1, 0, 12],\n     [1, 1, 1]]\n", f'{CSV}\nrows = "bracketed"'),
        ("1 1 1\n1 0 12\n1\n", f'{WORDS}\npad = "1"'),
    ],
)
def test_a_map_of_numbers_is_read_however_it_is_written(text, keys):
    file = document(text, keys, NUMBERS)
    assert cells(file) == CELLS
    gem = text.rindex("12")
    assert file.generate(0).origins[5] == file.source.span(gem, gem + 2)
    assert file.editor.hover(gem + 1).title == "12 = gem"
    assert [text[each.start : each.end] for each in file.editor.tokens() if each.kind == "item"] == ["12"]
    painted = apply_edits(text, file.painter(file.generate(0)).paint({(1, 1): "10", (2, 2): "0"}))
    assert cells(document(painted, keys, NUMBERS)) == [CELLS[0], ["1", "10", "12"], ["1", "1", "0"]]


@pytest.mark.parametrize(
    "text",
    [
        '"""A level."""\nimport os\nLEVEL = [\n    \'###\',\n    "#.$",\n    \'###\'\n]\nprint("###")\n',
        "level = ['###',\n         '#.$',  # gold\n         '###']\nnames = ['bob']\n",
        'char *map =\n  "###"\n  /* the "gold", */\n  "#.$"\n  "###";\n',
        'const MAP: [&\'static str; 3] = ["###",\n  // "###",\n  /* 1 */ "#.$",\n  "###"];\n',
        'Level(  # rooms, doors,\n  "###",\n  "#.$",\n  "###",\n  name="x",\n)\n',
    ],
)
def test_a_level_is_found_in_source_code(text):
    assert cells(document(text, 'rows = "quoted"')) == CHARACTERS


QUOTED = 'rows = "quoted"'


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
@pytest.mark.parametrize(
    ("text", "keys", "line"),
    [
        ('L = [/ "@..",/ "##",  # wall/ "..>",/]', QUOTED, 3),
        ('L = ["##",/ "@..",/ "..>"]', QUOTED, 1),
        ('L = ["@..",/ "..>",/ "##"]', QUOTED, 3),
        ('L = [/ "@..",/ "###", "###",/ "..>",/]', QUOTED, 3),
        ('L = [/ "@..",/ "###", "###",/ "..>",/]', f"{QUOTED}\nmany = true", 3),
        ('L = ["@#>", "###"]/', QUOTED, 1),
        ("m = [[@,#,>], [#,#,#]]/", f'{CSV}\nrows = "bracketed"', 1),
        ('L = [/ "#" * 3,/ "@..",/ "..>",/]', QUOTED, 2),
        ('L = [/ "@..",/ # wall/ WALL,/ "..>",/]', QUOTED, 4),
        ('L = [/ "@..",/ "..>",/ r"###"/]', QUOTED, 4),
        ('L = [/ "@..",/ "",/ "..>",/]', QUOTED, 3),
        ("m = [/ [@,.,.],/ [#,#], -- wall/ [.,.,>],/]", f'{CSV}\nrows = "bracketed"', 3),
        ("m = [/ [@,.,.],/ [#] * 3,/ [.,.,>],/]", f'{CSV}\nrows = "bracketed"', 3),
        ("# title/@../###/..>", 'skip = ["#"]', 3),
        ("# title/@../###/..>", 'skip = ["#"]\nmany = true', 3),
        ("@../##/..>", 'skip = ["#"]', 2),
        ("###/@../..>", 'skip = ["#"]', 1),
        ("@.../...>/##x#", 'skip = ["#"]', 3),
        ("D:@../d:###/D:..>", 'prefix = "D:"', 2),
        ("D:@../ D:###/D:..>", 'prefix = "D:"', 2),
        ("D:@../D:..>/###", 'prefix = "D:"', 3),
        ("D:@../D:/D:..>", 'prefix = "D:"', 2),
    ],
)
def test_a_line_that_was_meant_as_a_row_is_an_error_and_leaves_no_verdict(text, keys, line, newline):
    text, keys = text.replace("/", newline), f"{WALK}\n{keys}"
    assert [each[:2] for each in found(text, keys)] == [("wrong-row-length", line)]
    assert document(text, keys).map.blueprint is None


@pytest.mark.parametrize(
    ("text", "keys"),
    [
        ("########\n# a title\n########\n@..\n#\n# 1\n..>\n", 'skip = ["#"]'),
        (
            'L = [\n"@..",\n"..>"]\nRULES = ["###", "..."]\nMAIL = ["a@b", "c@d"]\nSIGNS = ["@", "#"]\n',
            QUOTED,
        ),
        ("D:@..\nD:..>\nC:...\nC:...\n", 'prefix = "D:"'),
    ],
)
def test_a_comment_or_another_layer_is_no_lost_row(text, keys):
    assert found(text, f"{WALK}\n{keys}") == []


@pytest.mark.parametrize(
    ("other", "lines"),
    [
        ('B = ["@#>", "###"]', [5]),
        ('B = [".#>", "###"]', [5]),
        ('B = """\n###\n@#>\n###\n"""', [6]),
        ("B = '''\r\n    @#>\r\n    ###'''", [6]),
        ("const b = `\n@#>\n###`;", [6]),
        ('"""Legend:\n@ is the player\n> is the stairs\n"""', []),
        ('LOGO = """\n#.#\n###\n"""', []),
    ],
)
def test_a_level_that_is_written_otherwise_is_not_passed_over_in_a_collection(other, lines):
    text = f'A = [\n"@..",\n"..>",\n]\n{other}\n'
    assert found(text, f"{WALK}\n{QUOTED}\nmany = true") == [("wrong-row-length", line, 1) for line in lines]


def test_a_decimal_is_a_whole_number_only_if_it_is_one_and_no_tile():
    assert found("1,1.5\n1,1\n", CSV, NUMBERS) == [("unknown-tile", 1, 3)]
    assert cells(document("1.0,0.0\n", CSV, NUMBERS + '"1.0" = {}')) == [["1.0", "0"]]


def test_fmt_leaves_a_programs_other_strings_alone(folder):
    case = shared("corpus/faults/fmt-other-strings")
    home = folder({path.name: path.read_text() for path in case.iterdir()})
    run("fmt")
    assert (home / "a.py").read_text() == (case / "a.py").read_text().replace('"1 1 1"', '"1  1 1"')


def test_a_quotation_mark_in_source_code_is_one_cell_and_is_painted_with_its_escape():
    tiles, keys = "\n'.' = {}\n'\"' = {}\n'\\' = {}", 'rows = "quoted"'
    file = document('  ".\\".",\n  "\\\\..",\n', keys, tiles)
    assert cells(file) == [list('.".'), list("\\..")]
    edits = file.painter(file.generate(0)).paint({(1, 0): ".", (2, 1): '"'})
    assert apply_edits(file.source.text, edits) == '  "...",\n  "\\\\.\\"",\n'


def test_an_unlisted_value_is_marked_on_its_own_text():
    assert found("1,1,1,\n1,0,13,\n1,1,1,\n", CSV, NUMBERS) == [("unknown-tile", 2, 5)]


def test_an_empty_value_is_a_tile_where_the_table_or_the_size_says_so():
    assert cells(document("1,\n,\n", CSV, NUMBERS + '"" = {}')) == [["1", ""], ["", ""]]
    assert found("1,\n1,\n", f"{CSV}\nsize = [2, 2]", NUMBERS) == [("unknown-tile", 1, 3)]


def test_a_range_is_one_tile_for_its_count_and_an_exact_key_wins():
    assert found("10 11\n0 12\n", WORDS, NUMBERS) == [("tile-count", 2, 3)]
    assert found("10 11\n0 12\n", WORDS, NUMBERS + '"11" = {}') == []
    assert found("ab\nzA\n", "", '\n"a..z" = {}') == [("unknown-tile", 2, 2)]
    assert cells(document("07 500000\n", WORDS, '\n"0..999999999" = {}')) == [["07", "500000"]]


def test_other_tiles_describe_what_is_not_listed():
    keys = f'{WALK}\nother-tiles = {{ kind = "solid" }}'
    assert [rule for rule, *_ in found("@x>\n", keys)] == ["unplayable"]
    assert found("@.>\nxyz\n", keys) == []


def test_padding_with_spaces_keeps_a_row_that_an_editor_emptied():
    assert cells(document("##\n\n#\n", 'pad = " "', '\n" " = {}\n"#" = {}')) == [
        ["#", "#"],
        [" ", " "],
        ["#", " "],
    ]


@pytest.mark.parametrize(
    ("keys", "tiles", "words"),
    [
        (WORDS, '"0..5" = {}\n"5..9" = {}', "overlaps the range `0..5`"),
        ("", '"0..5" = {}\n"!..z" = {}', "overlaps"),
        (WORDS, '"9..0" = {}', "from its lowest to its highest"),
        ("", '"0..12" = {}', "one character"),
        (WORDS, '"a b" = {}', "one word"),
        ('rows = "bracketed"', '"a" = {}', 'needs cells = "csv"'),
        ('pad = "x"', '"a" = {}', "one of the tiles"),
        ('skip = [""]', '"a" = {}', "some text"),
    ],
)
def test_a_table_that_no_file_could_suit_is_refused(folder, keys, tiles, words):
    folder({"levelsmith.toml": config(keys, f"\n{tiles}"), "a.txt": "a\n"})
    result = run("check")
    assert (result.code, words in result.err) == (2, True), result.err


def test_a_missing_header_is_one_error():
    assert found("#.#\n###\n", 'after = "map"') == [("syntax-error", 1, 1)]


def test_fmt_lines_up_words_and_touches_nothing_else():
    text = "; a  \r\n1 1   1 \r\n12 0 1\r\n\r\n; b\r\n1  x\r\n"
    keys = f'{WORDS}\nskip = [";"]\nmany = true'
    assert (
        document(text, keys, NUMBERS).editor.formatted() == "; a  \r\n1  1 1\r\n12 0 1\r\n\r\n; b\r\n1  x\r\n"
    )


@pytest.mark.parametrize(
    "keys", [WORDS, CSV, f'{CSV}\nrows = "bracketed"', f'{WORDS}\nrows = "quoted"', f'{CSV}\nprefix = "D:"']
)
def test_rows_that_are_written_read_back(keys):
    random, options = Random(keys), document("0\n", keys, NUMBERS).definition.table
    for _ in range(30):
        width = random.randint(1, 4)
        rows = [random.choices(["0", "1", "11"], k=width) for _ in range(random.randint(1, 4))]
        assert cells(document(write_rows(options, rows), keys, NUMBERS)) == rows


MANY = f'{WALK}\nmany = true\nskip = [";"]'
COLLECTION = "; one\n@.>\n...\n\n; two\n@%>\n...\n; 1\n@..\n..>\n\n@.>\n...\n"


def test_a_collection_names_its_levels_and_a_broken_one_costs_only_itself(folder):
    folder({"levelsmith.toml": config(MANY), "set.txt": COLLECTION})
    file = levelsmith.load("set.txt")
    assert [(each.rule, each.start.line) for each in file.check()] == [
        ("unknown-tile", 6),
        ("duplicate-room", 12),
    ]
    assert file.generate().name == "one"
    assert [levelsmith.load("set.txt", level=each).generate().name for each in ("ONE", "1", "3", "4")] == [
        "one",
        "one",
        "1",
        "set #4",
    ]
    assert run("generate", "set.txt", "--level", "two").code == 1
    assert "did you mean `one`" in run("generate", "set.txt", "--level", "onne").err
    assert "it has 4 levels" in run("route", "set.txt", "--level", "5").err


def test_an_editor_lists_the_levels_and_knows_the_one_at_the_cursor():
    file = document(COLLECTION, MANY)
    assert [each.name for each in file.editor.symbols()] == ["one", "two", "1", "level #4"]
    assert [file.level_at(COLLECTION.index(text)) for text in ("one", "two", "%", "..>")] == [
        "one",
        "two",
        "two",
        "3",
    ]
    assert "Cell 2,1" in file.editor.hover(COLLECTION.index("..>") + 2).paragraphs[1]


def test_an_edit_checks_only_the_edited_level_again_and_gives_what_a_fresh_reading_does(monkeypatch):
    random, pieces = Random(1), ["@.>\n", "@#>\n", "@%>\n", ".$\n", "\n", "\n", "; title\n"]
    lines = random.choices(pieces, k=60)
    before = document("".join(lines), MANY)
    list(before.check(Context()))
    for _ in range(30):
        lines.insert(random.randrange(len(lines)), random.choice(pieces))
        file, checked = document("".join(lines), MANY), []
        fresh = [each for index in range(len(file.texts)) for each in file.check_level(index, Context())]
        monkeypatch.setattr(
            file,
            "check_level",
            lambda *given, real=file.check_level, log=checked: log.append(given) or real(*given),
        )
        assert [each for each in file.check(Context()) if each.rule.name != "duplicate-room"] == fresh
        assert len(checked) <= 2 < len(file.texts)
        before = file
