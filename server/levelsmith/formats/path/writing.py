"""A path as JSON."""

import json

from levelsmith.formats.interface import Conversion
from levelsmith.formats.path.mesh import Mesh
from levelsmith.formats.path.routing.walk import look_record

_VERSION = 1
_NOT_A_RESOURCE = "this JSON is not an AGAST resource: the layout of 2path's own output is unpublished"


def records(mesh: Mesh) -> dict[str, list[dict[str, object]]]:
    """A triangle's neighbours go by their place in the list, since they may have no name."""
    reading = mesh.reading
    numbers: dict[int | None, int] = {index: number for number, index in enumerate(reading.triangles)}
    return {
        "points": [
            {"id": name, "x": x, "y": y, **look_record(reading.point(name).look)}
            for name, (x, y) in mesh.spots.items()
        ],
        "triangles": [
            {
                "id": reading.statements[index].name,
                "points": list(reading.statements[index].corners),
                "neighbours": [numbers.get(other) for other in mesh.neighbours(index)],
            }
            for index in reading.triangles
        ],
    }


def to_json(mesh: Mesh) -> Conversion:
    """A record a line, so that a change to the path is a small change to this."""
    fields = [f'  "version": {_VERSION}']
    for name, rows in records(mesh).items():
        lines = ",".join(f"\n    {json.dumps(row)}" for row in rows)
        fields.append(f'  "{name}": [{lines}\n  ]')
    return Conversion("{\n" + ",\n".join(fields) + "\n}\n", [_NOT_A_RESOURCE])
