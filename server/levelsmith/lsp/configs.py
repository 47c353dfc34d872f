"""`levelsmith.toml` while it is being edited: a broken one leaves the last good one in force."""

from dataclasses import dataclass
from pathlib import Path

from levelsmith.errors import ConfigError, FileError
from levelsmith.project.config import Config
from levelsmith.project.neighbours import Buffers, stamp
from levelsmith.project.workspace import Workspace


@dataclass(frozen=True)
class KnownConfig:
    stamp: object
    config: Config
    error: ConfigError | None = None


class ForgivingWorkspace(Workspace):
    def __init__(self, buffers: Buffers, known: dict[Path, KnownConfig]) -> None:
        """`known` outlives this workspace, and is kept up to date by it."""
        super().__init__(buffers=buffers)
        self._known = known

    def read_config(self, path: Path) -> Config:
        now, before = stamp(path, self._buffers), self._known.get(path)
        if before is None or before.stamp != now:
            last_good = before.config if before else Config()
            try:
                self._known[path] = KnownConfig(now, super().read_config(path))
            except ConfigError as error:
                self._known[path] = KnownConfig(now, last_good, error)
            except FileError as error:
                self._known[path] = KnownConfig(now, last_good, ConfigError(str(path), 1, str(error)))
        return self._known[path].config
