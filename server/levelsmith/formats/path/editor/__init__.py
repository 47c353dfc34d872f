"""These are the answers that a path gives to an editor."""

from functools import partial

from levelsmith.formats.path import picture
from levelsmith.formats.path.art import background
from levelsmith.formats.path.editor import completion, formatter, hover, names, symbols
from levelsmith.formats.path.mesh import Mesh
from levelsmith.kit.editor import Editor
from levelsmith.kit.interface import Neighbours
from levelsmith.scene.scene import Scene


def editor_of(mesh: Mesh, room: str, neighbours: Neighbours) -> Editor:
    file = mesh.file

    def close_up(offset: int) -> Scene:
        name = names.point_at(file, offset)
        chosen = file.points.get(name[0]) if name else file.statement_at(offset)
        return picture.close_up(room, mesh, chosen, background(room, neighbours))

    return Editor(
        hover=partial(hover.hover, mesh),
        completions=partial(completion.completions, mesh),
        name_at=partial(names.name_at, file),
        symbols=partial(symbols.symbols, file),
        folds=partial(symbols.folds, file),
        tokens=partial(symbols.tokens, file),
        swatches=partial(symbols.swatches, file),
        close_up=close_up,
        formatted=partial(formatter.formatted, file),
    )
