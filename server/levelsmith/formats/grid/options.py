"""These are the keys of a `[formats.NAME]` whose kind is `grid`."""

from dataclasses import dataclass

from levelsmith.errors import SettingError
from levelsmith.formats.grid.tiled.keys import check_id_ranges
from levelsmith.kit.game.notation import Cells
from levelsmith.kit.game.options import GameOptions
from levelsmith.kit.game.tile_keys import check_ranges, keys_by_spelling, range_of
from levelsmith.text import toml


@dataclass(frozen=True)
class GridOptions(GameOptions):
    def __post_init__(self) -> None:
        super().__post_init__()
        self.check_notation()
        if self.cells is Cells.TILED:
            check_id_ranges(self.tiles)
            return
        if not self.entries:
            raise SettingError("tiles", 'is missing; it gives each character, as in "#" = { kind = "solid" }')
        check_ranges(self.tiles)
        for key in self.tiles:
            found = range_of(key)
            if not all(
                map(self.can_spell, map(found.spelling, (found.first, found.last)) if found else [key])
            ):
                raise SettingError(f"tiles.{toml.key(key)}", self.what_a_tile_is)
        if self.pad is not None and not self.can_spell(self.pad):
            raise SettingError("pad", self.what_a_tile_is)
        if (
            self.pad is not None
            and not self.other_tiles
            and self.pad not in keys_by_spelling(self.tiles, [self.pad])
        ):
            raise SettingError("pad", "must be one of the tiles")
