"""The colour of a cell's fill: given outright, from the old palette, or from the theme."""

from colorsys import hls_to_rgb, rgb_to_hls
from functools import cached_property
from typing import Any

from openpyxl.xml.functions import fromstring

# A cell numbers the theme's colours in this order, though the theme lists each dark one before its light one.
_THEME_ORDER = ("lt1", "dk1", "lt2", "dk2", *(f"accent{n}" for n in range(1, 7)), "hlink", "folHlink")


class FillColors:
    def __init__(self, book: Any) -> None:
        self._book = book

    def of_style(self, style: int) -> str | None:
        fill = self._book._fills[self._book._cell_styles[style].fillId]
        if getattr(fill, "patternType", None) is None:
            return None
        color = fill.fgColor
        if color.type == "rgb":
            digits = color.rgb
        else:
            choices = {"theme": self._theme, "indexed": self._book._colors}.get(color.type, ())
            digits = choices[color.value] if 0 <= color.value < len(choices) else None
        return _tinted(digits[-6:], color.tint) if digits else None

    @cached_property
    def _theme(self) -> list[str | None]:
        if not self._book.loaded_theme:
            return []
        theme = fromstring(self._book.loaded_theme)
        found = (theme.find(f".//{{*}}clrScheme/{{*}}{name}/*") for name in _THEME_ORDER)
        # A system colour has a name for its value, and the digits that it last stood for.
        return [None if each is None else each.get("lastClr") or each.get("val") for each in found]


def _tinted(digits: str, tint: float) -> str:
    """A tint moves the lightness that share of the way to white or, below 0, to black."""
    hue, lightness, saturation = rgb_to_hls(*(part / 255 for part in bytes.fromhex(digits)))
    lightness += tint * (lightness if tint < 0 else 1 - lightness)
    return "#" + bytes(round(part * 255) for part in hls_to_rgb(hue, lightness, saturation)).hex()
