"""The small text tools, each against a plain version."""

import re

from hypothesis import example, given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from levelsmith.text.edits import apply_edits, difference
from levelsmith.text.markdown import escaped
from levelsmith.text.source import Position, Source

LINES = st.text("ab\r\n\f\u2028", max_size=12)


@given(LINES, st.integers(2**16 - 12, 2**16) | st.just(0), st.data())
def test_positions(text, padding, data):
    text = "x" * padding + text
    source = Source("a", text)
    starts = [0, *(match.end() for match in re.finditer(r"\r\n|\r|\n", text))]
    for offset in (0, data.draw(st.integers(padding, len(text)))):
        line = sum(start <= offset for start in starts)
        assert source.position(offset) == Position(line, offset - starts[line - 1] + 1)
    fresh = Source("a", text)
    assert [fresh.line(line + 1) for line in range(len(starts))] == re.split(r"\r\n|\r|\n", text)
    assert source.line_count == len(starts)


@given(LINES, LINES)
def test_the_difference_makes_one_text_into_the_other(old, new):
    assert apply_edits(old, difference(Source("a", old), new)) == new


@given(st.text("ab1 <>[]()!*_`&#;\\-+=.:~|", min_size=1).map(str.strip).filter(bool))
@example("<script>alert(1)</script> [a](command:run) ![b](c) &lt;")
def test_escaped_text_renders_as_itself(text):
    opening, inline, _ = MarkdownIt("commonmark").enable("strikethrough").parse(escaped(text))
    assert opening.type == "paragraph_open"
    assert {child.type for child in inline.children} == {"text"}
    assert "".join(child.content for child in inline.children) == text
