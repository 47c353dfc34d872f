"""The room's background, if it lies beside the path."""

from struct import error as struct_error
from struct import unpack_from

from levelsmith.formats.interface import Neighbours
from levelsmith.scene.shapes import Image
from levelsmith.text.characters import quote

_SUFFIXES = (".png", ".jpg", ".jpeg")
_FRAME_MARKERS = set(range(0xC0, 0xD0)) - {0xC4, 0xC8, 0xCC}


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
    try:
        if data.startswith(b"\x89PNG\r\n\x1a\n"):
            return Image((0, 0), unpack_from(">II", data, 16), "image/png", data)
        if data.startswith(b"\xff\xd8"):
            at = 2
            while (segment := unpack_from(">BBH", data, at))[0] == 0xFF:
                if segment[1] in _FRAME_MARKERS:
                    height, width = unpack_from(">HH", data, at + 5)
                    return Image((0, 0), (width, height), "image/jpeg", data)
                at += 1 if segment[1] == 0xFF else 2 + segment[2]
    except struct_error:
        pass
    return None
