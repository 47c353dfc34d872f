"""Pastes a game's art together into one picture, which costs the same to draw however many tiles it has."""

from functools import lru_cache
from io import BytesIO
from math import ceil, floor, sqrt

import numpy as np
import PIL.Image
from PIL.Image import Resampling, Transpose

from levelsmith.scene.art import Art, Cutout

_MOST_PIXELS = 12_000_000
_LONGEST_SIDE = 16_000


@lru_cache(maxsize=4)
def png_of(art: Art, paper: str) -> bytes:
    left, top, width, height = art.box
    scale = min(1, sqrt(_MOST_PIXELS / (width * height)), _LONGEST_SIDE / max(width, height))
    size = max(round(width * scale), 1), max(round(height * scale), 1)
    canvas, sprites = PIL.Image.new("RGB", size, art.background or paper), _Sprites(art, scale)
    for cutout, x, y in art.stamps:
        if found := sprites.of(cutout):
            sprite, mask, (across, down) = found
            corner = floor((x - left) * scale + across + 0.5), floor((y - top) * scale + down + 0.5)
            canvas.paste(sprite, corner, mask)
    data = BytesIO()
    canvas.save(data, "PNG", compress_level=1)
    return data.getvalue()


_Sprite = tuple[PIL.Image.Image, PIL.Image.Image | None, tuple[float, float]]
"""Its colors, its opacity unless it has it all, and how far a turn has moved its corner."""


class _Sprites:
    def __init__(self, art: Art, scale: float) -> None:
        self._art, self._scale = art, scale
        self._images: dict[str, PIL.Image.Image | None] = {}
        self._made: dict[Cutout, _Sprite | None] = {}
        self._pixels = 0

    def of(self, cutout: Cutout) -> _Sprite | None:
        if cutout not in self._made:
            if self._pixels > _MOST_PIXELS:
                self._made, self._pixels = {}, 0
            self._made[cutout] = self._make(cutout)
        return self._made[cutout]

    def _make(self, cutout: Cutout) -> _Sprite | None:
        image, (left, top, width, height) = self._image(cutout.image), cutout.box
        across, down = (ceil(side * self._scale - 1e-6) for side in cutout.size)
        is_cut = image and 0 <= left < image.width and 0 <= top < image.height
        reach = across + down if cutout.turn else 0
        if not image or not is_cut or min(width, height, across, down) < 1:
            return None
        if max(width * height, across * down, reach * reach // 2) > 3 * _MOST_PIXELS:
            return None
        sprite = _colored(image.crop((left, top, left + width, top + height)).convert("RGBA"), cutout)
        flips = cutout.is_transposed, cutout.flips_across, cutout.flips_down
        ways = Transpose.TRANSPOSE, Transpose.FLIP_LEFT_RIGHT, Transpose.FLIP_TOP_BOTTOM
        for is_wanted, way in zip(flips, ways, strict=True):
            sprite = sprite.transpose(way) if is_wanted else sprite
        sprite = sprite.resize((across, down), Resampling.BOX if self._scale < 1 else Resampling.NEAREST)
        sprite = sprite.rotate(-cutout.turn, expand=True)
        self._pixels += sprite.width * sprite.height
        opacity = sprite.getchannel("A")
        mask = None if opacity.getextrema() == (255, 255) else opacity
        return sprite.convert("RGB"), mask, ((across - sprite.width) / 2, (down - sprite.height) / 2)

    def _image(self, path: str) -> PIL.Image.Image | None:
        """One that is damaged past its header is left out."""
        if path not in self._images:
            try:
                self._images[path] = image = PIL.Image.open(BytesIO(self._art.images[path]))
                image.load()
            except (OSError, ValueError, SyntaxError):
                self._images[path] = None
        return self._images[path]


def _colored(sprite: PIL.Image.Image, cutout: Cutout) -> PIL.Image.Image:
    factors = *cutout.tint, cutout.opacity
    if not cutout.clear_color and factors == (1, 1, 1, 1):
        return sprite
    pixels = np.array(sprite)
    if cutout.clear_color:
        pixels[(pixels[..., :3] == cutout.clear_color).all(axis=2), 3] = 0
    for channel, factor in enumerate(factors):
        table = (np.arange(256) * min(max(factor, 0), 1)).round().astype(np.uint8)
        pixels[..., channel] = table[pixels[..., channel]]
    return PIL.Image.fromarray(pixels)
