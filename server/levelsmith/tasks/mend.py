"""Finds the mends of a level, for `mend`, an editor's quick fixes and the preview."""

from dataclasses import replace

from levelsmith.errors import UsageError
from levelsmith.files import disk
from levelsmith.kit.capabilities import Mends, painter_for
from levelsmith.kit.mend import MENDED, Mend, Mending
from levelsmith.lint.context import CancelToken
from levelsmith.lint.rule import Rule
from levelsmith.play.effort import STATES_TO_SOLVE, Effort
from levelsmith.project.workspace import LoadedFile
from levelsmith.scene.scene import Layer, Scene
from levelsmith.scene.shapes import Frame
from levelsmith.tasks import linter
from levelsmith.tasks.levels import require_readable
from levelsmith.text.edits import apply_edits

USUAL_CHANGES = 3
STATES_WHILE_EDITING = 20_000
_MENDED = "#12a150"


def find(
    file: LoadedFile,
    most_changes: int = USUAL_CHANGES,
    *,
    states: int | None = None,
    cancel: CancelToken | None = None,
) -> Mending:
    """Searches for mends of the selected level, within so many states for all the maps that it tries."""
    cancel = cancel or CancelToken()
    states = states or file.config.settings.check.states or STATES_TO_SOLVE
    document = Mends.require(file.document, "mend")
    require_readable(file)
    context = linter.context_of(file, linter.Selection(states=states), True, cancel)
    return document.with_effort(Effort(states, cancel)).mends(context, most_changes)


def may_cure(rule: Rule) -> bool:
    return rule in MENDED or rule.name == "needs-repair"


def while_editing(file: LoadedFile, cancel: CancelToken | None = None) -> Mending:
    """Returns what a short search finds, and nothing for a level that cannot be mended or read."""
    if not isinstance(file.document, Mends) or file.document.blocked:
        return Mending()
    return find(file, states=STATES_WHILE_EDITING, cancel=cancel)


def write(file: LoadedFile, mend: Mend) -> list[str]:
    """Saves a mend unless a file has changed since it was read, and returns the names of the files."""
    if not mend.edits or file.path is None:
        note = painter_for(file.document, file.document.generate(mend.level.seed)).note
        raise UsageError(f"cannot write a mend into {file.name}. {note}".strip())
    drafts = {}
    for name in dict.fromkeys(edit.span.source for edit in mend.edits):
        source = file.document.sources[name]
        text = apply_edits(source.text, (edit for edit in mend.edits if edit.span.source == name))
        if source is file.document.source:
            _require_same_levels(file, file.with_text(text))
        drafts[file.path.parent / name] = disk.encode(source), disk.encode(replace(source, text=text))
    for path, (old, _) in drafts.items():
        disk.require_unchanged(path, old)
    for path, (old, new) in drafts.items():
        disk.write_bytes(path, new, replacing=old)
    return list(map(str, drafts))


def _require_same_levels(before: LoadedFile, after: LoadedFile) -> None:
    if list(after.level_names) != list(before.level_names) or after.selecting(before.level).document.blocked:
        raise UsageError(f"cannot write this mend into {before.name}: a row would no longer be read as one")


def picture(file: LoadedFile, mend: Mend) -> Scene:
    """Returns the mended level with its route, and a frame round each cell that was changed."""
    scene = Mends.require(file.document, "mend").picture_of_mended(mend.level)
    frames = [Frame(swap.cell, (1, 1), _MENDED) for swap in mend.swaps]
    return replace(scene, layers=[*scene.layers, Layer("mend", frames)])


def record(mending: Mending) -> dict[str, object]:
    return {"mends": list(map(_record, mending.mends)), "fewest": mending.is_fewest}


def _record(mend: Mend) -> dict[str, object]:
    changes = []
    for cell, old, new in mend.swaps:
        change: dict[str, object] = {"cell": cell, "from": old.spelling, "to": new.spelling}
        if cell in mend.homes:
            change["in"], change["cell"] = mend.homes[cell]
        changes.append(change)
    return {"changes": changes, "skips_lock": bool(mend.skipped)}
