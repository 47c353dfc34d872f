"""What the page needs to edit a mesh, and the edits of its strokes."""

from collections.abc import Sequence
from dataclasses import dataclass

from levelsmith.errors import UsageError
from levelsmith.kit.mesh_painter import MeshPainter
from levelsmith.play.route import Point
from levelsmith.preview.request import Stroke, Tool
from levelsmith.text.edits import Edit


@dataclass(frozen=True)
class Handle:
    name: str
    at: Point


@dataclass(frozen=True)
class MeshKit:
    handles: Sequence[Handle]
    triangles: Sequence[tuple[str, str, str]]


def mesh_kit(painter: MeshPainter) -> MeshKit:
    return MeshKit([Handle(*each) for each in painter.handles.items()], list(painter.triangles))


def mesh_edits(painter: MeshPainter, stroke: Stroke) -> Sequence[Edit]:
    match stroke:
        case Stroke(Tool.MOVE, points=[to], names=[name]):
            return painter.move_point(name, to)
        case Stroke(Tool.TRIANGLE, names=[a, b, c]):
            return painter.toggle_triangle((a, b, c))
    raise UsageError(f"this is no stroke of the {stroke.tool} tool")
