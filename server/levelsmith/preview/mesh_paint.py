"""What the page needs to edit a mesh, and the edits of its strokes."""

from collections.abc import Sequence
from dataclasses import dataclass

from levelsmith.errors import UsageError
from levelsmith.kit.mesh_painter import MeshPainter, Perspective
from levelsmith.play.route import Point
from levelsmith.preview.request import Stroke, Tool
from levelsmith.render.icons import paths_of
from levelsmith.render.vectors import Path
from levelsmith.text.edits import Edit


@dataclass(frozen=True)
class Handle:
    name: str
    at: Point


@dataclass(frozen=True)
class MeshKit:
    handles: Sequence[Handle]
    triangles: Sequence[tuple[str, str, str]]
    perspective: Perspective | None
    figure: Sequence[Path]
    figure_height: int


def mesh_kit(painter: MeshPainter) -> MeshKit:
    handles = [Handle(*each) for each in painter.handles.items()]
    figure, height = painter.figure
    return MeshKit(handles, painter.triangles, painter.perspective, paths_of(figure), max(round(height), 1))


def mesh_edits(painter: MeshPainter, stroke: Stroke) -> Sequence[Edit]:
    match stroke:
        case Stroke(Tool.FLOOR):
            return painter.add_floor(stroke.points)
        case Stroke(Tool.OBSTACLE):
            return painter.cut_obstacle(stroke.points)
        case Stroke(Tool.INSERT, points=[at], names=[]):
            return painter.add_point(at)
        case Stroke(Tool.INSERT, points=[at], names=[a, b]):
            return painter.split_side((a, b), at)
        case Stroke(Tool.MOVE, points=[to], names=[name]):
            return painter.move_point(name, to)
        case Stroke(Tool.DELETE, names=[name]):
            return painter.delete_point(name)
        case Stroke(Tool.TRIANGLE, names=[a, b, c]):
            return painter.toggle_triangle((a, b, c))
        case Stroke(Tool.SCALE, scales=[far, near]):
            return painter.set_perspective(far, near)
    raise UsageError(f"this is no stroke of the {stroke.tool} tool")
