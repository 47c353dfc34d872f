"""What only some formats can do. A document declares a capability by inheriting its class."""

from abc import abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Self

from levelsmith.kit.interface import Document, OwnLevel
from levelsmith.lint.context import Context
from levelsmith.lint.finding import Violation
from levelsmith.play.route import RouteQuery
from levelsmith.text.edits import Edit
from levelsmith.text.source import Encoding

if TYPE_CHECKING:
    from levelsmith.kit.mend import Mending
    from levelsmith.kit.painter import Painter
    from levelsmith.play.walls import WallSearch
    from levelsmith.scene.scene import Scene


@dataclass(frozen=True)
class Conversion:
    text: str
    warnings: Sequence[str] = ()
    encoding: Encoding = field(default_factory=Encoding)
    header: str = ""
    """What stands above the text, but only once in a file of several levels."""


class Capability(Document[OwnLevel]):
    @classmethod
    def require(cls, document: Document[OwnLevel], feature: str) -> Self:
        """Returns the document if it has the capability, and else refuses the feature that needs it."""
        if not isinstance(document, cls):
            raise document.unsupported(feature)
        return document


class HoldsLevels(Capability[OwnLevel]):
    """A file that may hold several levels."""

    @property
    @abstractmethod
    def level_names(self) -> Sequence[str]:
        """What `select` takes. It may be empty where this file holds only one."""

    @abstractmethod
    def select(self, level: str) -> Document[OwnLevel]:
        """Returns the same file, set to generate another of its levels."""

    def level_at(self, offset: int) -> str | None:
        """Returns the one of `level_names` whose text holds an offset."""
        return None


class ChecksLevelsApart(HoldsLevels[OwnLevel]):
    """A file whose levels do not depend on each other, so that `check` can pass them to `share_out`."""

    @abstractmethod
    def check_level(self, index: int, context: Context) -> Iterator[Violation]: ...

    @abstractmethod
    def focused(self) -> Self:
        """Returns the same document, whose `check` leaves out the levels that are not selected."""


class BuildsWalls(Capability[OwnLevel]):
    @abstractmethod
    def wall_search(self, level: OwnLevel) -> "WallSearch":
        """Returns the search for the walls that make a level's route longest."""


class WritesSource(Capability[OwnLevel]):
    @property
    @abstractmethod
    def source_suffix(self) -> str: ...

    @abstractmethod
    def as_source(self, level: OwnLevel) -> Conversion:
        """Returns a level as the game itself loads it."""


class Converts(Capability[OwnLevel]):
    @property
    @abstractmethod
    def conversions(self) -> Sequence[str]:
        """What `convert` can write. The first is the default."""

    @abstractmethod
    def convert(self, to: str) -> Conversion: ...

    @property
    def converted_name(self) -> str | None:
        """The file that is written beside the source by default, or None for standard output."""
        return None


class HasTemplates(Capability[OwnLevel]):
    """A file whose levels are made of rooms."""

    @property
    @abstractmethod
    def templates(self) -> Mapping[str, int]:
        """Each room's name, with an offset in its text."""

    @property
    @abstractmethod
    def template_sets(self) -> Sequence[str]:
        """The names of the sets that a room can be added to."""

    @abstractmethod
    def added_template(self, set_name: str) -> Edit:
        """Returns the insertion of a blank room that does what one of `template_sets` needs."""

    def template_picture(self, name: str) -> "Scene":
        """Returns the picture of one room as it is written, even if the document is blocked."""
        scene = self.editor.close_up(self.templates[name])
        assert scene is not None
        return scene


class HasOverview(Capability[OwnLevel]):
    @abstractmethod
    def overview(self) -> "Scene":
        """Returns the picture of the world of linked levels that this file is part of."""

    @abstractmethod
    def whole_world(self) -> Document[Any] | None:
        """Returns that world as a document of one level, or None if no play can leave this one."""


class Paints(Capability[OwnLevel]):
    @abstractmethod
    def painter(self, level: OwnLevel) -> "Painter": ...


class Mends(Capability[OwnLevel]):
    @abstractmethod
    def mends(self, context: Context, most_changes: int) -> "Mending":
        """Returns the fewest changes that make its level pass a check. All count against one `effort`."""

    def picture_of_mended(self, level: OwnLevel) -> "Scene":
        return self.picture(level, RouteQuery())


def painter_for(document: Document[OwnLevel], level: OwnLevel) -> "Painter":
    """Returns the document's painter, or else one that changes nothing."""
    from levelsmith.kit.painter import Painter

    return document.painter(level) if isinstance(document, Paints) else Painter()
