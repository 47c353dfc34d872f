"""Carries a document to a worker process."""

from dataclasses import dataclass
from typing import Any

from levelsmith.formats import table
from levelsmith.kit.capabilities import HoldsLevels
from levelsmith.kit.interface import Document
from levelsmith.play.effort import Effort
from levelsmith.project.neighbours import Folder
from levelsmith.project.workspace import LoadedFile
from levelsmith.text.source import Source


@dataclass(frozen=True)
class Recipe:
    """A worker loads the same document from this text and these options, whatever is on the disk by then."""

    entry: table.Entry
    source: Source
    neighbours: Folder
    """The folder brings along the unsaved buffers, and the neighbours as they were first read."""
    options: object
    level: str | None
    effort: Effort

    @classmethod
    def of(cls, file: LoadedFile, level: str | None = None) -> "Recipe":
        """Takes the whole file, and the level that `--level` selects in it."""
        document, options = file.document, file.config.options_for(file.entry)
        effort = Effort(document.effort.states, par=document.effort.par)
        return cls(file.entry, document.source, file.folder, options, level, effort)

    def load(self) -> Document[Any]:
        document = self.entry.format.load(self.source, self.neighbours, self.options).with_effort(self.effort)
        return document if self.level is None else HoldsLevels.require(document, "--level").select(self.level)
