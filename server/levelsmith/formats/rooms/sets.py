"""The four sets that a level takes its templates from."""

from enum import StrEnum

from levelsmith.generators.stitching.room_grid import Edge, RoomRole

_SIDES = (Edge.LEFT, Edge.RIGHT)


class RoomSet(StrEnum):
    """A set of rooms. The members are in the game's order, and spelt as the game spells them."""

    RANDOM = "Random"
    SIDES = "Sides"
    DROP = "Drop"
    LANDING = "Landing"

    @classmethod
    def named(cls, name: str) -> "RoomSet | None":
        return _BY_NAME.get(name.lower())

    @classmethod
    def playing(cls, role: RoomRole) -> "RoomSet":
        if RoomRole.LEFT_DOWNWARDS in role:
            return cls.DROP
        if RoomRole.ENTERED_FROM_ABOVE in role:
            return cls.LANDING
        return cls.SIDES if RoomRole.ON_ROUTE in role else cls.RANDOM

    @property
    def digit(self) -> str:
        """The set's digit in a layout."""
        return str(list(RoomSet).index(self))

    @property
    def heading(self) -> str:
        return f"//{self}"

    @property
    def purpose(self) -> str:
        """What the set's rooms are for, in words that follow "rooms"."""
        return _PURPOSES[self]

    @property
    def needs(self) -> tuple[tuple[Edge, ...], tuple[Edge, ...]] | None:
        """Two groups of edges that free cells must join."""
        return _NEEDS.get(self)

    @property
    def way(self) -> str:
        """`needs` in words, such as "the top edge to a side"."""
        ends = ("a side" if edges == _SIDES else f"the {edges[0]} edge" for edges in self.needs or ())
        return " to ".join(ends)

    def is_used_in(self, across: int, down: int) -> bool:
        if self in (RoomSet.DROP, RoomSet.LANDING):
            return down > 1
        return across > 1 or (self is RoomSet.SIDES and down == 1)


_BY_NAME = {each.lower(): each for each in RoomSet}
_PURPOSES = {
    RoomSet.RANDOM: "that fill the places off the route",
    RoomSet.SIDES: "that the route crosses from side to side",
    RoomSet.DROP: "that the route leaves through the floor",
    RoomSet.LANDING: "that the route enters from above and does not leave downwards",
}
_NEEDS: dict[RoomSet, tuple[tuple[Edge, ...], tuple[Edge, ...]]] = {
    RoomSet.SIDES: ((Edge.LEFT,), (Edge.RIGHT,)),
    RoomSet.DROP: (_SIDES, (Edge.BOTTOM,)),
    RoomSet.LANDING: ((Edge.TOP,), _SIDES),
}
