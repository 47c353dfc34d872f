"""The forms that a generated level can be written in."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING

from levelsmith.engine.level import Level
from levelsmith.play.route import RouteQuery
from levelsmith.project.files import encode
from levelsmith.project.guard import OWN_FORMAT
from levelsmith.project.levels import level_record, require_readable
from levelsmith.project.workspace import LoadedFile
from levelsmith.render import terminal
from levelsmith.render.styled import plain
from levelsmith.scene.scene import Scene
from levelsmith.text.logs import inert_document, to_json
from levelsmith.text.source import Source

if TYPE_CHECKING:
    from levelsmith.render.pages import Card

_NOT_FOR_A_NAME = re.compile(r"[^\w-]+")


@dataclass(frozen=True)
class Job:
    file: LoadedFile
    command: str
    """It makes a level when a seed is put after it."""
    level: str | None
    """As `--level` named it."""
    companions: dict[str, bytes] = field(default_factory=dict)
    """The files that must lie beside what was written, by name. An export adds to it."""
    warnings: dict[str, None] = field(default_factory=dict)
    """The user should know these things about what was written. An export adds to it."""

    @property
    def stem(self) -> str:
        """What the names of its files start with. The levels of one workbook may go into one folder."""
        stem = self.file.document.source.stem
        return stem if self.level is None else f"{stem}-{_NOT_FOR_A_NAME.sub('_', self.level)}"

    def levels(self, seeds: Sequence[int]) -> Iterator[Level]:
        document = self.file.document
        return document.generate_many(seeds) if isinstance(seeds, range) else map(document.generate, seeds)

    def picture(self, level: Level) -> Scene:
        return self.file.document.picture(level, RouteQuery())


@dataclass(frozen=True)
class Export:
    suffix: str
    write: Callable[[Job, Iterable[Level]], Iterator[bytes]]
    """The content of one file, piece by piece."""
    can_be_joined: bool
    """This says whether one file can hold several levels."""
    format: str | None = None
    """Where the export is itself a level that Levelsmith reads, this is its format."""
    spares_any_file: bool = False
    """This says that the export replaces no file at all without `--force`."""


def level_card(file: LoadedFile, level: Level, command: str, remark: str = "") -> "Card":
    from levelsmith.render import pages

    fails = level.playable is False
    caption = " · ".join(filter(None, (f"Seed {level.seed}", remark or ("unplayable" if fails else ""))))
    scene = file.document.picture(level, RouteQuery())
    return pages.card(scene, caption, f"{command} {level.seed}", fails=fails)


def _text(job: Job, levels: Iterable[Level]) -> Iterator[bytes]:
    for number, level in enumerate(levels):
        yield (b"\n" if number else b"") + _text_picture(job.picture(level))


def _json(job: Job, levels: Iterable[Level]) -> Iterator[bytes]:
    return (to_json(level_record(job.file, level)).encode() + b"\n" for level in levels)


def _code(job: Job, levels: Iterable[Level]) -> Iterator[bytes]:
    for level in levels:
        if level.code is None:
            raise job.file.document.unsupported("--output-format code")
        yield level.code.encode(errors="replace") + b"\n"


def _markup(text: str) -> bytes:
    return inert_document(text, "&#35;").encode()


def _text_picture(scene: Scene) -> bytes:
    return plain(terminal.draw(scene)).encode()


def _svg_picture(scene: Scene) -> bytes:
    from levelsmith.render import svg

    return _markup(svg.draw(scene))


def _png_picture(scene: Scene) -> bytes:
    from levelsmith.render import png

    return png.draw(scene)


def _svg(job: Job, levels: Iterable[Level]) -> Iterator[bytes]:
    return map(_svg_picture, map(job.picture, levels))


def _png(job: Job, levels: Iterable[Level]) -> Iterator[bytes]:
    return map(_png_picture, map(job.picture, levels))


def _source(job: Job, levels: Iterable[Level]) -> Iterator[bytes]:
    for level in levels:
        written = job.file.document.as_source(level)
        job.warnings.update(dict.fromkeys(written.warnings))
        yield encode(Source(job.stem, written.text, written.encoding))


def _html(job: Job, levels: Iterable[Level]) -> Iterator[bytes]:
    from levelsmith.render import pages

    cards = (level_card(job.file, level, job.command) for level in levels)
    return (_markup(piece) for piece in pages.gallery(job.file.document.source.id, cards))


def _tiled(job: Job, levels: Iterable[Level]) -> Iterator[bytes]:
    from levelsmith.render import tiled

    for level in levels:
        made = tiled.draw(level, job.picture(level), job.stem)
        job.companions.update(made.images)
        yield inert_document(made.text, r"\u0023").encode()


EXPORTS = {
    "text": Export(".txt", _text, can_be_joined=True),
    "json": Export(".json", _json, can_be_joined=True),
    "code": Export(".pathery", _code, can_be_joined=True, format="pathery"),
    "svg": Export(".svg", _svg, can_be_joined=False),
    "png": Export(".png", _png, can_be_joined=False),
    "html": Export(".html", _html, can_be_joined=True),
    "tmj": Export(".tmj", _tiled, can_be_joined=False, format=OWN_FORMAT),
    "source": Export("", _source, can_be_joined=False, format=OWN_FORMAT, spares_any_file=True),
}
PICTURES = {"text": _text_picture, "svg": _svg_picture, "png": _png_picture}


def source_export(file: LoadedFile) -> Export:
    """Returns the export `source` in the form that a file's game loads."""
    require_readable(file)
    if (suffix := file.document.source_suffix) is not None:
        return replace(EXPORTS["source"], suffix=suffix)
    if file.document.generate(0).code is None:
        raise file.document.unsupported("--output-format source")
    return replace(EXPORTS["code"], spares_any_file=True)
