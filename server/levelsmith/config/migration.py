"""Keys that an earlier release took. A table that has one still opens, and `--fix` removes it."""

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

from levelsmith.formats.table import Entry
from levelsmith.kit.interface import Format, Neighbours
from levelsmith.kit.levelless import LevellessDocument
from levelsmith.lint.check import parse_error
from levelsmith.lint.finding import Finding, Fix, Violation
from levelsmith.lint.rule import Rule, Severity
from levelsmith.text.edits import Edit
from levelsmith.text.source import Source, Span

if TYPE_CHECKING:
    from levelsmith.text.toml_words import KeyPath, TomlWord

OBSOLETE_KEY = Rule("obsolete-key", "A key of levelsmith.toml no longer has any effect", Severity.INFO)

_KEY = "headroom"
_MESSAGE = "headroom has no effect any more: a platformer always needs room overhead to cross a gap"
_COMMENT_BY_INIT = "# a platformer needs room overhead to jump a gap"
_COMMA = re.compile(r"[ \t]*,[ \t]*")

_TABLE = """
[formats.cave]
kind = "grid"
files = ["*.cave"]
movement = "platformer"
headroom = true

[formats.cave.tiles]
"." = { name = "air" }
"#" = { name = "rock", kind = "solid" }
"@" = { name = "player", kind = "start" }
">" = { name = "door", kind = "exit" }
"""
_DOCUMENTED = parse_error(
    OBSOLETE_KEY,
    """This key of `levelsmith.toml` is from an earlier release, and is now ignored. `check --fix` removes it.
    The only such key is `headroom`: in a platformer, a jump across a gap always needs room overhead.""",
    wrong="@.>\n###",
    right=_TABLE.replace("headroom = true\n", ""),
    beside={"levelsmith.toml": _TABLE},
    file_name="one.cave",
    mends="levelsmith.toml",
)


def drop_obsolete_keys(tables: dict[str, Any]) -> None:
    formats = tables.get("formats")
    own = formats.values() if isinstance(formats, dict) else ()
    for keys in (tables.get("rooms"), *own):
        if isinstance(keys, dict) and isinstance(keys.get(_KEY), bool):
            del keys[_KEY]


def _is_obsolete(path: "KeyPath") -> bool:
    return path == ("rooms", _KEY) or (len(path) == 3 and path[::2] == ("formats", _KEY))


def _obsolete_keys(source: Source) -> Iterator[Violation]:
    from levelsmith.text.toml_words import TomlRole, words

    dotted_key: list[TomlWord] = []
    for word in words(source):
        if word.role is TomlRole.VALUE and _is_obsolete(word.path):
            removal = _removal(source, dotted_key[0].span.to(word.span))
            fix = Fix(f"Remove {_KEY}", (Edit(removal, ""),), safe=True)
            yield Violation(OBSOLETE_KEY, Finding(dotted_key[-1].span, _MESSAGE, fix=fix))
        if dotted_key and source.text[dotted_key[-1].span.end : word.span.start].strip() != ".":
            dotted_key = []
        dotted_key.append(word)


def _removal(source: Source, pair: Span) -> Span:
    """Returns what goes with a key and its value: their line, or a comma. The user's comment stays."""
    line = source.line_at(pair.start)
    before = source.text[line.span.start : pair.start]
    after = source.text[pair.end : line.span.end]
    if before.strip():  # It stands in an inline table.
        if comma := _COMMA.match(after):
            return source.span(pair.start, pair.end + comma.end())
        kept = before.rstrip().removesuffix(",")
        return source.span(line.span.start + len(kept), pair.end)
    if after.strip() not in ("", _COMMENT_BY_INIT):
        return source.span(pair.start, line.span.end - len(after.lstrip()))
    following = source.position(pair.start).line + 1
    end = source.line_start(following) if following <= source.line_count else len(source.text)
    return source.span(line.span.start, end)


def _load(source: Source, neighbours: Neighbours, options: None) -> LevellessDocument:
    obsolete = list(_obsolete_keys(source)) if _KEY in source.text else []
    return LevellessDocument(CONFIGURATION.name, source, obsolete)


CONFIGURATION = Entry("levelsmith.toml", (), Format(_load, (_DOCUMENTED,)), takes_any_encoding=True)
"""The format under which a valid `levelsmith.toml` is checked and mended, as a level is."""
