"""Each HTML page is one file with no script, which asks nothing of the network."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from markupsafe import Markup

from levelsmith.render import overview, svg
from levelsmith.render.jinja import templates
from levelsmith.scene.scene import Scene

_MOST_ICONS = 10_000
_LONGEST_SIDE = 2_000


@dataclass(frozen=True)
class Card:
    picture: Markup
    width: int
    """The pixels that the picture needs to be legible."""
    caption: str
    command: str | None
    """The command that makes the level again, if any does."""
    fails: bool


def card(scene: Scene, caption: str, command: str, *, fails: bool) -> Card:
    scene = overview.within(scene, cells=_MOST_ICONS, pixels=_LONGEST_SIDE)
    width = min(max(round(scene.width * scene.scale * 0.6), 300), 520)
    return Card(Markup(svg.draw(scene)), width, caption, command, fails)


def gallery(title: str, cards: Iterable[Card]) -> Iterator[str]:
    """Yields the page piece by piece, so that a thousand levels need no more memory than one."""
    return templates().get_template("gallery.html.jinja").generate(title=title, cards=cards)
