"""How each shape of a scene looks. Exports and the preview share it, so they look alike."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby

from levelsmith.play.route import Point
from levelsmith.render.icons import TileIcon, icon_of, paths_of
from levelsmith.render.vectors import Facets, Figure, Path, Text, circle, polygon, polyline, rectangle
from levelsmith.scene.art import Art
from levelsmith.scene.colors import WHITE, blend, legible_on
from levelsmith.scene.marks import REACHED
from levelsmith.scene.scene import Scene
from levelsmith.scene.shapes import (
    Callout,
    Dot,
    Frame,
    Image,
    Label,
    Line,
    Polygon,
    Rulers,
    Shape,
    Sprite,
    Tiles,
    Tint,
    origin,
)
from levelsmith.text.characters import printable, width
from levelsmith.tilemap.grid import Cell

ART = "art"
"""Where this layer is shown, it takes the place of the first, which has the tiles."""
_TINT_OPACITY = 0.2
_BADGE_CHARACTER = 6.5
_BADGE_PADDING = 5
_BUBBLE_CHARACTER = 8.5
_BUBBLE_HEIGHT = 30


@dataclass(frozen=True)
class Icons:
    width: int
    height: int
    palette: Sequence[TileIcon | None]
    cells: Sequence[int]
    rule: str | None
    """The color of the lines between cells, if there are any."""


@dataclass(frozen=True)
class Wash:
    cells: Sequence[Cell]
    color: str
    opacity: float


Item = Path | Figure | Facets | Icons | Wash | Image


@dataclass(frozen=True)
class DrawnLayer:
    name: str
    items: Sequence[Item]


@dataclass(frozen=True)
class Drawing:
    origin: Cell
    size: tuple[int, int]
    scale: float
    paper: str
    edge: str
    layers: Sequence[DrawnLayer]


def drawing_of(scene: Scene) -> Drawing:
    layers = [DrawnLayer(each.name, list(_items(scene, each.shapes))) for each in scene.layers if each.shapes]
    size = scene.width, scene.height
    if scene.art and (art := scene.art()).stamps:
        layers.insert(1, DrawnLayer(ART, list(_art(scene, art, layers[0].items))))
    return Drawing(origin(scene.shapes()), size, scene.scale, scene.paper, _shade(scene, 0.25), layers)


def _art(scene: Scene, art: Art, tiles: Sequence[Item]) -> Iterator[Item]:
    from levelsmith.render.art import png_of

    is_enlarged = art.box[2] <= scene.width * scene.scale
    yield Image((0, 0), (scene.width, scene.height), "image/png", png_of(art, scene.paper), None, is_enlarged)
    for icons in tiles:
        if isinstance(icons, Icons):
            blank, pairs = len(icons.palette), zip(icons.cells, art.replaced, strict=True)
            cells = [blank if tile == replaced else tile for tile, replaced in pairs]
            # The shading says as much as a dot in each cell, which would hide the art.
            palette = [None if icon == icon_of(REACHED) else icon for icon in icons.palette]
            yield replace(icons, palette=[*palette, None], cells=cells, rule=None)


def _shade(scene: Scene, strength: float) -> str:
    return blend(scene.paper, legible_on(scene.paper), strength)


def _items(scene: Scene, shapes: Iterable[Shape]) -> Iterator[Item]:
    def facet_opacity(shape: Shape) -> float | None:
        return shape.opacity if isinstance(shape, Polygon) and shape.outline is None else None

    visible = (shape for shape in shapes if facet_opacity(shape) != 0)
    for opacity, alike in groupby(visible, facet_opacity):
        if opacity is None:
            yield from (item for shape in alike for item in _looks(scene, shape))
        else:
            facets = (shape for shape in alike if isinstance(shape, Polygon))
            yield Facets([Path(polygon(facet.points), facet.fill) for facet in facets], opacity)


def _looks(scene: Scene, shape: Shape) -> Iterator[Item]:
    match shape:
        case Tiles(grid):
            palette = [icon_of(tile) for tile in grid.palette]
            rule = _shade(scene, 0.12) if scene.ruled else None
            yield Icons(grid.width, grid.height, palette, grid.cells, rule)
        case Tint() if scene.art and shape.meaning == REACHED.name:
            yield Wash(shape.cells, shape.color, _TINT_OPACITY / 2)  # It may cover most of the art.
        case Tint():
            yield Wash(shape.cells, shape.color, _TINT_OPACITY)
        case Frame():
            yield Path(rectangle(*shape.at, *shape.size), stroke=shape.color, width=1.5)
            if shape.label:
                yield _badge(shape, scene.scale)
        case Line(points) if points and shape.dashed:
            yield Path(polyline(points), stroke=shape.color, width=2, opacity=0.8, dotted=True)
        case Line(points) if points:
            yield Path(polyline(_corners(points)), stroke=shape.color, width=shape.width)
        case Polygon(points):
            yield Path(polygon(points), shape.fill, opacity=shape.opacity)
            yield Path(polygon(points), stroke=shape.outline)
        case Dot():
            yield Figure(shape.at, [Path(circle(0, 0, shape.radius), shape.color, WHITE, 1.5)])
        case Label():
            baseline = 4 if shape.halo else 0
            text = Text((0, baseline), printable(shape.text), shape.color, 12, halo=shape.halo)
            yield Figure(shape.at, [text])
        case Callout():
            outline = "".join(map(polyline, _outer_sides(shape.cells)))
            yield Path(outline, stroke=WHITE, width=4.5)
            yield Path(outline, stroke=shape.color, width=2.5)
            if shape.text:
                yield _speech_bubble(shape, scene)
        case Sprite((x, y), size):
            yield Figure((x - size / 2, y - size), paths_of(shape.figure), size / 32, shape.opacity)
        case Rulers():
            yield Figure(shape.origin, list(_rulers(scene, shape)), 1 / scene.scale)
        case Image():
            yield shape


def _corners(points: Sequence[Point]) -> list[Point]:
    """Leaves out the points within a straight stretch, of which a long route has very many."""
    inner = [
        here
        for before, here, after in zip(points, points[1:], points[2:], strict=False)
        if (here[0] - before[0], here[1] - before[1]) != (after[0] - here[0], after[1] - here[1])
    ]
    return [points[0], *inner, points[-1]]


def _badge(frame: Frame, scale: float) -> Figure:
    label = printable(frame.label)
    length = max(min(_BADGE_CHARACTER * width(label), frame.size[0] * scale - 2 * _BADGE_PADDING), 1)
    text = Text((_BADGE_PADDING, 11.5), label, legible_on(frame.color), 11, True, False, length=length)
    return Figure(frame.at, [Path(rectangle(0, 0, length + 2 * _BADGE_PADDING, 15), frame.color), text])


def _outer_sides(cells: Sequence[Cell]) -> Iterator[list[Point]]:
    for x, y in cells:
        for step in (0, 1):
            if (x + 2 * step - 1, y) not in cells:
                yield [(x + step, y), (x + step, y + 1)]
            if (x, y + 2 * step - 1) not in cells:
                yield [(x, y + step), (x + 1, y + step)]


def _speech_bubble(callout: Callout, scene: Scene) -> Figure:
    """It points at the cell from above, or from below where there is no room, and stays within the scene."""
    (x, y), length = callout.cells[0], _BUBBLE_CHARACTER * width(callout.text)
    across, tip = length + _BUBBLE_HEIGHT, _BUBBLE_HEIGHT / 4
    middle = (x + 0.5) * scene.scale
    left = max(min(-across / 2, scene.width * scene.scale - middle - across), -middle)
    is_above = y * scene.scale >= _BUBBLE_HEIGHT + 2 * tip
    side = -1 if is_above else 1
    point, near, far = side * tip, side * 2 * tip, side * (2 * tip + _BUBBLE_HEIGHT)
    right = left + across
    corners = [(0, point), (tip, near), (right, near), (right, far), (left, far), (left, near), (-tip, near)]
    baseline = (left + across / 2, (near + far) / 2 + 6)
    text = Text(baseline, printable(callout.text), legible_on(callout.color), 17, True, length=length)
    return Figure(
        (x + 0.5, y if is_above else y + 1), [Path(polygon(corners), callout.color, WHITE, 2), text]
    )


def _rulers(scene: Scene, rulers: Rulers) -> Iterator[Path | Text]:
    (left, top), rule, ink = rulers.origin, _shade(scene, 0.09), _shade(scene, 0.65)
    across, down = round(scene.width * scene.scale, 1), round(scene.height * scene.scale, 1)
    for x in rulers.marks(0, scene.width):
        at = round((x - left) * scene.scale, 1)
        yield Path(f"M{at} 0V{down}", stroke=rule)
        if at + 4 + 6.5 * len(str(x)) < across:
            yield Text((at + 3, 12), str(x), ink, 10, centered=False)
    for y in rulers.marks(1, scene.height):
        at = round((y - top) * scene.scale, 1)
        yield Path(f"M0 {at}H{across}", stroke=rule)
        if at > 26:
            yield Text((4, at - 3), str(y), ink, 10, centered=False)
