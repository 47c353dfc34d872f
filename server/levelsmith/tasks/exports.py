"""The forms that a generated level can be written in."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from typing import TYPE_CHECKING, Any

from levelsmith.files.disk import encode
from levelsmith.generators.level import Level
from levelsmith.kit.capabilities import Conversion, WritesSource
from levelsmith.play.route import RouteQuery
from levelsmith.project.workspace import LoadedFile
from levelsmith.render import terminal
from levelsmith.render.styled import StyledLine, plain
from levelsmith.scene.scene import Scene
from levelsmith.tasks.guard import OWN_FORMAT
from levelsmith.tasks.levels import level_record, require_readable
from levelsmith.text.logs import inert_document, to_json
from levelsmith.text.source import ROW_END, Source

if TYPE_CHECKING:
    from levelsmith.render.pages import Card


@dataclass(frozen=True)
class ExportJob:
    """Some seeds of one of a file's levels, to be exported."""

    level: str | None
    """The name that `--level` would take."""
    seeds: Sequence[int]
    stem: str
    """What the names of its files start with."""
    command: str
    """The command that makes one of the levels when a seed is put after it."""


@dataclass(frozen=True)
class Piece:
    """One level in one form, before it is joined with others into a file."""

    content: Any
    companions: Mapping[str, bytes] = field(default_factory=dict)
    """The files that must lie beside what is written. A name always stands for the same content."""
    warnings: Sequence[str] = ()


def _in_a_row(title: str, contents: Iterable[bytes]) -> Iterator[bytes]:
    return iter(contents)


@dataclass(frozen=True)
class Export:
    suffix: str
    make: Callable[[LoadedFile, ExportJob, Level], Piece]
    can_be_joined: bool
    """Whether one file can hold several levels."""
    join: Callable[[str, Iterable[Any]], Iterator[bytes]] = _in_a_row
    """Yields a file bit by bit, given a title and the contents of some pieces."""
    format: str | None = None
    """Its format, where the export is itself a level that Levelsmith reads."""
    spares_any_file: bool = False
    """Whether it replaces no file at all without `--force`."""

    def pieces(self, file: LoadedFile, job: ExportJob) -> Iterator[Piece]:
        """Yields a piece for each seed, of a file in which the job's level is selected."""
        document, seeds = file.document, job.seeds
        levels = document.generate_many(seeds) if isinstance(seeds, range) else map(document.generate, seeds)
        return (self.make(file, job, level) for level in levels)


def level_card(file: LoadedFile, level: Level, command: str, remark: str = "") -> "Card":
    from levelsmith.render import pages

    fails = level.playable is False
    remark = remark or ("unplayable" if fails else "")
    if not file.document.has_dice:
        return pages.card(_picture(file, level), remark, command.removesuffix(" --seed"), fails=fails)
    caption = " · ".join(filter(None, (f"Seed {level.seed}", remark)))
    return pages.card(_picture(file, level), caption, f"{command} {level.seed}", fails=fails)


def _picture(file: LoadedFile, level: Level) -> Scene:
    return file.picture(level, RouteQuery())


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


def _text(file: LoadedFile, job: ExportJob, level: Level) -> Piece:
    return Piece(terminal.draw(_picture(file, level)))


def _joined_text(title: str, pictures: Iterable[list[StyledLine]]) -> Iterator[bytes]:
    for number, picture in enumerate(pictures):
        yield plain([[], *picture] if number else picture).encode()


def _json(file: LoadedFile, job: ExportJob, level: Level) -> Piece:
    return Piece(to_json(level_record(file, level)).encode() + b"\n")


def _code(file: LoadedFile, job: ExportJob, level: Level) -> Piece:
    if level.code is None:
        raise file.document.unsupported("--output-format code")
    return Piece(level.code.encode(errors="replace") + b"\n")


def _drawn(draw: Callable[[Scene], bytes], file: LoadedFile, job: ExportJob, level: Level) -> Piece:
    return Piece(draw(_picture(file, level)))


def _card(file: LoadedFile, job: ExportJob, level: Level) -> Piece:
    return Piece(level_card(file, level, job.command))


def _gallery(title: str, cards: Iterable["Card"]) -> Iterator[bytes]:
    from levelsmith.render import pages

    return map(_markup, pages.gallery(title, cards))


def _tiled(file: LoadedFile, job: ExportJob, level: Level) -> Piece:
    from levelsmith.render import tiled

    made = tiled.draw(level, _picture(file, level), job.stem)
    return Piece(inert_document(made.text, r"\u0023").encode(), made.images)


def _source(file: LoadedFile, job: ExportJob, level: Level) -> Piece:
    """The file itself cannot say what is wrong with its level, so a warning does."""
    written = WritesSource.require(file.document, "--output-format source").as_source(level)
    name = f"{job.stem}, seed {level.seed}" if file.document.has_dice else job.stem
    problems = (f"{name}: {each.message} [{each.rule}]" for each in level.problems[:1])
    return Piece(written, warnings=[*written.warnings, *problems])


def _joined_source(title: str, levels: Iterable[Conversion]) -> Iterator[bytes]:
    """The header and a byte order mark stand only once, and a blank line parts two levels."""
    gap = None
    for level in levels:
        text, encoding = level.text, level.encoding
        if gap is None:
            yield encode(Source(title, level.header + text, encoding))
        else:
            yield encode(Source(title, gap + text, replace(encoding, bom=False)))
        line_ends = ROW_END.findall(text, len(text.rstrip("\r\n")))
        gap = Source(title, text).newline * max(2 - len(line_ends), 0)


EXPORTS = {
    "text": Export(".txt", _text, can_be_joined=True, join=_joined_text),
    "json": Export(".json", _json, can_be_joined=True),
    "code": Export(".pathery", _code, can_be_joined=True, format="pathery"),
    "svg": Export(".svg", partial(_drawn, _svg_picture), can_be_joined=False),
    "png": Export(".png", partial(_drawn, _png_picture), can_be_joined=False),
    "html": Export(".html", _card, can_be_joined=True, join=_gallery),
    "tmj": Export(".tmj", _tiled, can_be_joined=False, format=OWN_FORMAT),
    "source": Export("", _source, False, _joined_source, OWN_FORMAT, spares_any_file=True),
}
PICTURES = {"text": _text_picture, "svg": _svg_picture, "png": _png_picture}


def source_export(file: LoadedFile) -> Export:
    """Returns the export `source` in the form that a file's game loads."""
    document = file.document
    if isinstance(document, WritesSource):
        return replace(EXPORTS["source"], suffix=document.source_suffix, can_be_joined=bool(file.level_names))
    require_readable(file)
    if document.generate(0).code is None:
        raise document.unsupported("--output-format source")
    return replace(EXPORTS["code"], spares_any_file=True)
