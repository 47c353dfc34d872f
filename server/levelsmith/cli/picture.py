"""Delivers a picture that is not one seed's level, such as that of a room."""

import sys
from dataclasses import dataclass
from pathlib import Path

from levelsmith.cli import console, options
from levelsmith.errors import UsageError
from levelsmith.files import disk
from levelsmith.project.workspace import LoadedFile
from levelsmith.render import terminal
from levelsmith.scene.scene import Scene
from levelsmith.tasks.exports import EXPORTS, PICTURES
from levelsmith.tasks.guard import OutputGuard, require_fitting_ending
from levelsmith.text.phrases import listing


@dataclass(frozen=True)
class PictureDestination:
    form: str
    path: Path | None
    """None for standard output."""

    @staticmethod
    def chosen(flag: str, output: str | None, output_format: str | None) -> "PictureDestination":
        """Takes `-o` and `--output-format`. `flag` is the one that asks for the picture."""
        path = options.output_path(output)
        ending = path.suffix.lower() if path else ""
        by_ending = (name for name, each in EXPORTS.items() if ending and each.suffix == ending)
        form = output_format or next(by_ending, "text")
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
