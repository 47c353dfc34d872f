"""Code actions and code lenses."""

from collections.abc import Iterator, Sequence

from lsprotocol import types
from lsprotocol.types import CodeActionKind

from levelsmith.errors import UsageError
from levelsmith.lint.finding import Violation
from levelsmith.lsp.diagnostics import diagnostic
from levelsmith.lsp.preview import preview_command
from levelsmith.lsp.session import Session
from levelsmith.lsp.snapshot import Snapshot
from levelsmith.lsp.workspace_edits import workspace_edit
from levelsmith.preview.patience import in_thread
from levelsmith.tasks import linter, mend
from levelsmith.tasks.seeds import playability
from levelsmith.text.characters import printable
from levelsmith.text.edits import Edit, difference
from levelsmith.text.source import Span

APPLY_EDIT = "levelsmith.applyEdit"
"""The command that carries the edit of an action to a client that takes only commands."""

_RUN = "Run generator"
_FIX_ALL = "source.fixAll.levelsmith"
_MOST_FIXES = 20

OPTIONS = types.CodeActionOptions(
    [CodeActionKind.Empty, CodeActionKind.QuickFix, CodeActionKind.RefactorRewrite, _FIX_ALL]
)


def code_actions(
    snapshot: Snapshot, params: types.CodeActionParams
) -> Sequence[types.CodeAction | types.Command]:
    selected = snapshot.positions.span(params.range)
    actions = [*_for_findings(snapshot, selected), *_fix_all(snapshot), *_at_cursor(snapshot, selected.start)]
    if only := tuple(f"{_text(kind)}." for kind in params.context.only or ()):
        actions = [each for each in actions if f"{_text(each.kind)}.".startswith(only)]
    if snapshot.client.takes_action_literals:
        return [each for each in actions if snapshot.client.takes_disabled_actions or not each.disabled]
    commands = (_as_command(snapshot, each) for each in actions)
    return [command for command in commands if command]


async def apply_edit(session: Session, raw: object) -> None:
    edit = session.server.protocol.structure(raw, types.WorkspaceEdit)
    await session.server.workspace_apply_edit_async(types.ApplyWorkspaceEditParams(edit))


async def code_lenses(session: Session, params: types.CodeLensParams) -> list[types.CodeLens] | None:
    buffer = session.find(params.text_document.uri)
    snapshot = (await session.load(buffer)).snapshot if buffer else None
    if snapshot is None:
        return None
    commands = [preview_command(_RUN, snapshot.uri)]
    if share := await in_thread(lambda cancel: playability(snapshot.file, cancel)):
        commands.append(preview_command(share.summary, snapshot.uri, seed=share.first_failure))
    top = types.Position(0, 0)
    return [types.CodeLens(types.Range(top, top), command) for command in commands]


def _as_command(snapshot: Snapshot, action: types.CodeAction) -> types.Command | None:
    if action.edit and snapshot.client.applies_edits:
        return types.Command(action.title, APPLY_EDIT, arguments=[action.edit])
    return action.command


def _editing(snapshot: Snapshot, title: str, kind: str, edits: Sequence[Edit]) -> types.CodeAction:
    """Returns an action that makes the edits, or is disabled if they would put a file at risk."""
    try:
        return types.CodeAction(printable(title), kind, edit=workspace_edit(snapshot, edits))
    except UsageError as error:
        disabled = types.CodeActionDisabled(printable(str(error)))
        return types.CodeAction(printable(title), kind, disabled=disabled)


def _for_findings(snapshot: Snapshot, selected: Span) -> Iterator[types.CodeAction]:
    """Yields the actions of whole lines, so that a designer need not land the cursor on a one-letter tile."""
    line = snapshot.source.position
    first, last = line(selected.start).line, line(selected.end).line
    near = [
        each
        for each in snapshot.violations()
        if line(each.finding.span.start).line <= last and line(each.finding.span.end).line >= first
    ]
    near.sort(key=lambda each: _gap(each.finding.span, selected))
    yield from _mends(snapshot, near)
    seeds: set[int] = set()
    for violation in near[:_MOST_FIXES]:
        found = violation.finding
        about = [diagnostic(snapshot, violation)]
        if fix := found.fix:
            action = _editing(snapshot, fix.title, CodeActionKind.QuickFix, fix.edits)
            action.diagnostics = about
            action.is_preferred = fix.safe if snapshot.client.takes_preferred_actions else None
            yield action
        if found.seed is not None and found.seed not in seeds:
            seeds.add(found.seed)
            command = preview_command(f"Show seed {found.seed}", snapshot.uri, seed=found.seed)
            yield types.CodeAction(command.title, CodeActionKind.QuickFix, about, command=command)


def _mends(snapshot: Snapshot, near: Sequence[Violation]) -> Iterator[types.CodeAction]:
    """Yields the mends of the level that holds the nearest fault."""
    faults = [each for each in near if mend.may_cure(each.rule)]
    if not faults:
        return
    level = snapshot.file.level_holding(faults[0].finding.span)
    if level not in snapshot.mends:
        snapshot.mends[level] = mend.while_editing(snapshot.file.selecting(level)).mends
    for each in snapshot.mends[level]:
        if each.edits:
            action = _editing(snapshot, f"Mend: {each.title}", CodeActionKind.QuickFix, each.edits)
            action.diagnostics = [diagnostic(snapshot, faults[0])]
            yield action


def _gap(one: Span, other: Span) -> int:
    return max(one.start - other.end, other.start - one.end, 0)


def _fix_all(snapshot: Snapshot) -> Iterator[types.CodeAction]:
    if any(each.finding.fix and each.finding.fix.safe for each in snapshot.violations()):
        mended, _ = linter.fix(snapshot.file)
        edits = difference(snapshot.source, mended.document.source.text)
        yield _editing(snapshot, "Apply all safe fixes", _FIX_ALL, edits)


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
        yield _editing(snapshot, rewrite.title, CodeActionKind.RefactorRewrite, rewrite.edits)


def _text(kind: CodeActionKind | str | None) -> str:
    return kind.value if isinstance(kind, CodeActionKind) else kind or ""
