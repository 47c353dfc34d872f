"""A workspace in which a broken `levelsmith.toml` leaves the last good one in force."""

from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from levelsmith.config.settings import Config
from levelsmith.errors import ConfigError, FileError
from levelsmith.project.neighbours import Buffers, stamp
from levelsmith.project.workspace import Workspace


@dataclass(frozen=True)
class KnownConfig:
    stamp: object
    config: Config
    error: ConfigError | None = None


class ForgivingWorkspace(Workspace):
    def __init__(self, buffers: Buffers, known: dict[Path, KnownConfig], config: Path | None = None) -> None:
        """`known` outlives this workspace, and is kept up to date by it."""
        self.buffers = buffers
        self._known = known
        self._given = config
        super().__init__(buffers=buffers, config=config)

    def with_buffers(self, buffers: Buffers) -> "ForgivingWorkspace":
        """Returns a workspace in which these files have another text."""
        return ForgivingWorkspace({**self.buffers, **buffers}, self._known, self._given)

    def under(self, config: Path) -> "ForgivingWorkspace":
        """Returns a workspace in which one configuration applies, also to a buffer that is in no folder."""
        return ForgivingWorkspace(self.buffers, self._known, config)

    def configs_in_sight(self, folders: Iterable[Path]) -> list[Config]:
        """Returns the configurations of these folders, and then those of the files that have been open."""
        met = (path.parent for path in self._known.copy())
        found = {config.folder: config for config in map(self.config_in, [*folders, *met])}
        return [config for folder, config in found.items() if folder]

    def error_of(self, config: Config | None) -> str | None:
        """Returns the mistake for which `config` is only the last good one, if it is."""
        known = self._known.get(config.file) if config and config.file else None
        return str(known.error) if known and known.error else None

    def read_known_configs(self) -> None:
        """Brings each up to date, and forgets those that are gone."""
        for path in list(self._known):
            if stamp(path, self.buffers) is None:
                del self._known[path]
            else:
                self.read_config(path)

    def read_config(self, path: Path) -> Config:
        now, before = stamp(path, self.buffers), self._known.get(path)
        if before is None or before.stamp != now:
            last_good = before.config if before else Config(path)
            try:
                self._known[path] = KnownConfig(now, super().read_config(path))
            except ConfigError as error:
                self._known[path] = KnownConfig(now, last_good, error)
            except FileError as error:
                self._known[path] = KnownConfig(now, last_good, ConfigError(str(path), 1, str(error)))
        return self._known[path].config
