"""The room's background, if it lies beside the path."""

from io import BytesIO

from levelsmith.kit.interface import Neighbours
from levelsmith.scene.shapes import Image
from levelsmith.text.characters import quote

_SUFFIXES = (".png", ".jpg", ".jpeg", ".bmp")
_MOST_BITMAP_PIXELS = 16_000_000


def is_background(room: str, name: str) -> bool:
    return name.lower() in (room.lower() + suffix for suffix in _SUFFIXES)


def background(room: str, neighbours: Neighbours) -> Image | str | None:
    """Returns the room's art, or why its file is of no use, or None if there is no such file."""
    names = {name.lower(): name for name in neighbours.list()}
    name = next((names[wanted] for suffix in _SUFFIXES if (wanted := room.lower() + suffix) in names), None)
    if name is None:
        return None
    source = neighbours.read(name)
    image = _image(source.data) if source else "it cannot be read, or is too large"
    return f"{quote(name)} is not shown: {image}" if isinstance(image, str) else image


def _image(data: bytes) -> Image | str:
    from PIL.Image import DecompressionBombError
    from PIL.Image import open as open_picture

    try:
        with open_picture(BytesIO(data), formats=("PNG", "JPEG", "BMP")) as picture:
            media_type = "image/png" if picture.format in ("PNG", "BMP") else "image/jpeg"
            if picture.format == "BMP":
                if picture.width * picture.height > _MOST_BITMAP_PIXELS:
                    return f"it has more than the limit of {_MOST_BITMAP_PIXELS:,} pixels"
                # Viewers of SVG need only know PNG and JPEG.
                picture.save(packed := BytesIO(), "PNG", compress_level=1)
                data = packed.getvalue()
            return Image((0, 0), picture.size, media_type, data)
    except (OSError, ValueError, DecompressionBombError):
        return "it is no PNG, JPEG or BMP picture"
