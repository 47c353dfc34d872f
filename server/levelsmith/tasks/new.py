"""Starts a level file. Of the texts that its format drafts, the first that passes a check is written."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import islice
from pathlib import Path

from levelsmith.config.settings import CONFIG_NAME, Config, absolute
from levelsmith.errors import FileError, LevelsmithError, UsageError
from levelsmith.files import disk
from levelsmith.files.kinds import unreadable_kind
from levelsmith.formats import table
from levelsmith.kit.new import Draft, NewFile
from levelsmith.lint.rule import Severity
from levelsmith.lint.shared import MISSING_START
from levelsmith.project.claims import claimed_by
from levelsmith.project.discovery import in_natural_order
from levelsmith.project.neighbours import names_in
from levelsmith.project.workspace import LoadedFile, Workspace
from levelsmith.tasks import linter
from levelsmith.tasks.findings import Finding, locate
from levelsmith.text.characters import printable, quote
from levelsmith.text.phrases import listing
from levelsmith.text.source import ROW_END, Encoding, Source

_NOT_YET_LINKED = ("unreachable-map", "unreachable-level")
"""Only an edit of another file can mend these."""
_MOST_OTHERS = 100
_EDITORS = {"Tiled": (".tmx", ".tmj"), "LDtk": (".ldtk", ".ldtkl"), "Godot": (".tscn",)}


@dataclass(frozen=True)
class NewLevel:
    path: Path
    format: str
    remarks: Sequence[str]
    """What is left for the user to do, such as to link the level to its world."""


def create(path: Path, format: str | None = None, config: Path | None = None) -> NewLevel:
    """Writes a sound level and any folder that it needs, or raises and writes nothing.

    With a `format`, a name without an ending gets one.
    """
    workspace = Workspace(config=config)
    _require_usable(path)
    settings = workspace.config_in(path.parent)
    entry = table.named(format, settings.formats) if format else _format_of(path, settings)
    if format and "." not in path.name and settings.format_of(path) is not entry:
        path = path.with_name(path.name + entry.suffix)
        disk.require_vacant(path)
    others = list(islice(_others(path, entry, workspace), _MOST_OTHERS))
    try:
        source, remarks = _first_sound_draft(path, entry, others, workspace, config)
    except UsageError as error:
        raise UsageError(f"cannot make {path}: {error}") from error
    data = disk.encode(source)
    disk.make_folder(path.parent)
    disk.create(path, data)
    return NewLevel(path, entry.name, remarks)


def _require_usable(path: Path) -> None:
    if printable(str(path)) != str(path):
        raise UsageError(f"{quote(str(path))} has a character that a file's name cannot hold")
    disk.require_vacant(path)
    if path.name.startswith("."):
        raise UsageError(f"{quote(path.name)} needs a name before its dot")


def _format_of(path: Path, config: Config) -> table.Entry:
    if entry := config.format_of(path) or table.by_ending(path.name):
        return entry
    name = path.name.lower()
    if editor := next((each for each, endings in _EDITORS.items() if name.endswith(endings)), None):
        raise UsageError(f"cannot make {path}: such files are made in {editor}; make a new one there")
    if name.endswith((".xlsx", ".xls")):
        raise UsageError(f"cannot make {path}: a workbook is made in a spreadsheet program")
    if kind := unreadable_kind(name):
        raise UsageError(f"cannot make {path}: that is the name of {kind}, and a new level is text")
    ways = [f"End its name in {listing([each.suffix for each in table.FORMATS], 'or')}"]
    ways += (f"for {each.name}, {_naming(each, config)}" for each in config.formats)
    raise UsageError(f"cannot tell the format of {path}. {'; '.join(ways)}")


def _naming(entry: table.Entry, config: Config) -> str:
    """Says what the names of a format's files must be."""
    if not entry.definition:
        return f"end its name in {listing(entry.suffixes, 'or')}"
    if patterns := [quote(each) for each in config.patterns_of(entry.name)]:
        return f"its path from {CONFIG_NAME} must match {listing(patterns, 'or')}"
    return f"list it under files in [{entry.definition.key}] of {CONFIG_NAME}"


def _others(path: Path, entry: table.Entry, workspace: Workspace) -> Iterator[LoadedFile]:
    """Yields the files of a format that a new one joins, the nearest first."""
    config, folder = workspace.config_in(path.parent), path.parent
    paths = in_natural_order(folder / name for name in names_in(folder))
    if entry.definition and config.folder:
        claimed = (config.folder / each for each in claimed_by(config, entry.name, ()))
        paths += in_natural_order(each for each in claimed if each.parent != absolute(folder))
    for each in paths:
        named = config.format_of(each) or table.by_file_name(each.name)
        if named is entry or (named is None and each.suffix.lower() == path.suffix.lower()):
            with suppress(LevelsmithError):
                if (file := workspace.open_found(each)) and file.entry is entry:
                    yield file


def _first_sound_draft(
    path: Path, entry: table.Entry, others: Sequence[LoadedFile], workspace: Workspace, config: Path | None
) -> tuple[Source, list[str]]:
    blank = workspace.load(Source(path.name, ""), path, entry)
    sources = (each.document.source for each in others)
    example = next((each for each in sources if each.text.strip()), None)
    new = NewFile(path.name, blank.config.options_for(entry), blank.folder, example)
    causes = []
    for draft in entry.drafts(new):
        text, remark = Draft(draft) if isinstance(draft, str) else draft
        source = _saved_like(Source(path.name, text), example, blank.config.encoding_for(entry))
        tidy = workspace.load(source, path, entry).document.editor.formatted()
        source = replace(source, text=tidy or source.text)
        _require_recognized(path, source, entry, blank.config)
        try:
            return source, [*_prove(path, source, entry, others, config), *filter(None, [remark])]
        except UsageError as error:
            causes.append(str(error))
    cause = causes[0] if causes else "the tiles that it needs do not fit its size"
    raise UsageError(f"a first level would not pass `check`: {cause}")


def _saved_like(source: Source, example: Source | None, configured: str | None) -> Source:
    """Gives a text the line ends and the encoding of another file, if that can spell it."""
    newline = "\r\n" if example and example.newline.endswith("\r\n") else "\n"
    source = replace(source, text=ROW_END.sub(newline, source.text))
    encoding = example.encoding if example else Encoding()
    if configured and (example is None or (encoding == Encoding() and example.text.isascii())):
        encoding = Encoding(configured)  # ASCII says nothing of what the game reads.
    with suppress(FileError):
        alike = replace(source, encoding=replace(encoding, is_reversible=True))
        disk.encode(alike)
        return alike
    return source


def _require_recognized(path: Path, source: Source, entry: table.Entry, config: Config) -> None:
    """Refuses a name under which `check` would pass the file over, or take it for another format."""
    found = config.format_of(path) or table.by_file_name(path.name) or table.by_strong_evidence(source)
    if found is not entry:
        fate = f"it would be read as {found.name}" if found else "its name does not tell its format"
        raise UsageError(f"{fate}. For {entry.name}, {_naming(entry, config)}")


def _prove(
    path: Path, source: Source, entry: table.Entry, others: Sequence[LoadedFile], config: Path | None
) -> list[str]:
    """Returns what only edits of other files can mend. Raises a `UsageError` for any other fault."""
    buffers = {absolute(path): source}
    workspace = Workspace(config=config, buffers=buffers)
    file = workspace.load(source, path, entry)
    for blocker in file.document.blockers():
        raise UsageError(blocker.finding.message)
    left = serious_findings(file)
    for each in left:
        if each.file == file.name and each.rule not in _NOT_YET_LINKED:
            raise UsageError(each.message)
    if not left and not file.level_names:
        # To ignore a rule wins no level. Only a game that places the player itself needs no start.
        for problem in file.document.generate(0).problems:
            if problem.rule != MISSING_START.name:
                raise UsageError(problem.message)
    for other in others:
        # A file reads its neighbours when it is asked for its sources, and only a reader can be affected.
        if other.path and other.document.sources and other.folder.is_stale(buffers):
            left += _side_effects(other, workspace.open(other.path))
    return list(dict.fromkeys(_remark(each, file) for each in left))


def _side_effects(before: LoadedFile, after: LoadedFile) -> list[Finding]:
    found = serious_findings(after, sampling=False)
    known = serious_findings(before, sampling=False) if found else []
    if not any(each.severity == Severity.ERROR.value for each in known):
        for error in (each for each in found if each.severity == Severity.ERROR.value):
            raise UsageError(f"it would break {error.file}: {error.message}")
    places = {(each.rule, each.file, each.start) for each in known}
    return [each for each in found if (each.rule, each.file, each.start) not in places]


def serious_findings(file: LoadedFile, *, sampling: bool = True) -> list[Finding]:
    """Returns what `check --strict` would fail on."""
    found = linter.check(file, sampling=sampling)
    return [locate(file, each) for each in found if each.severity is not Severity.INFO]


def _remark(finding: Finding, file: LoadedFile) -> str:
    where = "" if finding.file == file.name else f"in {Path(finding.file).name}, "
    return f"{where}{finding.message}" + (f"; {finding.help}" if finding.help else "")
