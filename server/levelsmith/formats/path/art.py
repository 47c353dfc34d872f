"""The room's background, if it lies beside the path."""

import re
import warnings
from io import BytesIO

from levelsmith.errors import FileError
from levelsmith.kit.interface import Neighbours
from levelsmith.limits import MAX_FILE_BYTES
from levelsmith.scene.shapes import Image
from levelsmith.text.characters import quote

_SUFFIXES = (".png", ".jpg", ".jpeg", ".bmp")
_ENDING = re.compile(r"(?<=.)(\.path)?(\.txt)*$", re.IGNORECASE)
_MOST_PIXELS = 64_000_000
_MOST_BITMAP_PIXELS = 16_000_000


def room_of(path_name: str) -> str:
    return _ENDING.sub("", path_name)


def is_background(room: str, name: str) -> bool:
    return name.lower() in (room.lower() + suffix for suffix in _SUFFIXES)


def background_name(room: str, neighbours: Neighbours) -> str | None:
    names = {name.lower(): name for name in neighbours.list()}
    return next((names[wanted] for suffix in _SUFFIXES if (wanted := room.lower() + suffix) in names), None)


def background(room: str, neighbours: Neighbours) -> Image | str | None:
    """Returns the room's art, or why its file is of no use, or None if there is no such file."""
    name = background_name(room, neighbours)
    if name is None:
        return None
    image = _image(name, neighbours)
    return f"{quote(name)} is not shown: {image}" if isinstance(image, str) else image


def path_over(picture: str, neighbours: Neighbours) -> str | None:
    """Returns the name that a picture's path has or would have, or None if the file is no picture.

    It refuses a picture that has no path yet and cannot be shown.
    """
    room = picture.rpartition(".")[0]
    if not room or not is_background(room, picture):
        return None
    wanted = f"{room}.path.txt"
    paths = [name for name in neighbours.list() if name.lower() in (wanted.lower(), f"{wanted.lower()}.txt")]
    if paths:
        return wanted if wanted in paths else paths[0]
    if picture not in neighbours.list() and not neighbours.read(picture):
        raise FileError(f"cannot read {picture}: no such file or directory")
    shown = background_name(room, neighbours) or picture
    with warnings.catch_warnings(action="ignore"):  # Pillow warns of a size that is refused here anyway.
        image = _image(shown, neighbours, is_decoded=True)
    if isinstance(image, str):
        raise FileError(f"cannot trace {shown}: {image}")
    return wanted


def _image(name: str, neighbours: Neighbours, *, is_decoded: bool = False) -> Image | str:
    """Only a picture that `is_decoded` is known to be whole. That is too slow for each keystroke."""
    from PIL.Image import DecompressionBombError
    from PIL.Image import open as open_picture

    if not (source := neighbours.read(name)):
        return f"it cannot be read, or is larger than {MAX_FILE_BYTES // 2**20} MB"
    data = source.data
    try:
        with open_picture(BytesIO(data), formats=("PNG", "JPEG", "BMP")) as picture:
            most = _MOST_BITMAP_PIXELS if picture.format == "BMP" else _MOST_PIXELS
            if picture.width * picture.height > most:
                return _too_large(most)
            if is_decoded:
                picture.load()
            if picture.format == "BMP":  # Viewers of SVG need only know PNG and JPEG.
                picture.save(packed := BytesIO(), "PNG", compress_level=1)
                data = packed.getvalue()
            media_type = "image/png" if picture.format in ("PNG", "BMP") else "image/jpeg"
            return Image((0, 0), picture.size, media_type, data)
    except DecompressionBombError:
        return _too_large(_MOST_PIXELS)
    except (OSError, ValueError, SyntaxError):
        return "it is damaged, or no PNG, JPEG or BMP picture"


def _too_large(most: int) -> str:
    return f"it has more than the limit of {most:,} pixels"
