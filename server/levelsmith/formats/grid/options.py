"""The keys of a `[formats.NAME]` whose kind is `grid`."""

from dataclasses import dataclass

from levelsmith.errors import SettingError
from levelsmith.kit.game.options import GameOptions
from levelsmith.kit.game.tile_keys import check_ranges, range_of
from levelsmith.kit.layered.keys import check_id_ranges
from levelsmith.text import toml


@dataclass(frozen=True)
class GridOptions(GameOptions):
    def __post_init__(self) -> None:
        super().__post_init__()
        self.check_notation()
        if self.rules is None and any(each.objects is not None for each in self.entries.values()):
            raise SettingError(
                "rules", "is missing, and a tile's objects are those of that PuzzleScript file"
            )
        if self.is_layered:
            check_id_ranges(self.tiles)
            return
        if not self.entries:
            raise SettingError("tiles", 'is missing; it gives each character, as in "#" = { kind = "solid" }')
        check_ranges(self.tiles)
        for key in self.tiles:
            found = range_of(key)
            spellings = [found.spelling(found.first), found.spelling(found.last)] if found else [key]
            if not all(map(self.can_spell, spellings)):
                raise SettingError(f"tiles.{toml.key(key)}", self.what_a_tile_is)
        if self.pad is not None and not self.can_spell(self.pad):
            raise SettingError("pad", self.what_a_tile_is)
        if self.pad is not None and not self.other_tiles and not self.lists(self.pad):
            raise SettingError("pad", "must be one of the tiles")
