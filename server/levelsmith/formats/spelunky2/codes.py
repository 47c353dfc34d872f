"""What each character means in a file, once its parents have had their say."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, auto

from levelsmith.formats.spelunky2.parents import Parent, has_implicit_codes
from levelsmith.formats.spelunky2.syntax.outline import Declaration, Outline
from levelsmith.formats.spelunky2.tiles import EMPTY

_IMPLICIT = {"1": "floor", "4": "push_block", "6": "chunk_air", "=": "minewood_floor", "t": "treasure"}
_GENERIC = "012XYZLPD/+GutO7x|fKkl.;:W$%#&S\\?'J"
"""The characters that the game's own generic.lvl declares."""
USUAL_EMPTY = "0"


class Origin(Enum):
    ASSUMED = auto()
    """A parent is missing, and the game's generic.lvl has this character."""
    IMPLICIT = auto()
    GAME = auto()
    PARENT = auto()
    OWN = auto()


@dataclass(frozen=True)
class Code:
    character: str
    origin: Origin
    name: str | None = None
    """None if nothing is known of the tile."""
    declaration: Declaration | None = None
    outline: Outline | None = None
    """Of the file that declares it."""
    overrides: "Code | None" = None

    @property
    def percent(self) -> int | None:
        return self.declaration.percent if self.declaration else None

    @property
    def outcomes(self) -> tuple[str, ...]:
        """The names that it can turn out as."""
        if self.declaration and self.percent is not None and self.name:
            return self.name, self.declaration.otherwise
        return (self.name,) if self.name else ()

    @property
    def meaning(self) -> str:
        """As a declaration spells it."""
        if self.percent is None:
            return self.name or "a tile of unknown class"
        return f"{self.name}%{self.percent}%{self.outcomes[1]}".removesuffix(f"%{EMPTY}")


def resolve(outline: Outline, parents: Sequence[Parent]) -> dict[str, Code]:
    codes = {}
    if not all(parent.outline for parent in parents):
        codes = {
            each: Code(each, Origin.ASSUMED, EMPTY if each == USUAL_EMPTY else None) for each in _GENERIC
        }
    if has_implicit_codes(outline.source.id):
        codes |= {each: Code(each, Origin.IMPLICIT, name) for each, name in _IMPLICIT.items()}
    files = [(each.outline, Origin.PARENT if each.is_beside else Origin.GAME) for each in parents]
    for file, origin in (*files, (outline, Origin.OWN)):
        inherited = dict(codes)
        for each in file.declarations if file else ():
            if each.name or each.code not in codes:
                codes[each.code] = Code(each.code, origin, each.name, each, file, inherited.get(each.code))
    return codes
