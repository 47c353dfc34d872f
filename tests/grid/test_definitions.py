"""A format of the user's own works wherever a built-in one does."""

import json
import subprocess
import sys

import pytest

import levelsmith
from tests.grid.games import WALK, config
from tests.lsp.conftest import connect, editor  # noqa: F401
from tests.support import EXAMPLES, run

HEAD = '[formats.cave]\nkind = "grid"\n'
TILE = f"{HEAD}[formats.cave.tiles]\n'#' = {{}}\n"


def found(*arguments):
    records = json.loads(run("check", "--output-format", "json", *arguments).out)
    return [(each["file"], each["format"], each["rule"]) for each in records]


def test_its_name_is_taken_wherever_a_format_is_named(folder):
    folder(
        {"game/levelsmith.toml": f'{config()}[files]\n"*.dat" = "CAVE"', "game/a.dat": "x", "game/b.bin": "x"}
    )
    assert found() == [("game/a.dat", "cave", "unknown-tile")]
    assert found("game/b.bin", "--format", "cave") == [("game/b.bin", "cave", "unknown-tile")]
    assert levelsmith.load("game/b.bin", format="cave").format == "cave"
    assert levelsmith.parse("#.", "cave", config="game/levelsmith.toml").generate().cells == [["#", "."]]
    with pytest.raises(levelsmith.LevelsmithError, match="no format is named `cave`"):
        levelsmith.parse("#.", "cave")


def test_a_wrong_name_is_refused_once(folder):
    folder({"levelsmith.toml": config(), "a.txt": "#", "b.txt": "#"})
    result = run("check", "--format", "cavve")
    assert (result.code, result.err) == (2, "error: no format is named `cavve`; did you mean cave?\n")
    assert "levelsmith init" in run("check", "--format", "grid").err
    folder({"empty/levelsmith.toml": config(name="hall")})
    assert "found no level file" in run("check", "empty", "--format", "hall").err


def test_it_wins_over_built_in_formats_by_pattern_and_by_name(folder):
    own = config(name="pacman").replace("*.txt", "own/*")
    folder({"levelsmith.toml": own, "own/a.rooms": "x", "b.dat": "x"})
    assert found() == [("own/a.rooms", "pacman", "unknown-tile")]
    assert found("b.dat", "--format", "pacman") == [("b.dat", "pacman", "unknown-tile")]
    folder({"c.pacman": (EXAMPLES / "pacman/cellar.pacman").read_bytes()})
    assert found("c.pacman", "--select", "unknown-tile") == []


def test_the_configuration_is_never_a_level(folder):
    folder({"levelsmith.toml": config().replace("*.txt", "*"), "a": "#"})
    assert run("check").err.startswith("Checked 1 file: no problems.")


def test_its_rules_are_known_everywhere(folder):
    folder({"levelsmith.toml": config(), "a.txt": "@@"})
    assert found("--select", "tile-count") == [("a.txt", "cave", "tile-count")]
    assert "In grid" in run("rule", "tile-count").out
    [sarif] = json.loads(run("check", "--output-format", "sarif").out)["runs"]
    assert "tile-count" in [rule["id"] for rule in sarif["tool"]["driver"]["rules"]]
    folder({"levelsmith.toml": config() + '[check]\nignore = ["tile-count"]'})
    assert found() == []


def test_a_pool_reads_it_too(folder, eager_pool):
    folder({"levelsmith.toml": config(), **{f"{number}.txt": "@@" for number in range(6)}})
    assert found("--format", "cave") == [(f"{number}.txt", "cave", "tile-count") for number in range(6)]


def test_a_check_without_configuration_loads_none_of_it():
    program = (
        "import sys, atexit; atexit.register(lambda: print(*sys.modules));"
        "from levelsmith.cli.main import main; main(['check', sys.argv[1]])"
    )
    output = subprocess.check_output([sys.executable, "-c", program, EXAMPLES / "pacman"], text=True)
    assert "levelsmith.formats.pacman" in output
    assert [name for name in ("cattrs", "formats.grid", "starter") if name in output] == []


async def test_the_server_follows_its_table(editor, folder):  # noqa: F811
    uri = editor.open("a.txt", "@#>\n")
    folder({"levelsmith.toml": config(WALK)})
    await editor.diagnostics(uri, ["unplayable"])
    folder({"levelsmith.toml": config(WALK).replace('"wall", kind = "solid"', '"curtain"')})
    await editor.diagnostics(uri, [])
    assert (await editor.preview({"uri": uri}))["format"] == "cave"
    await editor.diagnostics(editor.open("b.dat", "@x>\n", "levelsmith-cave"), ["unknown-tile"])


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("formats = 1", "1: formats: must hold a table for each format"),
        ('[formats]\nkind = "grid"', "2: formats.kind: must be a table"),
        ("[formats.cave]", '1: formats.cave.kind: is missing; it must be "grid" or "rooms"'),
        ('[formats."a b"]\nkind = "hex"', '2: formats."a b".kind: must be "grid" or "rooms", not `hex`'),
        (HEAD, "1: formats.cave.tiles: is missing"),
        (f"{HEAD}file = []", "3: formats.cave.file: unknown key; did you mean files?"),
        (f'{HEAD}files = "*.txt"', "3: formats.cave.files: must be a list in [ ]"),
        (f"{HEAD}size = [0, 1]", "3: formats.cave.size: must each be from 1 to"),
        (f"{HEAD}size = [1]", "3: formats.cave.size: must be a list of 2 values"),
        (f'{HEAD}movement = "fly"', "3: formats.cave.movement: must be platformer, walk or none, not `fly`"),
        (f"{HEAD}restarts = 1", '3: formats.cave.restarts: is only for kind = "rooms"'),
        ('[formats.a]\nkind = "rooms"\npits = true', '3: formats.a.pits: is only for kind = "grid"'),
        ('[formats.a]\nkind = "rooms"\nrestarts = -1', "3: formats.a.restarts: must be from 0 to"),
        (f'{TILE}"." = {{ kind = "wal" }}', '5: formats.cave.tiles.".".kind: must be open, solid'),
        (f"{TILE}'\\' = {{ chance = 2 }}", '5: formats.cave.tiles."\\\\".chance: must be a share'),
        (f"{TILE}e = {{ colour = 1 }}", "5: formats.cave.tiles.e.colour: unknown key; did you mean color?"),
        (f'{TILE}"<>" = {{}}', '5: formats.cave.tiles."<>": a tile is one character'),
        (f'{TILE}"\\" = {{}}\n', "write a backslash as '\\'"),
        (f'{TILE}[formats.Cave]\nkind = "rooms"', "5: formats.Cave: differs from `cave` only in letter case"),
    ],
)
def test_a_mistake_in_the_table_names_its_line_and_dotted_key(folder, text, message):
    folder({"levelsmith.toml": text})
    result = run("check")
    assert result.code == 2
    assert message in result.err
