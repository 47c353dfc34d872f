"""The light bulb, and the lenses above a file."""

from collections.abc import Iterator

from lsprotocol import types
from lsprotocol.types import CodeActionKind

from levelsmith.lint.context import CancelToken
from levelsmith.lsp.diagnostics import diagnostic
from levelsmith.lsp.preview import preview_command
from levelsmith.lsp.protocol import in_thread
from levelsmith.lsp.session import Session
from levelsmith.lsp.snapshot import Snapshot
from levelsmith.project import linter
from levelsmith.project.seeds import playability
from levelsmith.text.characters import printable
from levelsmith.text.edits import difference
from levelsmith.text.source import Span

_RUN = "Run generator"
_FIX_ALL = "source.fixAll.levelsmith"
_MOST_FIXES = 20

OPTIONS = types.CodeActionOptions(
    [CodeActionKind.Empty, CodeActionKind.QuickFix, CodeActionKind.RefactorRewrite, _FIX_ALL]
)


def code_actions(snapshot: Snapshot, params: types.CodeActionParams) -> list[types.CodeAction]:
    selected = snapshot.positions.span(params.range)
    actions = [*_for_findings(snapshot, selected), *_fix_all(snapshot), *_at_cursor(snapshot, selected.start)]
    only = tuple(f"{_text(kind)}." for kind in params.context.only or ())
    return [each for each in actions if not only or f"{_text(each.kind)}.".startswith(only)]


async def code_lenses(session: Session, params: types.CodeLensParams) -> list[types.CodeLens] | None:
    buffer = session.find(params.text_document.uri)
    snapshot = (await session.load(buffer)).snapshot if buffer else None
    if snapshot is None:
        return None
    commands = [
        preview_command(_RUN, snapshot.uri),
        *await in_thread(lambda cancel: _share(snapshot, cancel)),
    ]
    top = types.Position(0, 0)
    return [types.CodeLens(types.Range(top, top), command) for command in commands]


def _share(snapshot: Snapshot, cancel: CancelToken) -> list[types.Command]:
    seen = playability(snapshot.file, cancel)
    return [preview_command(seen.summary, snapshot.uri, seed=seen.first_failure)] if seen else []


def _for_findings(snapshot: Snapshot, selected: Span) -> Iterator[types.CodeAction]:
    """Those on the selected lines: a designer should not have to land the cursor on a one-letter tile."""
    line = snapshot.source.position
    first, last = line(selected.start).line, line(selected.end).line
    near = [
        each
        for each in snapshot.violations()
        if line(each.finding.span.start).line <= last and line(each.finding.span.end).line >= first
    ]
    near.sort(
        key=lambda each: max(
            each.finding.span.start - selected.end, selected.start - each.finding.span.end, 0
        )
    )
    seeds: set[int] = set()
    for violation in near[:_MOST_FIXES]:
        found, about = violation.finding, [diagnostic(snapshot, violation)]
        if fix := found.fix:
            edit = snapshot.workspace_edit(fix.edits)
            yield types.CodeAction(printable(fix.title), CodeActionKind.QuickFix, about, fix.safe, edit=edit)
        if found.seed is not None and found.seed not in seeds:
            seeds.add(found.seed)
            command = preview_command(f"Show seed {found.seed}", snapshot.uri, seed=found.seed)
            yield types.CodeAction(command.title, CodeActionKind.QuickFix, about, command=command)


def _fix_all(snapshot: Snapshot) -> Iterator[types.CodeAction]:
    if any(each.finding.fix and each.finding.fix.safe for each in snapshot.violations()):
        mended, _ = linter.fix(snapshot.file)
        edit = snapshot.workspace_edit(difference(snapshot.source, mended.document.source.text))
        yield types.CodeAction("Apply all safe fixes", _FIX_ALL, edit=edit)


def _at_cursor(snapshot: Snapshot, offset: int) -> Iterator[types.CodeAction]:
    position = snapshot.positions.position(offset)
    # With no kind it shows in VS Code's light bulb, which leaves out source actions.
    yield types.CodeAction(
        _RUN, CodeActionKind.Empty, command=preview_command(_RUN, snapshot.uri, position=position)
    )
    if search := snapshot.editor.seed_search(offset):
        command = preview_command(search.title, snapshot.uri, position=position, search=True)
        yield types.CodeAction(search.title, CodeActionKind.Empty, command=command)
    for rewrite in snapshot.editor.rewrites(offset):
        edit = snapshot.workspace_edit(rewrite.edits)
        yield types.CodeAction(printable(rewrite.title), CodeActionKind.RefactorRewrite, edit=edit)


def _text(kind: CodeActionKind | str | None) -> str:
    return kind.value if isinstance(kind, CodeActionKind) else kind or ""
