"""Keeps the picture of a huge level small: a dot of color stands for each tile."""

from dataclasses import replace
from io import BytesIO

from levelsmith.scene.colors import blend
from levelsmith.scene.scene import Layer, Scene
from levelsmith.scene.shapes import Image, Line, Tint
from levelsmith.tilemap.grid import Grid

_OVERVIEW_PIXELS = 2_000
_MOST_EXPORTED_ICONS = 40_000
_LONGEST_EXPORTED_SIDE = 6_400


def for_export(scene: Scene) -> Scene:
    return within(scene, cells=_MOST_EXPORTED_ICONS, pixels=_LONGEST_EXPORTED_SIDE)


def within(scene: Scene, *, cells: int, pixels: int) -> Scene:
    """Returns the scene with icons for at most so many plain cells, and at most so many pixels a side."""
    side = max(scene.width, scene.height, 1)
    grid = scene.grid
    if grid is None or _effort(grid) <= cells:
        return replace(scene, scale=min(scene.scale, pixels / side))
    room = min(pixels, _OVERVIEW_PIXELS)
    scale = min(scene.scale, room // side or room / side)
    has_art = scene.art and scene.art().stamps
    remarks = [] if has_art else ["The level is too large for icons: each tile shows as its color."]
    lines = [
        Layer(layer.name, [shape for shape in layer.shapes if isinstance(shape, Line)])
        for layer in scene.layers
    ]
    return replace(
        scene,
        layers=[Layer("tiles", [_dots(scene, grid, scale)]), *lines],
        scale=scale,
        captions=[*scene.captions, *remarks],
    )


def _effort(grid: Grid) -> int:
    """Returns the cost of drawing in plain cells: a figure of many strokes counts as several."""
    counts = grid.counts().items()
    return sum(cells * (1 + len(grid.palette[tile].look.figure) // 4) for tile, cells in counts)


def _dots(scene: Scene, grid: Grid, scale: float) -> Image:
    import PIL.Image

    palette = [scene.paper if tile.look.is_blank else tile.look.color for tile in grid.palette]
    colors = [palette[tile] for tile in grid.cells]
    for tint in scene.each(Tint):
        for x, y in tint.cells:
            colors[y * grid.width + x] = blend(colors[y * grid.width + x], tint.color, 0.2)
    pixels = bytes.fromhex("".join(colors).replace("#", ""))
    size = max(round(grid.width * scale), 1), max(round(grid.height * scale), 1)
    picture = PIL.Image.frombytes("RGB", (grid.width, grid.height), pixels)
    data = BytesIO()
    picture.resize(size, PIL.Image.Resampling.NEAREST).save(data, "PNG")
    return Image((0, 0), (grid.width, grid.height), "image/png", data.getvalue())
