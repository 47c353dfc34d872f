"""Lists the formats. A format's code is imported when a file first needs it."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cache, lru_cache
from pkgutil import resolve_name
from typing import TYPE_CHECKING, Any

from levelsmith.errors import UsageError
from levelsmith.kit.interface import Format, Neighbours
from levelsmith.kit.own import Definition, OwnTable
from levelsmith.lint.check import Check
from levelsmith.lint.encoding import guessed_encoding
from levelsmith.text.characters import quote
from levelsmith.text.source import Source
from levelsmith.text.suggestions import did_you_mean, nearest

if TYPE_CHECKING:
    from levelsmith.kit.new import Draft, NewFile


@dataclass(frozen=True)
class Entry:
    name: str
    suffixes: tuple[str, ...]
    factory: str | Format
    """Its `Format`, or the `module:name` of that within this package."""
    content_test: str | None = None
    """The `module:name` of the function that says whether a source is of this format, whatever its name."""
    walk_test: str | None = None
    """The same for a file met in a folder, which nobody chose, if that needs a stricter test."""
    content_suffixes: tuple[str, ...] = ("", ".txt", ".map")
    """The extensions that say so little that the content decides."""
    binary_suffixes: tuple[str, ...] = ()
    """Its files with these extensions are not text. Their content decides only if the user names them."""
    has_fixed_encoding: bool = False
    """True where the game reads Windows-1252 alone, so there is nothing to guess or configure."""
    takes_any_encoding: bool = False
    """True where levels are ASCII, and the text between them may be saved in any way."""
    namer: str | None = None
    """The `module:name` of the function that names the level which is traced over a picture."""
    definition: Definition[OwnTable] | None = field(default=None, hash=False)
    """What `levelsmith.toml` says of a format of the user's own."""
    title: str = ""
    """What a menu calls the format."""
    new: str | None = None
    """The `module:name` of the function behind `drafts`, if that is not `NAME.new:drafts`."""

    @property
    def suffix(self) -> str:
        """The ending of a new file."""
        return self.definition.table.suffix if self.definition else self.suffixes[0]

    def drafts(self, file: "NewFile") -> Iterable["str | Draft"]:
        """Returns texts for a new file, the best first. A `UsageError` says why there can be none."""
        texts: Iterable[str | Draft] = _imported(self.new or f"{self.name}.new:drafts")(file)
        return texts

    @property
    def format(self) -> Format:
        found: Format = _imported(self.factory) if isinstance(self.factory, str) else self.factory
        return found

    @property
    def source_checks(self) -> Sequence[Check[Source]]:
        """The checks that the linter runs beside the format's own."""
        return () if self.has_fixed_encoding or self.takes_any_encoding else (guessed_encoding,)


FORMATS = [
    Entry(
        "blockcode",
        (".blockcode",),
        "blockcode.loader:BLOCKCODE",
        "blockcode.detect:is_blockcode",
        content_suffixes=("",),
        title="BlockCode generator",
    ),
    Entry(
        "pathery",
        (".pathery",),
        "pathery.document:PATHERY",
        "pathery.detect:is_map_code",
        title="Pathery map code",
        new="pathery.new:codes",
    ),
    Entry(
        "weaver",
        (".weaver.csv", ".weaver.tsv", ".weaver.xlsx"),
        "weaver.document:WEAVER",
        "weaver.detect:is_weaver_sheet",
        "weaver.detect:is_surely_weaver_sheet",
        content_suffixes=(".csv", ".tsv"),
        binary_suffixes=(".xlsx", ".xls"),
        title="WeaverMap sheet",
    ),
    Entry("rooms", (".rooms",), "rooms.document:ROOMS", "rooms.detect:is_room_file", title="Room templates"),
    Entry("path", (".path.txt",), "path.document:PATH", namer="path.art:path_over", title="AGAST walk path"),
    Entry(
        "puzzlescript",
        (".puzzlescript", ".pzs"),
        "puzzlescript.document:PUZZLESCRIPT",
        "puzzlescript.detect:is_game",
        content_suffixes=(".txt",),
        title="PuzzleScript game",
    ),
    Entry(
        "pacman",
        (".pacman",),
        "pacman.document:PACMAN",
        "pacman.detect:is_pacman_map",
        "pacman.detect:is_surely_pacman_map",
        title="JMaPacman map",
    ),
    Entry(
        "spelunky2",
        (".lvl",),
        "spelunky2.document:SPELUNKY2",
        "spelunky2.detect:is_level_file",
        content_suffixes=(".lvl",),
        has_fixed_encoding=True,
        title="Spelunky 2 level file",
    ),
    Entry(
        "sokoban",
        (".xsb", ".sok", ".sokoban", ".slc"),
        "sokoban.document:SOKOBAN",
        "sokoban.detect:is_collection",
        "sokoban.detect:is_surely_collection",
        content_suffixes=("", ".txt"),
        takes_any_encoding=True,
        title="Sokoban collection",
    ),
]

PATHERY_PROGRAM = Entry("blockcode", (), "pathery.document:PROGRAM", new="pathery.new:programs")
"""What reads a `.blockcode` file that has no `Format` line."""

KINDS = {
    "grid": Entry("grid", (), "grid.document:GRID", new="grid.new:drafts"),
    "rooms": Entry("rooms", (), "rooms.document:OWN_ROOMS", new="rooms.new:drafts"),
}
"""A `[formats.NAME]` is of one of these kinds. A kind is a format once it has a name and a definition."""

_ENDINGS = tuple(suffix + added for entry in FORMATS for suffix in entry.suffixes for added in ("", ".txt"))


def format_names() -> list[str]:
    return [entry.name for entry in FORMATS]


def find(name: str, own: Sequence[Entry] = ()) -> Entry | None:
    """The user's own formats come first, so that a new built-in one never takes a name from them."""
    return next((entry for entry in (*own, *FORMATS) if entry.name.lower() == name.lower()), None)


def named(name: str, own: Sequence[Entry] = ()) -> Entry:
    if entry := find(name, own):
        return entry
    names = list(dict.fromkeys(entry.name for entry in (*own, *FORMATS)))
    hint = did_you_mean(nearest(name, names)) or f"; the formats are {', '.join(names)}"
    if name.lower() in KINDS:
        hint = "; that is a kind of format, and `levelsmith init` defines one of that kind for your files"
    raise UsageError(f"no format is named {quote(name)}{hint}")


def by_ending(name: str) -> Entry | None:
    """Returns the format whose ending a name has, in any case, and with the `.txt` that Notepad adds."""
    name = name.lower()
    if not name.endswith(_ENDINGS):  # A walk asks about every file.
        return None
    return next(
        each for each in FORMATS if name.endswith(each.suffixes) or _without_txt(name).endswith(each.suffixes)
    )


def by_file_name(name: str) -> Entry | None:
    """Returns the format that a name alone settles. An ending that other games use too does not."""
    entry = by_ending(name)
    return entry if entry and set(entry.suffixes).isdisjoint(entry.content_suffixes) else None


def traced_over(picture: str, neighbours: Neighbours) -> str | None:
    """Returns the name of a picture's level, which need not exist yet, or None if the file is no picture."""
    names = (_imported(entry.namer)(picture, neighbours) for entry in FORMATS if entry.namer)
    return next(filter(None, names), None)


def content_counts(name: str) -> bool:
    """Returns whether a file that is met in a folder is worth reading to learn its format."""
    return bool(_candidates(_extensions(name), asked=False))


def by_content(source: Source, *, asked: bool) -> Entry | None:
    """Returns the format of a file that the user chose: `asked` for by name, or opened in an editor."""
    candidates = _candidates(_extensions(source.id), asked=asked)
    return next((entry for entry in candidates if _imported(entry.content_test)(source)), None)


def by_strong_evidence(source: Source) -> Entry | None:
    """Returns the format of a file that is met in a folder."""
    for entry in _candidates(_extensions(source.id), asked=False):
        if _imported(entry.walk_test or entry.content_test)(source):
            return entry
    return None


def _without_txt(name: str) -> str:
    return name.lower().removesuffix(".txt")


def _extensions(name: str) -> tuple[str, ...]:
    """Returns a name's extension, and the one under Notepad's `.txt`."""
    _, dot, last = name.lower().rpartition(".")
    if not dot:
        return ("",)
    return (".txt", *_extensions(name[:-4])[:1]) if last == "txt" else (dot + last,)


@lru_cache(maxsize=256)
def _candidates(extensions: tuple[str, ...], *, asked: bool) -> list[Entry]:
    def may_hold(entry: Entry) -> bool:
        return not set(extensions).isdisjoint(
            entry.content_suffixes + (entry.binary_suffixes if asked else ())
        )

    return [entry for entry in FORMATS if entry.content_test and may_hold(entry)]


@cache
def _imported(name: str) -> Any:
    return resolve_name(f"{__package__}.{name}")
