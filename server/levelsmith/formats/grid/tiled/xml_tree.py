"""Reads the XML of one of Tiled's files, and keeps the place of each element."""

import re
from xml.parsers import expat

from levelsmith.formats.grid.tiled.tree import Node
from levelsmith.kit.layered.reading import Budget, Cost, UnreadableError
from levelsmith.lint.shared import SYNTAX_ERROR
from levelsmith.text.source import Source, Span

_TAG = re.compile(r"""<[^>"']*(?:(?:"[^"]*"|'[^']*')[^>"']*)*>""")
_PLAIN_TILES = re.compile(r'<tile(?: gid="[0-9]+")? ?/>(?:[ \t\r\n]*<tile(?: gid="[0-9]+")? ?/>){0,999}')
"""A run has a bound, because `re` keeps memory for each repeat."""


def read_xml(source: Source, budget: Budget) -> Node:
    return _XmlReader(source, budget).read()


class _XmlReader:
    def __init__(self, source: Source, budget: Budget) -> None:
        self._source, self._budget = source, budget
        # Tiled writes no blank line above the declaration, and XML allows none, but editors add them.
        self._lead = len(source.text) - len(source.text.lstrip())
        # A million tiles as elements would take the parser seconds, and they are read from the text anyway.
        text = _PLAIN_TILES.sub(lambda found: " " * len(found[0]), source.text[self._lead :])
        self._data = text.encode(errors="replace")
        self._known = 0, self._lead
        """One place, in bytes and in characters."""
        self._open = [Node("", {}, source.span(0, 0), source.span(0, 0))]
        self._parser = parser = expat.ParserCreate("utf-8")
        parser.StartElementHandler, parser.EndElementHandler = self._start, self._end
        parser.StartDoctypeDeclHandler = self._doctype

    def read(self) -> Node:
        quotation_marks = self._data.count(b'"') + self._data.count(b"'")
        self._budget.spend(Cost.VALUES, quotation_marks // 2, self._open[0].head)
        try:
            self._parser.Parse(self._data, True)
        except expat.ExpatError as error:
            raise self._broken(expat.ErrorString(error.code)) from None
        return self._open[0].children[0]

    def _broken(self, reason: str) -> UnreadableError:
        at, inner = self._place(self._parser.ErrorByteIndex), self._open[-1]
        if reason == expat.errors.XML_ERROR_NO_ELEMENTS and inner.tag:
            at, reason = inner.head, f"the file ends before this {inner.tag} is closed"
        elif reason == expat.errors.XML_ERROR_TAG_MISMATCH:
            line = self._source.position(inner.head.start).line
            reason = f"the {inner.tag} of line {line:,} must be closed first"
        return UnreadableError(SYNTAX_ERROR, at, f"the XML is broken here: {reason}")

    def _place(self, byte: int) -> Span:
        known_byte, offset = self._known
        if byte > known_byte:
            offset += len(self._data[known_byte:byte].decode(errors="ignore"))
            self._known = byte, offset
        return self._source.span(offset, min(offset + 1, len(self._source.text)))

    def _tag_here(self) -> Span:
        at = self._place(self._parser.CurrentByteIndex)
        tag = _TAG.match(self._source.text, at.start)
        return self._source.span(*tag.span()) if tag else at

    def _start(self, tag: str, values: dict[str, str]) -> None:
        head = self._tag_here()
        self._budget.spend(Cost.ELEMENTS, 1, head)
        node = Node(tag, values, head, head, head.after)
        self._open[-1].children.append(node)
        self._open.append(node)

    def _end(self, tag: str) -> None:
        node = self._open.pop()
        if not self._source.text.endswith("/>", 0, node.head.end):
            closing = self._tag_here()
            node.span, node.content = node.head.to(closing), node.head.after.to(closing.before)

    def _doctype(self, name: str, system: str | None, public: str | None, has_definitions: int) -> None:
        """Old maps name a DTD, which is never fetched. Definitions of the file's own could blow it up."""
        if has_definitions:
            at = self._place(self._parser.CurrentByteIndex)
            raise UnreadableError(
                SYNTAX_ERROR, at, "the XML defines entities or defaults, which Tiled never does"
            )
