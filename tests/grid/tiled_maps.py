"""Small Tiled maps for the tests, and the bad ones that the benchmarks time as well."""

import gzip
import zlib
from base64 import b64encode

import zstandard

import levelsmith

TABLE = """
[formats.cave]
kind = "grid"
files = ["*.tmx", "*.tmj"]
cells = "tiled"

[formats.cave.tiles]
wall = { kind = "solid" }
gem = { name = "gem", kind = "item" }
hero = { kind = "start", max = 1 }
"""
TILESET = (
    '<tileset firstgid="1" name="cave" tilewidth="16" tileheight="16"><tile id="0" type="wall"/>'
    '<tile id="1" class="gem"/><tile id="2"><properties><property name="collides" value="true"/></properties>'
    "</tile></tileset>"
)
WALK = 'movement = "walk"'
_MILLION = 1000, 1000
_PACKERS = {"zlib": zlib.compress, "gzip": gzip.compress, "zstd": zstandard.compress}


def table(keys="", tiles=""):
    return TABLE.replace("[formats.cave.tiles]", f"{keys}\n[formats.cave.tiles]") + tiles


def loaded(folder, text, keys="", tiles="", name="a.tmx", beside=None):
    folder({"levelsmith.toml": table(keys, tiles), name: text, **(beside or {})})
    return levelsmith.load(name)


def drawn(file):
    """The level as rows of first letters, with a space between them."""
    return " ".join("".join(cell[:1] or "." for cell in row) for row in file.generate(0).cells)


def tmx(*parts, size=(3, 1)):
    head = '<map orientation="orthogonal" width="{}" height="{}" tilewidth="16" tileheight="16">'.format(
        *size
    )
    return "\n".join([head, *parts, "</map>"])


def layer(data, encoding='encoding="csv"', name="tiles", size=(3, 1)):
    head = f'<layer name="{name}" width="{size[0]}" height="{size[1]}">'
    return f"{head}\n<data {encoding}>\n{data}\n</data></layer>"


def objects(*things):
    return "\n".join(
        ['<objectgroup name="things">', *(f"<object {each}></object>" for each in things), "</objectgroup>"]
    )


def packed(data, compression, size=(3, 1)):
    encoding = f'encoding="base64" compression="{compression}"'
    return layer(b64encode(_PACKERS[compression](data)).decode(), encoding, size=size)


def tmj(layers):
    return f'{{"width": 3, "height": 1, "tilewidth": 16, "tileheight": 16, "layers": [\n{layers}]}}'


def _tiles(data):
    return tmj(f'{{"type": "tilelayer", "name": "tiles", "data": {data}}}')


def _infinite(*places):
    chunks = "\n".join(f'<chunk x="{x}" y="{y}" width="1" height="1">1</chunk>' for x, y in places)
    return tmx(layer(chunks)).replace("<map", '<map infinite="1"')


def _bomb(compression):
    return lambda: tmx(packed(bytes(2**22), compression))


def _small(make, rule, place):
    return make, rule, place, False


def _large(make, rule):
    return make, rule, None, True


_SYNTAX, _VALUE, _SIZE, _LIMIT = "syntax-error", "invalid-value", "wrong-room-size", "too-large"
_BASE64 = 'encoding="base64"'
BAD_MAPS = {
    "empty": _small(lambda: "", _SYNTAX, ""),
    "a tileset": _small(lambda: "<tileset/>", _SYNTAX, "<tileset/>"),
    "XML cut short": _small(lambda: tmx(layer("1,2,3")).partition("</data>")[0], _SYNTAX, "<data"),
    "a stray sign in XML": _small(lambda: tmx("<!-- é🌾 --><layer name=?/>"), _SYNTAX, "?"),
    "entities": _small(lambda: '<!DOCTYPE map [<!ENTITY a "b">]>' + tmx(), _SYNTAX, "["),
    "broken JSON": _small(lambda: _tiles("[1, 2, 3] ?"), _SYNTAX, "?"),
    "deep JSON": _small(lambda: _tiles("[" * 100_000), _SYNTAX, ""),
    "deep groups": _small(lambda: tmx("<group>" * 5000, "</group>" * 5000), _LIMIT, "<group>"),
    "isometric": _small(lambda: tmx().replace("orthogonal", "isometric"), _VALUE, "<map"),
    "no cell size": _small(lambda: tmx().replace('"16"', '"0"'), _VALUE, "<map"),
    "a huge map": _small(lambda: tmx(size=(1001, 1000)), _LIMIT, "<map"),
    "far chunks": _small(lambda: _infinite((0, 0), (900_000_000, 5)), _LIMIT, "<map"),
    "no chunks": _small(_infinite, _SIZE, "<map"),
    "a short layer": _small(lambda: tmx(layer("1,2")), _SIZE, "<layer"),
    "a short layer of JSON": _small(lambda: _tiles("[1, 2]"), _SIZE, '"name": "tiles"'),
    "a short layer of XML": _small(lambda: tmx(layer('<tile gid="1"/>', "")), _SIZE, "<layer"),
    "a long layer": _small(lambda: tmx(layer("1,2,3,4")), _SIZE, "<layer"),
    "a word in CSV": _small(lambda: tmx(layer("1,two,3")), _SYNTAX, "two"),
    "a lost comma": _small(lambda: tmx(layer("1,22\n3")), _SYNTAX, "22"),
    "a negative number": _small(lambda: _tiles("[1, -1, 3]"), _SYNTAX, "-1"),
    "a huge number": _small(lambda: tmx(layer("1,4294967296,3")), _VALUE, "4294967296"),
    "a sign in base64": _small(lambda: tmx(layer("AAAA!AAA", _BASE64)), _SYNTAX, "!"),
    "base64 cut short": _small(lambda: tmx(layer("AAAAA", _BASE64)), _SYNTAX, "<layer"),
    "not zlib": _small(lambda: tmx(layer("AAAA", f'{_BASE64} compression="zlib"')), _SYNTAX, "<layer"),
    "not zstd": _small(lambda: tmx(layer("AAAAAAAA", f'{_BASE64} compression="zstd"')), _SYNTAX, "<layer"),
    "another compression": _small(lambda: tmx(layer("AAAA", f'{_BASE64} compression="xz"')), _VALUE, "<data"),
    **{f"a {name} bomb": _small(_bomb(name), _SIZE, "<layer") for name in _PACKERS},
    "an unknown element": _small(lambda: tmx("<Layer/>"), _VALUE, "<Layer"),
    "a layer in a layer": _small(lambda: tmx("<objectgroup><layer/></objectgroup>"), _VALUE, "<layer"),
    "data twice": _small(lambda: tmx("<layer><data/><data/></layer>"), _VALUE, "<layer"),
    "an unknown type of layer": _small(lambda: tmj('{"type": "tiles", "data": [1, 1, 1]}'), _VALUE, "{"),
    "a layer that is no object": _small(lambda: tmj("[1, 1, 1]"), _VALUE, "{"),
    "tiles with no tileset": _small(lambda: tmx(layer("1,2,3")), _VALUE, "<layer"),
    "no position": _small(lambda: tmx(objects('type="gem" x="nan"')), _VALUE, "<object"),
    "odd corners": _small(lambda: tmx(objects('type="wall"><polygon points="0,0 1"/')), _VALUE, "<object"),
    "a gigabyte of zstd": _large(lambda: tmx(packed(bytes(2**30), "zstd", _MILLION), size=_MILLION), _SIZE),
    "5,000 packed layers": _large(
        lambda: tmx(packed(bytes(4_000_000), "zstd", _MILLION) * 5000, size=_MILLION), _LIMIT
    ),
    "a word after a million numbers": _large(
        lambda: tmx(layer("1," * 999_999 + "x", size=_MILLION), size=_MILLION), _SYNTAX
    ),
    "two million tiles as XML": _large(lambda: tmx(layer("<tile/>" * 2_000_000, "")), _SIZE),
    "four million elements": _large(lambda: tmx("<a/>" * 4_000_000), _LIMIT),
    "a tag with a million values": _large(
        lambda: tmx("<a " + "".join(f'a{n}="" ' for n in range(1_300_000)) + "/>"), _LIMIT
    ),
    "five million JSON lists": _large(lambda: tmj("[]," * 5_000_000), _LIMIT),
    "a million JSON names": _large(lambda: "{" + '"name":"",' * 1_500_000, _LIMIT),
    "40,000 walls over the map": _large(
        lambda: tmx(objects(*['type="wall" width="16000" height="16000"'] * 40_000), size=_MILLION), _LIMIT
    ),
    "turned walls over the map": _large(
        lambda: tmx(
            objects(*['type="wall" rotation="1"><polygon points="0,0 16000,0 0,16000"/'] * 100), size=_MILLION
        ),
        _LIMIT,
    ),
    "a polygon of a million corners": _large(
        lambda: tmx(objects(f'type="wall"><polygon points="{"1,1 " * 3_000_000}"/')), _LIMIT
    ),
    "a broken chunk after 45,000": _large(
        lambda: _infinite(*((n, 0) for n in range(45_000)), ("x", 0)), _VALUE
    ),
}
"""Each case has the map's maker, its rule, the text that is marked, and whether it is too large to test."""
