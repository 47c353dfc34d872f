"""These checks hold for every row of the table in `formats.py`."""

from random import Random
from xml.etree import ElementTree

import pytest

from levelsmith.formats import table
from levelsmith.play.route import RouteQuery
from levelsmith.project.workspace import Workspace
from levelsmith.render import svg
from tests.formats import ROWS, TEXTS, check_promises, each_row, mutated


def test_every_format_has_a_row_and_every_row_has_an_example():
    assert {row.name for row in ROWS} == {*table.format_names(), *table.KINDS} == set(TEXTS.values())


@pytest.mark.slow
@each_row
def test_a_damaged_example_keeps_every_promise_and_still_gets_answers(row):
    given = set()
    for path in row.examples:
        original, random = Workspace().open(path), Random(path.name)
        for _ in range(max(60 // len(row.examples), 15)):
            file = original.with_text(text := mutated(original.document.source.text, random))
            given |= (answers := check_promises(file, random.choices(range(len(text) + 1), k=10)))
            if "level" in answers:
                ElementTree.fromstring(
                    svg.draw(file.document.picture(file.document.generate(0), RouteQuery()))
                )
    assert given >= {"findings", "hover", "completion", "name", "tokens", "level"}
    assert "formatting" in given or all(path.name.endswith(row.unformatted) for path in row.examples)
