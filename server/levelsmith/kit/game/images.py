"""The images that a map or a table names. Only their headers are read here, so a huge one costs nothing."""

import warnings
from collections.abc import Callable, Iterator, Mapping
from io import BytesIO
from itertools import islice
from typing import TYPE_CHECKING, NamedTuple

from levelsmith.kit.interface import Absence
from levelsmith.lint.finding import Finding, Violation
from levelsmith.lint.rule import Severity
from levelsmith.lint.shared import TOO_LARGE
from levelsmith.text.characters import quote
from levelsmith.text.source import Source, Span

if TYPE_CHECKING:
    from levelsmith.scene.art import Cutout

MOST_PIXELS = 32_000_000
"""Of all the images of one map together."""
_FORMATS = ("PNG", "JPEG", "GIF", "BMP", "WEBP")
_PNG_START = b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR"
"""Every PNG begins so, and goes on with its width and its height."""
_MOST_IMAGES = 1000
_MOST_NOTES = 3


class ImageFault(NamedTuple):
    message: str
    is_too_large: bool = False


class Images:
    def __init__(self, load: Callable[[str], Source | Absence]) -> None:
        self._load = load
        self._sizes: dict[str, tuple[int, int] | None] = {}
        self._pixels = 0
        self.data: dict[str, bytes] = {}
        self.faults: dict[str, ImageFault] = {}

    def size(self, path: str) -> tuple[int, int] | None:
        """Returns None for an image that cannot be drawn, and notes why."""
        if path not in self._sizes:
            found = self._measure(path)
            if isinstance(found, ImageFault):
                self.faults[path] = found._replace(message=f"the image {quote(path)} {found.message}")
            self._sizes[path] = None if isinstance(found, ImageFault) else found
        return self._sizes[path]

    def square(
        self, path: str, number: int, size: tuple[int, int], margin: int, spacing: int
    ) -> "Cutout | None":
        """Returns one of an image's tiles, counted along its rows."""
        from levelsmith.scene.art import Cutout

        if not (whole := self.size(path)) or min(size) < 1:
            return None
        columns, rows = ((whole[n] - margin + spacing) // (size[n] + spacing) for n in (0, 1))
        if min(columns, rows) < 1 or number >= columns * rows:
            return None
        row, column = divmod(number, columns)
        return Cutout(
            path, (margin + column * (size[0] + spacing), margin + row * (size[1] + spacing), *size), size
        )

    @property
    def notes(self) -> list[str]:
        return [f"Not drawn: {fault.message}." for fault in self.faults.values()][:_MOST_NOTES]

    def too_large(self, named: Mapping[str, Span]) -> Iterator[Violation]:
        """Yields a warning for each image that would fill the memory, where it is named."""
        for path, span in islice(named.items(), _MOST_IMAGES):
            if self._is_a_small_png(path):
                continue
            if self.size(path) is None and self.faults[path].is_too_large:
                message, note = self.faults[path].message, "the level is judged, and drawn without it"
                yield Violation(TOO_LARGE, Finding(span, message, note, severity=Severity.WARNING))

    def _is_a_small_png(self, path: str) -> bool:
        """Spares most checks the import of Pillow, which takes longer than they do."""
        source = self._load(path)
        if not isinstance(source, Source) or not source.data.startswith(_PNG_START):
            return False
        size = source.data[len(_PNG_START) : len(_PNG_START) + 8]
        return int.from_bytes(size[:4]) * int.from_bytes(size[4:]) <= MOST_PIXELS

    def _measure(self, path: str) -> tuple[int, int] | ImageFault:
        if len(self._sizes) >= _MOST_IMAGES:
            return ImageFault(f"is past the limit of {_MOST_IMAGES:,} images")
        source = self._load(path)
        if not isinstance(source, Source):
            return ImageFault(source.value)
        from PIL import Image

        too_large = ImageFault(f"is past the limit of {MOST_PIXELS:,} pixels for a map's art", True)
        try:
            with (
                warnings.catch_warnings(action="ignore"),
                Image.open(BytesIO(source.data), formats=_FORMATS) as image,
            ):
                width, height = image.size
        except Image.DecompressionBombError:
            return too_large
        except (OSError, ValueError):
            return ImageFault("is no PNG, JPEG, GIF, BMP or WebP")
        if self._pixels + width * height > MOST_PIXELS:
            return too_large._replace(is_too_large=width * height > MOST_PIXELS)
        self._pixels += width * height
        self.data[path] = source.data
        return width, height
