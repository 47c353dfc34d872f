"""The stroke that adds or removes a row or a column."""

from collections import Counter
from collections.abc import Sequence

from levelsmith.errors import UsageError
from levelsmith.kit.capabilities import painter_for
from levelsmith.kit.painter import Painter
from levelsmith.kit.resizer import Resizing
from levelsmith.preview.request import Request, Stroke, Tool
from levelsmith.preview.rereading import level_after
from levelsmith.preview.session import Preview
from levelsmith.text.characters import printable
from levelsmith.text.edits import Edit
from levelsmith.text.phrases import listing

_MISREAD = "the text would no longer be read as this level, so resize it there"


def resize_edits(
    preview: Preview, request: Request, painter: Painter, stroke: Stroke
) -> tuple[Sequence[Edit], str]:
    """Returns the edits, and a note on what they do."""
    if painter.resizer is None or stroke.side is None:
        raise UsageError(painter.note or "this level cannot be resized from its picture")
    resizing = painter.resizer().resize(stroke.side, grows=stroke.tool is Tool.GROW)
    width, height = _size_as_read(preview, request, resizing)
    note = f"the level is now {width}x{height}"
    if lost := Counter(tile.name for tile in resizing.lost):
        names = listing([name if number == 1 else f"{name} ({number})" for name, number in lost.items()])
        note += f". It has lost {names}, which Undo brings back"
    return resizing.edits, printable(note)


def _size_as_read(preview: Preview, request: Request, resizing: Resizing) -> tuple[int, int]:
    """Reads the edited text, and refuses it unless it is the level that was meant."""
    after = level_after(preview, request, resizing.edits, _MISREAD)
    painter = painter_for(after, after.generate(0))
    if painter.resizer is None or not painter.resizer().is_result_of(resizing):
        raise UsageError(_MISREAD)
    return painter.resizer().size
