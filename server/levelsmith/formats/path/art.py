"""The room's background, if it lies beside the path."""

from io import BytesIO

from levelsmith.formats.interface import Neighbours
from levelsmith.scene.shapes import Image
from levelsmith.text.characters import quote

_SUFFIXES = (".png", ".jpg", ".jpeg")


def background(room: str, neighbours: Neighbours) -> Image | str | None:
    """The picture, or why the file that should hold it is of no use. None if there is no such file."""
    names = {name.lower(): name for name in neighbours.list()}
    name = next((names[wanted] for suffix in _SUFFIXES if (wanted := room.lower() + suffix) in names), None)
    if name is None:
        return None
    source = neighbours.read(name)
    if source is None:
        return f"{quote(name)} is not shown: it cannot be read, or is too large"
    return _image(source.data) or f"{quote(name)} is not shown: it is neither a PNG nor a JPEG picture"


def _image(data: bytes) -> Image | None:
    from PIL.Image import DecompressionBombError
    from PIL.Image import open as open_picture

    try:
        with open_picture(BytesIO(data), formats=("PNG", "JPEG")) as picture:
            return Image((0, 0), picture.size, "image/png" if picture.format == "PNG" else "image/jpeg", data)
    except (OSError, ValueError, DecompressionBombError):
        return None
