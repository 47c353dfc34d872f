"""A lock that asks for what no tile gives is reported in every kind of file that has a table of tiles."""

import pytest

import levelsmith
from tests.grid.tiled_maps import objects, tmx
from tests.support import EXAMPLES

TABLE = """
[formats.g]
kind = "grid"
files = ["*.txt"]
[formats.t]
kind = "grid"
files = ["*.tmx"]
cells = "tiled"
"""
TOMB = (EXAMPLES / "rooms/tomb.rooms").read_text()
FILES = {
    "a.txt": ".F.F",
    "a.tmx": tmx(objects('type="F"')),
    "a.blockcode": 'Format "g"\nSize 3 By 1 Of "."\nReplacePoint "." F EndOfLine\n',
    "a.rooms": TOMB.replace("\n0000000000\n", "\n0000F00000\n", 1),
}


def warnings(folder, name, lock, text=None):
    tiles = f'"." = {{}}\nb = {{ gives = "boots" }}\nF = {{ {lock} }}\n'
    tables = "".join(f"[{key}.tiles]\n{tiles}" for key in ("formats.g", "formats.t", "rooms"))
    folder({"levelsmith.toml": f"{TABLE}{tables}[check]\nseeds = 1", name: text or FILES[name]})
    return [each.message for each in levelsmith.load(name).check() if each.rule == "unmatched-key"]


@pytest.mark.parametrize("name", FILES)
@pytest.mark.parametrize("lock", ['needs = "bots"', "needs = { boots = 1, bots = 2 }", 'uses = "bots"'])
def test_it_is_reported_once_with_what_was_meant(folder, name, lock):
    [message] = warnings(folder, name, lock)
    assert message.endswith("`bots`, which no tile gives; did you mean `boots`?")


@pytest.mark.parametrize("name", FILES)
def test_a_key_or_a_lock_that_only_this_file_lacks_is_fine(folder, name):
    assert warnings(folder, name, 'needs = "boots"') == []
    without_the_lock = (
        FILES[name].replace("0F0", "000").replace(".F", "..").replace('"F"', '"b"').replace(" F ", " b ")
    )
    assert warnings(folder, name, 'needs = "bots"', without_the_lock) == []
