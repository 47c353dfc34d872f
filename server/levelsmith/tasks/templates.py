"""Finds the room templates that `--room` names and draws them, and adds one to a set."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass

from levelsmith.errors import LevelsmithError, UsageError
from levelsmith.kit.capabilities import HasTemplates
from levelsmith.lint.context import CancelToken
from levelsmith.project.workspace import LoadedFile
from levelsmith.scene.contact_sheet import contact_sheet
from levelsmith.scene.scene import Scene
from levelsmith.tasks.levels import require_readable
from levelsmith.tasks.seeds import find_seed
from levelsmith.text.characters import quote
from levelsmith.text.edits import Edit, apply_edits
from levelsmith.text.phrases import listing
from levelsmith.text.suggestions import did_you_mean, nearest

_ALL = "all"
_MOST_LISTED = 12


@dataclass(frozen=True)
class AddedTemplate:
    edit: Edit
    file: LoadedFile
    """The file with the edit made, not yet saved."""
    name: str
    offset: int


def template_picture(file: LoadedFile, name: str) -> Scene:
    """Returns the picture of one room, or a sheet of a set's rooms or of all."""
    document = file.document
    if not isinstance(document, HasTemplates) or not document.templates:
        require_readable(file)
        raise UsageError(
            f"--room draws room templates, and {file.name}, of the {document.format} format, has none"
        )
    first, *others = names = _matching(name, list(document.templates))
    if not others:
        return document.template_picture(first)
    return contact_sheet(document.source.stem, map(document.template_picture, names), len(names))


def add_template(file: LoadedFile, set_name: str) -> AddedTemplate:
    """Adds a blank room to a set, unless the text would then be read as anything but that."""
    before = file.document
    if not isinstance(before, HasTemplates):
        raise UsageError(f"{file.name}, of the {before.format} format, has no sets of room templates")
    edit = before.added_template(_set_named(file, before.template_sets, set_name))
    after = file.with_text(apply_edits(before.source.text, [edit]))
    templates = HasTemplates.require(after.document, "--set").templates
    inserted = range(edit.span.start, edit.span.start + len(edit.text))
    added = [(name, offset) for name, offset in templates.items() if offset in inserted]
    is_one_more = len(added) == 1 and len(templates) == len(before.templates) + 1
    if not is_one_more or (after.document.blocked and not before.blocked):
        require_readable(file)
        raise UsageError(f"a blank room at the end of {set_name} would not be read as one, so none was added")
    return AddedTemplate(edit, after, *added[0])


def seed_showing(added: AddedTemplate, first: int, cancel: CancelToken) -> int | None:
    """Returns a seed whose level holds the new room, so that it can be painted at once."""
    if search := added.file.document.editor.seed_search(added.offset):
        with suppress(LevelsmithError):
            return find_seed(added.file, first, search.accepts, cancel)
    return None


def _set_named(file: LoadedFile, sets: Sequence[str], name: str) -> str:
    alike = (each for each in sets if each.lower() == name.lower().lstrip("/\\."))
    if found := name if name in sets else next(alike, None):
        return found
    if not sets:
        require_readable(file)
    hint = did_you_mean(nearest(name, sets)) or f"; it has {listing(sets, most=_MOST_LISTED) or 'none'}"
    raise UsageError(f"{file.name} has no set named {quote(name)}{hint}")


def _matching(name: str, templates: Sequence[str]) -> Sequence[str]:
    """A template's name is that of its set and then a number. Letter case and punctuation do not matter."""
    if name in templates:
        return [name]
    wanted = _words(name)
    if wanted == [_ALL]:
        return templates
    same = [each for each in templates if _words(each) == wanted]
    if found := same or [each for each in templates if _words(each)[:-1] == wanted]:
        return found
    hint = f"; name one such as {quote(templates[0])}, a whole set, or {_ALL}"
    meant = nearest(name, templates)
    raise UsageError(f"no room is named {quote(name)}{did_you_mean(meant and quote(meant)) or hint}")


def _words(name: str) -> list[str]:
    """Messages say "Sides room 2" and labels "Sides 2", so that word does not count."""
    return [word for word in re.findall(r"[^\W\d_]+|\d+", name.lower()) if word != "room"]
