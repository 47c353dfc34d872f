"""Finds the room templates that `--room` names, and draws them."""

import re
from collections.abc import Sequence

from levelsmith.errors import UsageError
from levelsmith.kit.capabilities import HasTemplates
from levelsmith.project.workspace import LoadedFile
from levelsmith.scene.contact_sheet import contact_sheet
from levelsmith.scene.scene import Scene
from levelsmith.tasks.levels import require_readable
from levelsmith.text.characters import quote
from levelsmith.text.suggestions import did_you_mean, nearest

_ALL = "all"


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
