"""Where a command puts its levels or its picture: standard output, one file, or the files of a folder."""

import os
import sys
from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import chain, islice, takewhile
from pathlib import Path
from typing import Any

from levelsmith.cli import console, options, streams
from levelsmith.cli.progress import progress_bar
from levelsmith.errors import OverwriteError, UsageError
from levelsmith.files import disk
from levelsmith.project.workspace import LoadedFile
from levelsmith.render import terminal
from levelsmith.scene.scene import Scene
from levelsmith.tasks.all_levels import map_levels
from levelsmith.tasks.exports import EXPORTS, PICTURES, Export, ExportJob, Piece, source_export
from levelsmith.tasks.guard import OWN_FORMAT, TEXT_ENDINGS, OutputGuard, require_fitting_ending
from levelsmith.text.phrases import count, listing

_OTHER_SUFFIXES = {".jsonl": ".json", ".htm": ".html"}
_MOST_WARNINGS = 10


@dataclass(frozen=True)
class Destination:
    export: Export
    path: Path | None
    """None for standard output."""
    is_folder: bool
    several: bool
    """Whether more than one level was asked for."""
    force: bool
    _written: set[Path] = field(default_factory=set)
    """While a file is watched, the run may replace what it wrote itself."""

    @staticmethod
    def chosen(output: str | None, output_format: str | None, *, several: bool, force: bool) -> "Destination":
        export = EXPORTS[output_format or _form_for(output)]
        path = options.output_path(output)
        is_folder = output is not None and path is not None and _means_folder(output, several)
        destination = Destination(export, path, is_folder, several, force)
        return destination if export is EXPORTS["source"] else destination._validated()

    def suited_to(self, file: LoadedFile) -> "Destination":
        """Returns the destination for one file. It refuses a path before the work, which may take minutes."""
        suited = self
        if self.export is EXPORTS["source"]:
            suited = replace(self, export=source_export(file))._validated()
        if self.path and not self.is_folder:
            suited._require_free(self.path, OutputGuard(file, suited.export.format))
        return suited

    def deliver(self, file: LoadedFile, jobs: Sequence[ExportJob], workers: int | None) -> None:
        extras, path = _Extras(), self.path
        total = sum(len(job.seeds) for job in jobs) if path else 1  # A bar would garble what is printed.
        with (
            closing(_pieces(self.export, file, jobs, workers)) as pieces,
            progress_bar(total, "levels") as progress,
        ):
            contents = extras.contents_of(pieces, progress)
            if path is None:
                self._print(file, contents)
            elif self.is_folder:
                self._fill_folder(file, path, jobs, contents, extras)
            else:
                self._write(path, self.export.join(file.document.source.id, contents))
                extras.write_companions(path.parent, OutputGuard(file))
        if self.is_folder:
            images = f" and {count(len(extras.written), 'image')}" if extras.written else ""
            console.note(f"Wrote {count(total, 'file')}{images} to {path}.")
        elif path:
            console.note(f"Wrote {listing([str(each) for each in (path, *extras.written)])}.")
        elif extras.companions:
            console.warn(f"the map needs {listing(list(extras.companions))}, which is written only with -o")
        for warning in islice(extras.warnings, _MOST_WARNINGS):
            console.warn(warning)
        rest = len(extras.warnings) - _MOST_WARNINGS
        if rest > 0:
            console.warn(f"{count(rest, 'more warning')} left out")

    def _validated(self) -> "Destination":
        export, path = self.export, self.path
        if path and not self.is_folder and export.spares_any_file:
            require_fitting_ending(path, [export.suffix], allowed=TEXT_ENDINGS)
        elif path and not self.is_folder:
            endings = (each.suffix for each in EXPORTS.values() if each.suffix)
            hint = ", or ask for the game's own file with --output-format source"
            is_text = path.suffix.lower() in TEXT_ENDINGS
            require_fitting_ending(path, [*endings, *_OTHER_SUFFIXES], hint=hint if is_text else "")
        if self.several and not self.is_folder and not export.can_be_joined:
            file = f"{export.suffix} file".strip()
            raise UsageError(f"one {file} holds one level: for more, name a folder with -o")
        if path is None and export is EXPORTS["png"] and sys.stdout.isatty():
            raise UsageError("a terminal cannot show a PNG file: name one with -o")
        return self

    def _require_free(self, target: Path, guard: OutputGuard) -> None:
        guard.check(target)
        if self.force or target in self._written:
            return
        if self.export.spares_any_file and disk.is_file(target):
            raise OverwriteError(f"will not replace {target}; choose another name with -o, or pass --force")
        if self.export.format == OWN_FORMAT and guard.is_level(target):
            raise OverwriteError(f"will not replace the level {target}; choose another name, or pass --force")

    def _write(self, target: Path, data: bytes | Iterator[bytes]) -> None:
        disk.write_bytes(target, data)
        if self.export.format:
            self._written.add(target)

    def _print(self, file: LoadedFile, contents: Iterator[Any]) -> None:
        contents = takewhile(lambda _: not streams.is_unread(), contents)
        if self.export is EXPORTS["text"]:
            for number, picture in enumerate(contents):
                console.show([[], *picture] if number else picture)
        else:
            for data in self.export.join(file.document.source.id, contents):
                console.emit(data)

    def _fill_folder(
        self,
        file: LoadedFile,
        folder: Path,
        jobs: Sequence[ExportJob],
        contents: Iterator[Any],
        extras: "_Extras",
    ) -> None:
        def targets() -> Iterator[Path]:
            return (folder / f"{job.stem}-{seed}{self.export.suffix}" for job in jobs for seed in job.seeds)

        guard = OutputGuard(file, self.export.format)
        if self.export.format and disk.is_folder(folder):
            for target in targets():  # A refusal halfway would leave the game with half of its new levels.
                self._require_free(target, guard)
        for target, content in zip(targets(), contents, strict=True):
            data = b"".join(self.export.join(file.document.source.id, [content]))
            guard.check(target)
            disk.make_folder(folder)
            extras.write_companions(folder, guard)
            self._write(target, data)


@dataclass
class _Extras:
    """What came with the pieces of one delivery, beside their contents."""

    companions: dict[str, bytes] = field(default_factory=dict)
    """The files that are still to be written."""
    written: list[Path] = field(default_factory=list)
    warnings: dict[str, None] = field(default_factory=dict)

    def contents_of(self, pieces: Iterator[Piece], progress: Callable[[int], None]) -> Iterator[Any]:
        for done, piece in enumerate(pieces, start=1):
            self.companions.update(piece.companions)
            self.warnings.update(dict.fromkeys(piece.warnings))
            yield piece.content
            progress(done)

    def write_companions(self, folder: Path, guard: OutputGuard) -> None:
        while self.companions:
            name, data = self.companions.popitem()
            target = folder / name
            # A name stands for one content, so earlier maps may share this file.
            if target.is_symlink() or not disk.is_file(target):
                guard.check(target)
                disk.write_bytes(target, data)
                self.written.append(target)


def _pieces(
    export: Export, file: LoadedFile, jobs: Sequence[ExportJob], workers: int | None
) -> Generator[Piece, None, None]:
    if len(jobs) == 1:  # One job may have any number of seeds, so it is made only as it is read.
        yield from export.pieces(file.selecting(jobs[0].level), jobs[0])
        return
    with closing(map_levels(file, partial(_pieces_of_job, export), jobs, workers)) as results:
        yield from chain.from_iterable(results)


def _pieces_of_job(export: Export, file: LoadedFile, job: ExportJob) -> list[Piece]:
    return list(export.pieces(file.selecting(job.level), job))


def _form_for(output: str | None) -> str:
    suffix = Path(output or "").suffix.lower()
    suffix = _OTHER_SUFFIXES.get(suffix, suffix)
    return next((form for form, export in EXPORTS.items() if suffix and export.suffix == suffix), "text")


def _means_folder(output: str, several: bool) -> bool:
    is_new_and_bare = not os.path.lexists(output) and not Path(output).suffix
    return disk.is_folder(Path(output)) or output.endswith(("/", os.sep)) or (several and is_new_and_bare)


@dataclass(frozen=True)
class PictureDestination:
    form: str
    path: Path | None
    """None for standard output."""

    @staticmethod
    def chosen(flag: str, output: str | None, output_format: str | None) -> "PictureDestination":
        """Takes `-o` and `--output-format`. `flag` is the one that asks for the picture."""
        path = options.output_path(output)
        form = output_format or _form_for(output)
        if form not in PICTURES:
            raise UsageError(f"{flag} draws a picture, as {listing(list(PICTURES), 'or')}, and not as {form}")
        if path:
            require_fitting_ending(path, [EXPORTS[each].suffix for each in PICTURES])
        if output and (disk.is_folder(Path(output)) or output.endswith(("/", "\\"))):
            raise UsageError(f"-o names {output}, a folder; {flag} draws one picture, so name a file")
        if path is None and form == "png" and sys.stdout.isatty():
            raise UsageError("a terminal cannot show a PNG file: name one with -o")
        return PictureDestination(form, path)

    def deliver(self, file: LoadedFile, scene: Scene) -> None:
        if self.path:
            OutputGuard(file).check(self.path)
            disk.write_bytes(self.path, PICTURES[self.form](scene))
            console.note(f"Wrote {self.path}.")
        elif self.form == "text":
            console.show(terminal.draw(scene))
        else:
            console.emit(PICTURES[self.form](scene))
