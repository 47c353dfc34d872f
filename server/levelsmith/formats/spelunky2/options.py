"""The `[spelunky2]` table of `levelsmith.toml`."""

from dataclasses import dataclass

from levelsmith.errors import SettingError


@dataclass(frozen=True)
class Spelunky2Options:
    game_files: str | None = None
    """The folder of the game's extracted `.lvl` files, or the one that holds their `Data/Levels`."""

    def __post_init__(self) -> None:
        if self.game_files is not None and (not self.game_files.strip() or "\0" in self.game_files):
            raise SettingError("game-files", 'must name a folder, such as "../Extracted"')
