"""A scene as a PNG picture. It is the SVG picture in pixels, so the two cannot drift apart."""

from functools import cache

from resvg_py import svg_to_bytes

from levelsmith.render import overview, svg
from levelsmith.scene.scene import Scene


def draw(scene: Scene) -> bytes:
    return rasterise(svg.draw(overview.for_export(scene)))


def rasterise(picture: str) -> bytes:
    return svg_to_bytes(picture, font_files=_fonts(), sans_serif_family="DejaVu Sans")


@cache
def _fonts() -> list[str]:
    """A container often has no font at all, and the charting library brings one along."""
    from matplotlib import get_data_path

    return [f"{get_data_path()}/fonts/ttf/{name}.ttf" for name in ("DejaVuSans", "DejaVuSans-Bold")]
