"""A path as JSON."""

import json

from levelsmith.errors import ConversionError
from levelsmith.formats.path.mesh import Mesh
from levelsmith.formats.path.routes import look_record
from levelsmith.kit.capabilities import Conversion

_VERSION = 1
_NOT_A_RESOURCE = "this JSON is not an AGAST resource: the layout of 2path's own output is unpublished"


def records(mesh: Mesh) -> dict[str, list[dict[str, object]]]:
    """A triangle's neighbours go by their place in the list, since they may have no name."""
    file = mesh.file
    numbers: dict[int | None, int] = {index: number for number, index in enumerate(file.triangles)}
    return {
        "points": [
            {"id": name, "x": x, "y": y, **look_record(file.point(name).look)}
            for name, (x, y) in mesh.spots.items()
        ],
        "triangles": [
            {
                "id": file.statements[index].name,
                "points": list(file.statements[index].corners),
                "neighbours": [numbers.get(other) for other in mesh.neighbours(index)],
            }
            for index in file.triangles
        ],
    }


def to_json(mesh: Mesh) -> Conversion:
    """Writes a record a line, so that a small change to the path is a small change to the JSON."""
    if not mesh.shapes:
        raise ConversionError("the path has no triangle, so there is no floor to convert")
    fields = [f'  "version": {_VERSION}']
    for name, rows in records(mesh).items():
        lines = ",".join(f"\n    {json.dumps(row)}" for row in rows)
        fields.append(f'  "{name}": [{lines}\n  ]')
    return Conversion("{\n" + ",\n".join(fields) + "\n}\n", [_NOT_A_RESOURCE])
