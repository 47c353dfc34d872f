"""A scene that has no grid, as text: polygons, lines, dots and labels, scaled to fit a terminal.

Without color, bare paper is shaded, polygons are clear, and a route is a row of bullets.
"""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice, pairwise, product
from math import dist, floor

from levelsmith.play.route import Point
from levelsmith.render.canvas import ACROSS, DOWN, BrailleCanvas, TextCell, trace
from levelsmith.render.styled import Run, StyledLine
from levelsmith.scene.colors import INK, WHITE, blend, legible_on
from levelsmith.scene.scene import Scene
from levelsmith.scene.shapes import ROUTE_WIDTH, Dot, Label, Line, Polygon, Rulers, Shape
from levelsmith.text.characters import printable, width

COLUMNS, _ROWS = 92, 36
_MARGIN = 8, 1
"""In columns and rows, for the labels of the outermost points."""
_FRAME = "bright_black"
_BARE, _HATCH, _BULLET = "░", "x", "•"
_ROOM_FOR_A_DOT = 40
"""Minor dots and their labels are left out unless each has this many characters to itself."""
_ROOM_FOR_A_GUIDE = 9
"""The same for faint lines, in dots for each dot of their length."""


def sketch(scene: Scene, columns: int) -> Iterable[StyledLine]:
    return _Sketch(scene, columns).lines() if any(map(_points, scene.shapes())) else ()


def point_under(scene: Scene, columns: int, column: float, row: float) -> Point | None:
    """What a character inside the frame shows: the place of a dot that is in it, or else its own middle."""
    is_drawn = any(map(_points, scene.shapes()))
    return _Sketch(scene, columns).point_under(floor(column), floor(row)) if is_drawn else None


def _points(shape: Shape) -> Sequence[Point]:
    match shape:
        case Polygon() | Line():
            return shape.points
        case Label():
            return [shape.about or shape.at]
        case Dot():
            return [shape.at]
    return ()


class _Sketch:
    def __init__(self, scene: Scene, columns: int) -> None:
        self._scene = scene
        xs, ys = zip(*(point for shape in scene.shapes() for point in _points(shape)), strict=True)
        self._least: Point = min(xs), min(ys)
        extent = max(xs) - self._least[0], max(ys) - self._least[1]
        room = (columns - 2 * _MARGIN[0]) * ACROSS - 1, (_ROWS - 2 * _MARGIN[1]) * DOWN - 1
        self._scale = min((dots / size for dots, size in zip(room, extent, strict=True) if size), default=1)
        x, y = self._dot((max(xs), max(ys)))
        self._canvas = BrailleCanvas(x // ACROSS + 1 + _MARGIN[0], y // DOWN + 1 + _MARGIN[1], scene.paper)

    def _place(self, point: Point) -> Point:
        x, y = point[0] - self._least[0], point[1] - self._least[1]
        return x * self._scale + _MARGIN[0] * ACROSS, y * self._scale + _MARGIN[1] * DOWN

    def _dot(self, point: Point) -> tuple[int, int]:
        x, y = self._place(point)
        return round(x), round(y)

    def point_under(self, column: int, row: int) -> Point:
        for dot in reversed(list(self._scene.each(Dot))):
            x, y = self._dot(dot.at)
            if (x // ACROSS, y // DOWN) == (column, row):
                return dot.at
        across = (column - _MARGIN[0]) * ACROSS + (ACROSS - 1) / 2
        down = (row - _MARGIN[1]) * DOWN + (DOWN - 1) / 2
        return self._least[0] + across / self._scale, self._least[1] + down / self._scale

    def _draw(self) -> None:
        scene, dots = self._scene, list(self._scene.each(Dot))
        characters = self._canvas.columns * len(self._canvas.rows)
        guides = (line for line in scene.each(Line) if line.faint)
        length = sum(dist(a, b) for guide in guides for a, b in pairwise(guide.points)) * self._scale
        shows_guides = length * _ROOM_FOR_A_GUIDE <= characters * ACROSS * DOWN
        shows_detail = len(dots) * _ROOM_FOR_A_DOT <= characters
        for shape in scene.shapes():
            match shape:
                case Polygon() if shape.points:
                    self._polygon(shape)
                case Line() if shows_guides or not shape.faint:
                    self._line(shape)
        for dot in dots:
            if shows_detail or not dot.minor:
                _write([self._canvas.at(self._dot(dot.at))], dot.glyph, dot.color)
        if shows_detail:
            for label in scene.each(Label):
                self._label(label)

    def _polygon(self, polygon: Polygon) -> None:
        for character in self._canvas.inside([self._place(point) for point in polygon.points]):
            character.background = blend(character.background, polygon.fill, polygon.opacity)
            character.fill = _HATCH if polygon.hatched else " "
            if polygon.hatched and not character.dots:
                character.color = polygon.fill
        if polygon.outline:
            self._line(Line([*polygon.points, polygon.points[0]], polygon.outline, width=1))

    def _line(self, line: Line) -> None:
        is_route = line.width >= ROUTE_WIDTH and not line.dashed
        for a, b in pairwise(map(self._place, line.points)):
            if is_route:
                for dot in trace(a, b, (ACROSS, DOWN)):
                    _write([self._canvas.at(dot)], _BULLET, line.color)
            else:
                for dot in islice(trace(a, b), 0, None, 2 if line.faint or line.dashed else 1):
                    self._canvas.plot(dot, line.color)

    def _label(self, label: Label) -> None:
        """Goes next to its point, or near its own place, where it covers least. It may find no room."""
        text = printable(label.text)
        size, rows = width(text), self._canvas.rows
        x, y = self._dot(label.about or label.at)
        column, row = x // ACROSS, y // DOWN
        middle = column - size // 2
        if label.about:
            beside = [(column + 2, row), (column - size - 1, row)]
            places = [*beside, *product((middle, column, column - size + 1), (row - 1, row + 1))]
        else:
            places = list(product((middle, middle - 1, middle + 1), (row, row - 1, row + 1)))
        wish = self._place(label.at)
        choices = []
        for left, top in places:
            if 0 <= top < len(rows) and 1 <= left < self._canvas.columns - size:
                covered = rows[top][left : left + size]
                edges = (rows[top][edge] for edge in (left - 1, left + size))
                if not any(each.is_taken for each in (*covered, *edges)):
                    away = dist(wish, ((left + size / 2) * ACROSS, (top + 0.5) * DOWN))
                    choices.append((sum(each.dots.bit_count() for each in covered) + away / 3, covered))
        if choices:
            _write(min(choices, key=lambda choice: choice[0])[1], text, label.color)

    def lines(self) -> Iterator[StyledLine]:
        self._draw()
        canvas, scene = self._canvas, self._scene
        top, numbers = ["─"] * canvas.columns, {}
        if rulers := next(scene.each(Rulers), None):
            free = 0
            for x in rulers.marks(0, scene.width):
                column, mark = self._dot((x, 0))[0] // ACROSS, f"┬{x}"
                if free <= column <= canvas.columns - len(mark):
                    top[column : column + len(mark)], free = mark, column + len(mark) + 1
            numbers = {self._dot((0, y))[1] // DOWN: str(y) for y in rulers.marks(1, scene.height)}
        yield [Run(f"┌{''.join(top)}┐", _FRAME)]
        for number, row in enumerate(canvas.rows):
            edge = f"├{numbers[number]}" if number in numbers else "│"
            yield [Run("│", _FRAME), *map(_run, row), Run(edge, _FRAME)]
        yield [Run(f"└{'─' * canvas.columns}┘", _FRAME)]


def _write(characters: list[TextCell], text: str, color: str) -> None:
    """The first character holds the whole text, which may have wide characters in it."""
    for number, character in enumerate(characters):
        character.glyph, character.color, character.is_taken = "" if number else text, color, True


def _run(character: TextCell) -> Run:
    background, drawing = character.background, character.drawing
    if drawing is None and not character.fill:
        return Run(_BARE, blend(background, legible_on(background), 0.12), background)
    color = character.color or INK
    if legible_on(background) != INK and legible_on(color) != INK and drawing:
        color = blend(color, WHITE, 0.7)
    return Run(character.fill if drawing is None else drawing, color, background, character.glyph is not None)
