"""These are the keys of a `[formats.NAME]` whose kind is `grid`."""

from dataclasses import dataclass

from levelsmith.errors import SettingError
from levelsmith.formats.game.options import GameOptions
from levelsmith.tilemap.kinds import check_spellings


@dataclass(frozen=True)
class GridOptions(GameOptions):
    def __post_init__(self) -> None:
        super().__post_init__()
        if not self.tiles:
            raise SettingError("tiles", 'is missing; it gives each character, as in "#" = { kind = "solid" }')
        check_spellings(self.tiles)
