"""Finds the levels of an `.slc` file, which is XML: a `Level` for each board, and an `L` for each row."""

import re
from dataclasses import dataclass, field
from xml.parsers import expat

from levelsmith.lint.finding import Finding
from levelsmith.text.source import Source, Span

_ID = re.compile(r"""<[^<>]*?\sId\s*=\s*(["'])(.*?)\1""")


@dataclass
class LevelElement:
    span: Span
    title: Span | None
    rows: list[Span] = field(default_factory=list)


def read_elements(source: Source) -> list[LevelElement] | Finding:
    """Returns the levels, or else where the XML is broken."""
    text = source.text
    lead = len(text) - len(text.lstrip())  # XML allows no blank line at the top, but editors add them.
    parser = expat.ParserCreate("iso-8859-1")
    levels: list[LevelElement] = []
    pieces: list[Span] = []
    """The text since the last opening tag."""

    def here(length: int = 0) -> Span:
        start = lead + parser.CurrentByteIndex
        return source.span(start, start + length)

    def open_element(tag: str, attributes: dict[str, str]) -> None:
        pieces.clear()
        if tag == "Level":
            title = _ID.match(text, here().start)
            levels.append(LevelElement(here(), title and source.span(*title.span(2))))

    def close_element(tag: str) -> None:
        if tag == "L" and levels:
            levels[-1].rows.append(pieces[0].to(pieces[-1]) if pieces else here())
            levels[-1].span = levels[-1].span.to(here())

    parser.StartElementHandler, parser.EndElementHandler = open_element, close_element
    parser.CharacterDataHandler = lambda data: pieces.append(here(len(data)))
    parser.DefaultHandler = lambda markup: None  # With this, the file's own entities are not expanded.
    try:
        # One byte for each character makes the parser's offsets those of the text.
        parser.Parse(text[lead:].encode("iso-8859-1", errors="replace"), True)
    except expat.ExpatError as error:
        offset = lead + max(parser.ErrorByteIndex, 0)
        return Finding(
            source.span(offset, offset), f"the XML is broken here: {expat.ErrorString(error.code)}"
        )
    return levels
