"""Each format has one row here. The checks that all formats share run on its files in `examples/`."""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import pairwise

import pytest

from levelsmith.play.route import RouteQuery
from levelsmith.project.workspace import Workspace
from levelsmith.render import terminal
from levelsmith.tasks import linter
from levelsmith.text.source import LINE_BREAK
from tests.support import example_files

EVERYWHERE = frozenset({"hover", "completion", "semanticTokens/full"})
NAMES = frozenset({"definition", "references", "documentHighlight"})
RENAME = NAMES | {"prepareRename"}
OUTLINE = frozenset({"documentSymbol", "foldingRange"})
NOISE = ["", "\n", "\r\n", " ", "\t", "\xa0", "\u201c", '"', "\u0663", "\U0001f600", "\f", "\u2028", "9" * 12]


def _name_of_row(file):
    return file.entry.definition.table.kind if file.entry.definition else file.entry.name


_OPENED = {path: Workspace().open(path) for path in example_files()}
TEXTS = {path: _name_of_row(file) for path, file in _OPENED.items() if not file.document.source.data}
"""Each example that is text is listed with the name of its row."""


@dataclass(frozen=True)
class Row:
    name: str
    """The name of a built-in format, or the kind of an own one."""
    requests: frozenset[str]
    """Each of these requests has an answer somewhere in the examples, as have those of `EVERYWHERE`."""
    unformatted: tuple[str, ...] = ()
    """The files with these endings have no layout to tidy."""
    untidy: Callable[[str], str] = lambda text: text + "\n\n"
    """This spoils the layout of a file in a way that formatting takes back."""

    @property
    def examples(self):
        return [path for path, name in TEXTS.items() if name == self.name]


ROWS = [
    Row("blockcode", RENAME | OUTLINE | {"signatureHelp", "inlayHint"}),
    Row("pathery", NAMES, unformatted=(".pathery",)),
    Row("weaver", RENAME | {"documentSymbol", "documentLink", "documentColor", "inlayHint"}),
    Row("spelunky2", RENAME | OUTLINE | {"documentLink", "inlayHint", "signatureHelp"}),
    Row("rooms", RENAME | OUTLINE | {"inlayHint"}),
    Row("path", RENAME | OUTLINE | {"documentColor"}),
    Row("pacman", RENAME | OUTLINE | {"documentLink", "inlayHint"}),
    Row(
        "sokoban",
        OUTLINE | {"references", "documentHighlight", "inlayHint"},
        untidy=lambda text: text.replace("#\n", "#  \n"),
    ),
    Row(
        "puzzlescript",
        RENAME | OUTLINE | {"documentColor", "inlayHint"},
        unformatted=(".puzzlescript",),
    ),
    Row("grid", NAMES | {"documentSymbol", "inlayHint"}, unformatted=(".csv", ".tmx", ".ldtk", ".tscn")),
]
each_row = pytest.mark.parametrize("row", ROWS, ids=lambda row: row.name)


def mutated(text, random):
    for _ in range(random.randint(1, 4)):
        start = random.randrange(len(text) + 1)
        other = random.randrange(len(text) + 1)
        new = random.choice([random.choice(NOISE), text[other : other + random.randint(1, 40)]])
        text = text[:start] + new + text[start + random.choice([0, 1, 1, 5, 60]) :]
    return text


def check_promises(file, offsets=None):
    """Asserts what `Document` and `Editor` promise for any text, however broken.

    An answer that is missing breaks no promise, so this returns the names of those that were given.
    """
    document, editor, text = file.document, file.document.editor, file.document.source.text
    found = linter.check(file, linter.Selection(seeds=3))
    spans = []
    for finding in (each.finding for each in found):
        others = (*finding.related, *(finding.fix.edits if finding.fix else ()))
        spans += (finding.span, *(other.span for other in others))
    given = set()
    for offset in range(len(text) + 1) if offsets is None else offsets:
        given |= _check_at(document, offset)

    tokens, symbols = list(editor.tokens()), list(editor.symbols())
    assert all(a.end <= b.start for a, b in pairwise(tokens))
    assert all(0 <= token.start < token.end <= len(text) for token in tokens)
    assert all(s.span.start <= s.name_span.start <= s.name_span.end <= s.span.end for s in symbols)
    assert all(0 <= hint.offset <= len(text) for hint in editor.hints())
    spans += (*editor.folds(), *(each.span for each in (*symbols, *editor.links(), *editor.swatches())))
    assert all(0 <= span.start <= span.end <= len(document.sources[span.source].text) for span in spans)

    assert linter.fix(linter.fix(file)[0])[1] == 0
    tidy = editor.formatted()
    if tidy is not None:
        assert file.with_text(tidy).document.editor.formatted() == tidy
    has_only_rules = document.format == "puzzlescript" and not document.texts
    is_readable = not has_only_rules and not any(each.blocks for each in found)
    if is_readable:
        assert terminal.draw(document.picture(document.generate(0), RouteQuery()))
    outcomes = {"findings": found, "tokens": tokens, "formatting": tidy, "level": is_readable}
    return given | {name for name, outcome in outcomes.items() if outcome}


def _check_at(document, offset):
    editor = document.editor
    hover, name, offers = editor.hover(offset), editor.name_at(offset), list(editor.completions(offset))
    for answer in filter(None, (hover, name, *offers)):
        assert answer.span.source == document.source.id
        assert answer.span.start <= offset <= answer.span.end <= len(document.source.text)
    assert not any(LINE_BREAK.search(document.source.read(span)) for span in {each.span for each in offers})
    answers = {
        "hover": hover,
        "name": name,
        "completion": offers,
        "signature": editor.signature(offset),
        "close-up": editor.close_up(offset),
        "seed search": editor.seed_search(offset),
    }
    return {kind for kind, answer in answers.items() if answer}
