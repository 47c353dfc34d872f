"""Real mods: no false error, and a planted mistake is found where it is."""

import re
from random import Random

import pytest

from levelsmith.project.workspace import Workspace
from levelsmith.tasks import linter
from levelsmith.tasks.findings import locate
from tests.support import run, shared

pytestmark = pytest.mark.corpus

# Found without the parser, so that the trials do not lean on what they test.
ROW = re.compile(r"(?m)^(?!//|\\)\S{10}( \S{10})?(?= *$)")


@pytest.fixture(scope="module")
def files():
    return [Workspace().open(path) for path in sorted(shared("corpus/spelunky2").rglob("*.lvl"))]


def test_no_file_has_a_finding_and_each_can_be_drawn(files):
    assert len(files) == 16
    for file in files:
        assert linter.check(file) == []
        assert run("generate", file.path).code == 0


def trials(files, change):
    for seed in range(200):
        random = Random(seed)
        file = random.choice(files)
        text = file.document.source.text
        row = random.choice(list(ROW.finditer(text)))
        at = random.randrange(*row.span())
        changed = file.with_text(change(text, at, random))
        yield (
            [locate(changed, each) for each in linter.check(changed)],
            changed.document.source.position(at),
        )


@pytest.mark.parametrize(
    "change",
    [
        lambda text, at, random: text[:at] + random.choice("01") + text[at:],
        lambda text, at, random: text[:at] + text[at + 1 :],
    ],
    ids=["added", "cut"],
)
def test_a_row_of_the_wrong_length_is_the_only_finding(files, change):
    for findings, place in trials(files, change):
        (finding,) = findings
        assert (finding.rule, finding.start.line, finding.end.line) == (
            "wrong-room-size",
            place.line,
            place.line,
        )
        assert finding.start <= place <= finding.end


def test_an_undeclared_code_is_found_at_its_column(files):
    def change(text, at, random):
        free = [each for each in '~`"{}<>' if not re.search(rf"(?m)^\\\?\S+\s+{re.escape(each)}", text)]
        at -= text[at] == " "
        return text[:at] + random.choice(free) + text[at + 1 :]

    for findings, place in trials(files, change):
        assert [each.rule for each in findings] == ["unknown-tile", "missing-parent-file"]
        for each in findings:
            assert each.start.line == place.line
            assert (each.start.column, each.end.column) in {(place.column, place.column + 1), (10, 11)}
