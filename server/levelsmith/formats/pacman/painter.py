"""Paints and resizes a map. Its header follows its size."""

from levelsmith.formats.pacman.model import PacmanMap
from levelsmith.formats.pacman.settings import HEIGHT, WIDTH
from levelsmith.formats.pacman.tiles import EMPTY, TILES
from levelsmith.kit.painter import GridPainter, Painter
from levelsmith.kit.resizer import Resizer
from levelsmith.text.edits import Edit
from levelsmith.tilemap.splices import Splice


def painter_of(model: PacmanMap) -> Painter:
    def restate(splice: Splice) -> list[Edit]:
        width, height = splice.resized(model.size)
        key, number = (WIDTH, width) if splice.is_column else (HEIGHT, height)
        return [Edit(model.settings[key].value.span, str(number))]

    painter = GridPainter.of_map(TILES, model.drawing, model.size[0])
    return painter.resized_by(
        lambda: Resizer(model.drawing, model.size, TILES, EMPTY, EMPTY, restate=restate)
    )
