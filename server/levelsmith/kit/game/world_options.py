"""The keys of a format's `world` table."""

from dataclasses import dataclass

from levelsmith.errors import SettingError
from levelsmith.lint.finding import repeats
from levelsmith.text.characters import quote


@dataclass(frozen=True)
class WorldOptions:
    start: str | None = None
    """The game begins in this map. By default, that is the one that has the start."""
    layout: tuple[tuple[str, ...], ...] = ()
    """Rows of maps that touch at their edges. "" leaves a gap."""
    order: tuple[str, ...] = ()
    """Maps that are played in order. Each exit leads to the next map's start, and the last one wins."""
    outside: tuple[str, ...] = ()
    """Names that a link may lead to although they are not maps, such as "menu"."""

    def __post_init__(self) -> None:
        for key, names in (("layout", self.laid_out), ("order", self.order)):
            for (_, name), _ in repeats(enumerate(names), lambda each: each[1]):
                raise SettingError(key, f"has {quote(name)} twice")

    @property
    def laid_out(self) -> list[str]:
        return [name for row in self.layout for name in row if name]

    @property
    def names(self) -> dict[str, list[str]]:
        """The maps that each key names."""
        return {"start": [self.start] if self.start else [], "layout": self.laid_out, "order": [*self.order]}
