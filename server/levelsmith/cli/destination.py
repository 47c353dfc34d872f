"""Where `generate` puts its levels: standard output, a file, or a file a seed in a folder."""

import os
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from itertools import takewhile
from pathlib import Path

from levelsmith.cli import console, streams
from levelsmith.cli.progress import progress_bar
from levelsmith.engine.level import Level
from levelsmith.errors import OverwriteError, UsageError
from levelsmith.project import files
from levelsmith.project.exports import EXPORTS, Export, Job, source_export
from levelsmith.project.guard import OWN_FORMAT, OutputGuard, require_fitting_ending
from levelsmith.project.workspace import LoadedFile
from levelsmith.render import terminal
from levelsmith.text.phrases import count, listing

_OTHER_SUFFIXES = {".jsonl": ".json", ".htm": ".html"}


@dataclass(frozen=True)
class Destination:
    export: Export
    path: Path | None
    """None for standard output."""
    is_folder: bool
    levels: int
    force: bool
    _written: set[Path] = field(default_factory=set)
    """While a file is watched, the run may replace what it wrote itself."""

    @staticmethod
    def chosen(output: str | None, output_format: str | None, levels: int, force: bool) -> "Destination":
        export = EXPORTS[output_format] if output_format else _export_for(output)
        path = Path(output) if output and output != "-" else None
        is_folder = output is not None and path is not None and _means_folder(output, levels)
        destination = Destination(export, path, is_folder, levels, force)
        return destination if export is EXPORTS["source"] else destination._validated()

    def suited_to(self, file: LoadedFile) -> "Destination":
        """Returns the destination for one file, since what `source` writes depends on its format."""
        return (
            replace(self, export=source_export(file))._validated()
            if self.export is EXPORTS["source"]
            else self
        )

    def check(self, file: LoadedFile) -> None:
        """Refuses a file before the work, which may take minutes. Those of a folder are judged later."""
        if self.path and not self.is_folder:
            self._require_free(self.path, OutputGuard(file, self.export.format))

    def deliver(self, job: Job, seeds: Sequence[int]) -> None:
        if self.path is None:
            self._print(job, seeds)
        elif self.is_folder:
            self._fill_folder(job, seeds, self.path)
        else:
            with _with_progress(job, seeds) as levels:
                self._write(self.path, self.export.write(job, levels))
            beside = _write_companions(job, self.path.parent, set(), OutputGuard(job.file))
            console.note(f"Wrote {listing([str(path) for path in (self.path, *beside)])}.")
        for warning in job.warnings:
            console.warn(warning)

    def _validated(self) -> "Destination":
        export, path = self.export, self.path
        if path and not self.is_folder and not export.spares_any_file:  # A game's files may end in anything.
            endings = (each.suffix for each in EXPORTS.values() if each.suffix)
            require_fitting_ending(path, [*endings, *_OTHER_SUFFIXES])
        if self.levels > 1 and not self.is_folder and not export.can_be_joined:
            file = f"{export.suffix} file".strip()
            raise UsageError(f"one {file} holds one level: with --count, name a folder with -o")
        if path is None and export is EXPORTS["png"] and sys.stdout.isatty():
            raise UsageError("a terminal cannot show a PNG file: name one with -o")
        return self

    def _require_free(self, target: Path, guard: OutputGuard) -> None:
        guard.check(target)
        if self.force or target in self._written:
            return
        if self.export.spares_any_file and files.is_file(target):
            raise OverwriteError(f"will not replace {target}; choose another name with -o, or pass --force")
        if self.export.format == OWN_FORMAT and guard.is_level(target):
            raise OverwriteError(f"will not replace the level {target}; choose another name, or pass --force")

    def _write(self, target: Path, data: bytes | Iterator[bytes]) -> None:
        files.write_bytes(target, data)
        if self.export.format:
            self._written.add(target)

    def _print(self, job: Job, seeds: Sequence[int]) -> None:
        levels = takewhile(lambda _: not streams.is_unread(), job.levels(seeds))
        if self.export is EXPORTS["text"]:
            for level in levels:
                picture = terminal.draw(job.picture(level))
                console.show(picture if level.seed == seeds[0] else [[], *picture])
            return
        for piece in self.export.write(job, levels):
            console.emit(piece)
        if job.companions:
            console.warn(f"the map needs {listing(list(job.companions))}, which is written only with -o")

    def _fill_folder(self, job: Job, seeds: Sequence[int], folder: Path) -> None:
        written: set[Path] = set()
        guard = OutputGuard(job.file, self.export.format)

        def target_of(seed: int) -> Path:
            return folder / f"{job.stem}-{seed}{self.export.suffix}"

        # A refusal halfway would leave the game with half of its new levels.
        for seed in seeds if self.export.format and files.is_folder(folder) else ():
            self._require_free(target_of(seed), guard)
        with _with_progress(job, seeds) as levels:
            for level in levels:
                data = b"".join(self.export.write(job, [level]))
                guard.check(target_of(level.seed))
                files.make_folder(folder)
                _write_companions(job, folder, written, guard)
                self._write(target_of(level.seed), data)
        images = f" and {count(len(written), 'image')}" if written else ""
        console.note(f"Wrote {count(len(seeds), 'file')}{images} to {folder}.")


def _export_for(output: str | None) -> Export:
    suffix = Path(output or "").suffix.lower()
    suffix = _OTHER_SUFFIXES.get(suffix, suffix)
    return next(
        (export for export in EXPORTS.values() if suffix and export.suffix == suffix), EXPORTS["text"]
    )


def _means_folder(output: str, levels: int) -> bool:
    is_new_and_bare = not os.path.lexists(output) and not Path(output).suffix
    return files.is_folder(Path(output)) or output.endswith(("/", os.sep)) or (levels > 1 and is_new_and_bare)


@contextmanager
def _with_progress(job: Job, seeds: Sequence[int]) -> Iterator[Iterator[Level]]:
    def levels() -> Iterator[Level]:
        for done, level in enumerate(job.levels(seeds), start=1):
            yield level
            progress(done)

    with progress_bar(len(seeds), "levels") as progress:
        yield levels()


def _write_companions(job: Job, folder: Path, written: set[Path], guard: OutputGuard) -> set[Path]:
    """Adds their paths to `written`. A name stands for one content, so none is written twice."""
    while job.companions:
        name, data = job.companions.popitem()
        if folder / name not in written:
            guard.check(folder / name)
            files.write_bytes(folder / name, data)
            written.add(folder / name)
    return written
