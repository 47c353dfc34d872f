"""Sorts triangles into the pieces that they form."""

from collections.abc import Collection, Iterable, Sequence


def pieces(members: Collection[int], links: Iterable[Sequence[int]]) -> list[list[int]]:
    """The groups that links join, each in the order of `members`. A link joins all that it lists."""
    leaders = {member: member for member in members}

    def leader(member: int) -> int:
        while (above := leaders[member]) != member:
            leaders[member] = member = leaders[above]
        return member

    for link in links:
        if len(link) > 1:
            first = leader(link[0])
            for other in link[1:]:
                leaders[leader(other)] = first
    groups: dict[int, list[int]] = {}
    for member in members:
        groups.setdefault(leader(member), []).append(member)
    return list(groups.values())
