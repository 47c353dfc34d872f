"""Moves points, and adds and removes triangles, by the smallest edits of the text."""

from collections.abc import Sequence

from levelsmith.errors import UsageError
from levelsmith.formats.path.mesh import Mesh
from levelsmith.kit.mesh_painter import MeshPainter
from levelsmith.limits import MAX_DIGITS
from levelsmith.play.route import Point
from levelsmith.text.characters import quote
from levelsmith.text.edits import Edit
from levelsmith.text.source import LINE_BREAK


class PathPainter(MeshPainter):
    def __init__(self, mesh: Mesh) -> None:
        super().__init__("Drag a point, or pick three points to add or remove their triangle.")
        self._file = file = mesh.file
        self.handles = mesh.spots
        self.triangles = [
            (a, b, c) for a, b, c in (file.statements[index].corners for index in file.triangles)
        ]

    def move_point(self, name: str, to: Point) -> Sequence[Edit]:
        self._require_points(name)
        if not all(abs(number) < 10**MAX_DIGITS - 0.5 for number in to):
            raise UsageError(f"a point's x and y have at most {MAX_DIGITS} digits")
        point, wanted = self._file.point(name), {"x": round(to[0]), "y": round(to[1])}
        edits = []
        for key, values in point.outline.settings:
            number = wanted.get(point.read(key).lower())
            if number is not None and number != int(point.read(values[0])):
                edits.append(Edit(self._file.place(self._file.points[name], values[0]), str(number)))
        return edits

    def toggle_triangle(self, corners: tuple[str, str, str]) -> Sequence[Edit]:
        self._require_points(*corners)
        file, source = self._file, self._file.source
        for index in reversed(file.users.get(corners[0], [])):
            if sorted(file.statements[index].corners) == sorted(corners):
                return [file.removal(index)]
        if len(set(corners)) < 3:
            raise UsageError("a triangle needs three different points")
        # The new line comes after the last definition and any comment on that line.
        line_break = LINE_BREAK.search(source.text, file.span(len(file.statements) - 1).end)
        end = line_break.start() if line_break else len(source.text)
        return [Edit(source.span(end, end), f"{source.newline}triangle {{ points={','.join(corners)} }}")]

    def _require_points(self, *names: str) -> None:
        for name in names:
            if name not in self.handles:
                raise UsageError(f"no point is named {quote(name)}")
