"""A legend in the JSON form of the Video Game Level Corpus: `{"tiles": {"X": ["solid", "ground"]}}`."""

import json
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from levelsmith.text.source import Source
from levelsmith.tilemap.kinds import TileKind

_KIND_TAGS = (
    (TileKind.PLATFORM, {"platform"}),
    (TileKind.SOLID, {"solid"}),
    (TileKind.LADDER, {"climbable", "ladder"}),
    (TileKind.START, {"spawn", "start", "player"}),
    (TileKind.EXIT, {"exit", "goal"}),
    (TileKind.ITEM, {"collectable", "collectible", "pickupable", "powerup"}),
    # An enemy moves or can be beaten, so its cell is no obstacle.
    (TileKind.OPEN, {"enemy"}),
    (TileKind.HAZARD, {"hazard", "damaging"}),
)
"""The first row that matches gives the kind."""
_NO_NAMES = {"solid", "passable", "climbable", "collectable", "pickupable", "damaging", "hazard", "moving"}


@dataclass(frozen=True)
class CorpusLegend:
    file: str
    tags: Mapping[str, Sequence[str]]

    def kind(self, spelling: str) -> TileKind:
        tags = {tag.lower() for tag in self.tags[spelling]}
        return next((kind for kind, telling in _KIND_TAGS if tags & telling), TileKind.OPEN)

    def name(self, spelling: str) -> str:
        """The tag that the fewest other tiles have."""
        sharers = Counter(tag for tags in self.tags.values() for tag in tags)
        names = [tag for tag in self.tags[spelling] if tag.lower() not in _NO_NAMES]
        # Of two that are equally rare, "rope" says more than "passable" or "diggable" does.
        names.sort(key=lambda tag: (sharers[tag], tag.endswith("able")))
        return names[0] if names else self.kind(spelling).value


def read_legend(source: Source) -> CorpusLegend | None:
    """None for any other JSON, and for what is not JSON."""
    try:
        content = json.loads(source.text)
    except (ValueError, RecursionError):
        return None
    tiles = content.get("tiles") if isinstance(content, dict) else None
    if not isinstance(tiles, dict):
        return None
    tags = {
        spelling: [tag for tag in each if isinstance(tag, str) and tag.isprintable()]
        for spelling, each in tiles.items()
        if len(spelling) == 1 and spelling.isprintable() and isinstance(each, list)
    }
    return CorpusLegend(source.id, tags) if tags else None
