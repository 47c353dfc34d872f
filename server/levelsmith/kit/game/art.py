"""The art that a table gives a game: one image, cut into squares."""

import posixpath
from collections.abc import Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING

from levelsmith.errors import SettingError
from levelsmith.kit.game.images import Images
from levelsmith.kit.interface import Absence, Neighbours
from levelsmith.limits import MAX_DIGITS
from levelsmith.text.source import Source
from levelsmith.tilemap.grid import Grid
from levelsmith.tilemap.tile import Tile

if TYPE_CHECKING:
    from levelsmith.kit.game.options import GameOptions
    from levelsmith.scene.art import Art, Cutout, Stamp


@dataclass(frozen=True)
class ArtTable:
    image: str
    """The path of the image, from the folder of levelsmith.toml."""
    size: int
    """The width and height of one tile, in pixels."""
    margin: int = 0
    """The pixels around the edge of the image."""
    spacing: int = 0
    """The pixels between two tiles."""

    def __post_init__(self) -> None:
        for key, least in (("size", 1), ("margin", 0), ("spacing", 0)):
            if not least <= getattr(self, key) <= 4096:
                raise SettingError(key, f"must be from {least} to 4,096")
        if not self.image.strip() or self.image.replace("\\", "/").startswith("//") or "\0" in self.image:
            raise SettingError(
                "image", 'must be the path of a file on this computer, such as "art/tiles.png"'
            )

    def images(self, neighbours: Neighbours) -> Images:
        def load(path: str) -> Source | Absence:
            folder, name = posixpath.split(path.replace("\\", "/"))
            return neighbours.elsewhere(folder).read(name) or Absence.MISSING

        return Images(load)

    def cutout(self, sprite: int | None, spelling: str, images: Images) -> "Cutout | None":
        """A tile without a sprite has the one that it is spelt as."""
        if sprite is None and spelling.isascii() and spelling.isdigit() and len(spelling) <= MAX_DIGITS:
            sprite = int(spelling)
        if sprite is None:
            return None
        return images.square(self.image, sprite, (self.size, self.size), self.margin, self.spacing)


def art_of_grid(grid: Grid, options: "GameOptions", table: ArtTable, images: Images) -> "Art":
    """Each tile is drawn over the empty one, which is the floor."""

    from levelsmith.scene.art import MOST_STAMPS, Art, Stamp

    def cutout(tile: Tile) -> "Cutout | None":
        setting = options.entries.get(tile.key)
        return table.cutout(setting.sprite if setting else None, tile.spelling, images)

    cutouts = list(map(cutout, grid.palette))

    def stamps() -> "Iterator[Stamp]":
        for index, number in enumerate(grid.cells):
            y, x = divmod(index, grid.width)
            for each in filter(None, (cutouts[0], cutouts[number] if number else None)):
                yield Stamp(each, x * table.size, y * table.size)

    if 2 * len(grid.cells) > MOST_STAMPS:
        return Art(notes=["The level is too large to be drawn in its art."])
    replaced = [number if cutouts[number] else -1 for number in grid.cells]
    box = 0, 0, grid.width * table.size, grid.height * table.size
    return Art(images.data, list(stamps()), box, replaced, notes=images.notes)
