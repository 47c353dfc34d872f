"""Turns a written rule into plain ones, which have one direction each and leave nothing open.

The order of the plain rules is part of the language, since it decides which of two clashing matches wins.
"""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import groupby, product
from math import prod
from typing import NamedTuple, TypeVar

from levelsmith.caching import weak_cache
from levelsmith.play.puzzlescript.model import (
    LEFT,
    UP,
    WAYS,
    CellRule,
    Meaning,
    Row,
    Sort,
    any_motion,
    motion,
    union,
)

MOST_CELLS = 100_000
"""The limit for the cells of all of a game's plain rules."""
_MOST_CELLS_OF_A_RULE = 200
_MOST_ELLIPSES = 2
_ACROSS, _UPRIGHT = ("left", "right"), ("up", "down")
_OPEN_WAYS = {
    "horizontal": _ACROSS,
    "vertical": _UPRIGHT,
    "orthogonal": (*_UPRIGHT, *_ACROSS),
    "moving": WAYS,
}
_RELATIVE = {
    "up": {">": "up", "<": "down", "^": "left", "v": "right"},
    "down": {">": "down", "<": "up", "^": "right", "v": "left"},
    "left": {">": "left", "<": "right", "^": "down", "v": "up"},
    "right": {">": "right", "<": "left", "^": "up", "v": "down"},
}
_TURNING = (*_RELATIVE["up"], "parallel", "perpendicular")

_Item = TypeVar("_Item")


class Term(NamedTuple):
    qualifier: str
    name: str
    """Empty for an object, once it no longer matters by which name it was called."""
    meaning: Meaning
    is_own_name: bool = False
    """Whether it is written as an object's first name, and not as one of the legend."""


ELLIPSIS = Term("", "...", Meaning())
Terms = tuple[Term, ...]
Side = tuple[tuple[Terms, ...], ...]
_Pair = tuple[Terms, Terms | None]
"""A cell of the left side, and the same cell of the right if the rule has one."""


class Pattern(NamedTuple):
    ways: tuple[str, ...]
    left: Side
    right: Side
    is_late: bool
    layer_of: tuple[int, ...]


class Variant(NamedTuple):
    way: int
    rows: tuple[Row, ...]
    pairs: Sequence[_Pair]


@dataclass(frozen=True)
class Expansion:
    variants: Sequence[Variant]
    lengths: Sequence[int]
    """The number of cells in each pair of brackets."""

    @property
    def cells(self) -> int:
        return len(self.variants) * sum(self.lengths)

    def spelt(self, names: Sequence[str]) -> Iterator[str]:
        """Yield the plain rules in the language itself. `names` are those of the objects."""

        def side(cells: Sequence[Terms]) -> str:
            rows = _in_rows([" ".join(map(word, cell)) for cell in cells], self.lengths)
            return " ".join(f"[ {' | '.join(row)} ]" for row in rows)

        def word(term: Term) -> str:
            return f"{term.qualifier} {term.name or names[term.meaning.objects[0]]}"

        for way, _, pairs in self.variants:
            right = [after for _, after in pairs if after is not None]
            text = f"{WAYS[way]} {side([before for before, _ in pairs])} -> {side(right) if right else ''}"
            yield " ".join(text.split())


@dataclass
class ExpansionError(Exception):
    message: str
    word: str = ""
    """The word at fault, in lower case, unless it is the whole rule."""
    is_on_the_right: bool = False
    is_too_large: bool = False


def expand(pattern: Pattern, room: int) -> Expansion:
    """Return a rule's plain rules, if they have no more cells than there is room for."""
    cells = sum(map(len, pattern.left))
    if cells > _MOST_CELLS_OF_A_RULE:
        message = f"this rule has more than the limit of {_MOST_CELLS_OF_A_RULE} cells"
        raise ExpansionError(message, is_too_large=True)
    if (size := _size(pattern)) * cells > room:
        amount = f"{size:,}" if size < 10**12 else "trillions of"
        message = (
            f"this expands to {amount} rules, which takes the game past the limit of {MOST_CELLS:,} cells"
        )
        raise ExpansionError(message, is_too_large=True)
    return _expansion(pattern)


@lru_cache(maxsize=4096)
def _size(pattern: Pattern) -> int:
    _check_terms(pattern)
    pairs = _pairs(pattern, "right")
    motions = prod(len(_choices(term.qualifier, "right")) for _, term in _open_motions(pairs))
    objects = prod(len(term.meaning.objects) for _, term in _open_properties(pairs, pattern.layer_of))
    return len(_ways(pattern)) * motions * objects


@weak_cache
def _expansion(pattern: Pattern) -> Expansion:
    lengths = [len(row) for row in pattern.left]
    is_directed = max(lengths) > 1
    has_ellipsis = any(ELLIPSIS in cell for row in pattern.left for cell in row)
    latest: dict[object, tuple[int, Sequence[_Pair]]] = {}
    for written in _ways(pattern):
        way, pairs = WAYS.index(written), _pairs(pattern, written)
        if way in (UP, LEFT) and not has_ellipsis:
            way, pairs = way + 1, [pair for row in _in_rows(pairs, lengths) for pair in reversed(row)]
        for moved in _settle_motions(pairs, written):
            for plain in _settle_properties(moved, pattern.layer_of):
                key = way if is_directed else None, tuple(plain)
                latest.pop(key, None)  # Of two equal rules, the later one stays.
                latest[key] = way, plain
    maker = _CellMaker(pattern)
    variants = [variant for way, pairs in latest.values() if (variant := maker.variant(way, pairs, lengths))]
    if not variants and maker.has_overlap:
        raise ExpansionError("this rule looks for two objects of one layer in the same cell")
    return Expansion(variants, lengths)


def _in_rows(cells: Sequence[_Item], lengths: Sequence[int]) -> list[list[_Item]]:
    remaining = iter(cells)
    return [[next(remaining) for _ in range(length)] for length in lengths]


def _check_terms(pattern: Pattern) -> None:
    for side in (pattern.left, pattern.right):
        is_right = side is not pattern.left
        for cell in (cell for row in side for cell in row):
            if ELLIPSIS in cell and len(cell) > 1:
                raise ExpansionError("an ellipsis needs a cell of its own", "...", is_right)
            for term in cell:
                _check_term(term, cell, is_right)
    for number, row in enumerate(pattern.left):
        gaps = [ELLIPSIS in cell for cell in row]
        if gaps[0] or gaps[-1]:
            raise ExpansionError("an ellipsis must stand between two cells", "...")
        if sum(gaps) > _MOST_ELLIPSES:
            raise ExpansionError("one pair of brackets holds two ellipses at most", "...")
        if pattern.right and gaps != [ELLIPSIS in cell for cell in pattern.right[number]]:
            raise ExpansionError("an ellipsis must stand in the same cell on both sides", "...")


def _check_term(term: Term, cell: Terms, is_right: bool) -> None:
    if term.qualifier == "random" and not is_right:
        raise ExpansionError("random picks an object to place, so it belongs on the right side", "random")
    if term.qualifier != "no":
        return
    if term.meaning.sort is Sort.AGGREGATE:
        message = 'this name is made with "and", so "no" cannot stand before it'
        raise ExpansionError(message, term.name, is_right)
    placed = (each for each in cell if each.qualifier != "no" and each.is_own_name)
    if is_right and any(each.meaning.mask & term.meaning.mask for each in placed):
        raise ExpansionError("this cell both places an object and removes it", term.name, is_right)


def _ways(pattern: Pattern) -> list[str]:
    """Return the directions in which a rule is read. One is enough where all come to the same."""
    ways = [way for each in pattern.ways or ["orthogonal"] for way in _OPEN_WAYS.get(each, [each])]
    terms = (term for row in (*pattern.left, *pattern.right) for cell in row for term in cell)
    is_directed = any(len(row) > 1 for row in pattern.left) or any(
        each.qualifier in _TURNING for each in terms
    )
    return ways if is_directed else ways[:1]


def _pairs(pattern: Pattern, way: str) -> list[_Pair]:
    """Return the cells in order, with absolute directions, and with aggregates taken apart."""

    def plain(cell: Terms) -> Terms:
        firsts, others = [], []
        for term in cell:
            qualifier = _RELATIVE[way].get(term.qualifier, term.qualifier)
            if term == ELLIPSIS or (term.meaning.sort is Sort.PROPERTY and qualifier != "no"):
                firsts.append(Term(qualifier, term.name, term.meaning))
                continue
            parts = [_object(qualifier, number) for number in term.meaning.objects]
            kept = len(parts) if qualifier == "no" else 1
            firsts += parts[:kept]
            others += parts[kept:]
        return (*firsts, *others)

    left, right = ([cell for row in side for cell in row] for side in (pattern.left, pattern.right))
    if not right:
        return [(plain(cell), None) for cell in left]
    return [
        (plain(before), plain(tuple(term for term in after if term.qualifier != "no" or term not in before)))
        for before, after in zip(left, right, strict=True)
    ]


def _object(qualifier: str, number: int) -> Term:
    return Term(qualifier, "", Meaning(Sort.OBJECT, (number,)))


def _rewritten(pairs: Sequence[_Pair], changes: Mapping[tuple[int, Term], Term]) -> Sequence[_Pair]:
    """Return the cells with some terms replaced, each of which is given with its cell's position."""

    def cell(at: int, terms: Terms) -> Terms:
        return tuple([changes.get((at, term), term) for term in terms])

    if not changes:
        return pairs
    return [(cell(at, before), after and cell(at, after)) for at, (before, after) in enumerate(pairs)]


# Motions that stand for several


def _choices(qualifier: str, way: str) -> Sequence[str]:
    if qualifier in ("parallel", "perpendicular"):
        return _ACROSS if (way in _ACROSS) == (qualifier == "parallel") else _UPRIGHT
    return _OPEN_WAYS.get(qualifier, ())


def _open_motions(pairs: Sequence[_Pair]) -> list[tuple[int, Term]]:
    cells = reversed(list(enumerate(pairs)))
    found = ((at, term) for at, (before, _) in cells for term in before if _choices(term.qualifier, "up"))
    return list(dict.fromkeys(found))


def _settle_motions(pairs: Sequence[_Pair], way: str) -> Iterator[Sequence[_Pair]]:
    """On the right, such a motion follows the same cell, or the same object, or its only use on the left."""
    slots = _open_motions(pairs)
    leaders: dict[tuple[int, Term], int] = {}
    for at, (before, after) in enumerate(pairs):
        for term in (each for each in (*before, *(after or ())) if _choices(each.qualifier, way)):
            same_cell = [n for n, slot in enumerate(slots) if slot == (at, term)]
            same_object = [n for n, (_, each) in enumerate(slots) if each == term]
            same_word = [n for n, (_, each) in enumerate(slots) if each.qualifier == term.qualifier]
            only = next((each for each in (same_cell, same_object, same_word) if len(each) == 1), None)
            if only is None:
                message = f"the left side does not say which way {term.qualifier} stands for here"
                raise ExpansionError(message, term.qualifier, is_on_the_right=True)
            leaders[at, term] = only[0]
    for chosen in product(*(_choices(term.qualifier, way) for _, term in slots)):
        yield _rewritten(pairs, {key: key[1]._replace(qualifier=chosen[n]) for key, n in leaders.items()})


# Properties


def _properties(cell: Terms | None) -> list[Term]:
    return [term for term in cell or () if term.meaning.sort is Sort.PROPERTY and term.qualifier != "random"]


def _open_properties(pairs: Sequence[_Pair], layer_of: Sequence[int]) -> list[tuple[int, Term]]:
    """Return the properties on the left that span layers, or that the right side puts in another cell."""
    carried: set[str] = set()
    for before, after in pairs:
        carried |= {term.name for term in _properties(after)} - {term.name for term in _properties(before)}
    return [
        (at, term)
        for at, (before, _) in enumerate(pairs)
        for term in _properties(before)
        if term.name in carried or len({layer_of[each] for each in term.meaning.objects}) > 1
    ]


def _settle_properties(pairs: Sequence[_Pair], layer_of: Sequence[int]) -> Iterator[Sequence[_Pair]]:
    """On the right, a property follows the same cell, or its only use on the left."""
    slots = _open_properties(pairs, layer_of)
    positions = {(at, term.name): n for n, (at, term) in enumerate(slots)}
    uses = Counter(term.name for _, term in slots)
    only = {term.name: n for n, (_, term) in enumerate(slots) if uses[term.name] == 1}
    leaders: dict[tuple[int, Term], int] = {}
    for at, (before, after) in enumerate(pairs):
        for term in (*_properties(before), *_properties(after)):
            if (leader := positions.get((at, term.name), only.get(term.name))) is not None:
                leaders[at, term] = leader
            elif all(each.name != term.name for each in _properties(before)):
                message = "the left side does not say which object this stands for here"
                raise ExpansionError(message, term.name, is_on_the_right=True)
    for chosen in product(*(term.meaning.objects for _, term in slots)):
        yield _rewritten(pairs, {key: _object(key[1].qualifier, chosen[n]) for key, n in leaders.items()})


# Masks


class _CellMaker:
    def __init__(self, pattern: Pattern) -> None:
        self._is_late, self._layer_of = pattern.is_late, pattern.layer_of
        self._layers = _layer_masks(pattern.layer_of)
        self._made: dict[_Pair, tuple[CellRule, bool, bool]] = {}
        self.has_overlap = False
        """Whether a variant was left out for asking two objects of one layer of the same cell."""

    def variant(self, way: int, pairs: Sequence[_Pair], lengths: Sequence[int]) -> Variant | None:
        cells: list[CellRule | None] = []
        overlaps = False
        for pair in pairs:
            if ELLIPSIS in pair[0]:
                cells.append(None)
                continue
            if pair not in self._made:
                self._made[pair] = self._cell(*pair)
            cell, overlaps_left, overlaps_right = self._made[pair]
            if cell.present & cell.absent:
                return None
            overlaps |= overlaps_left
            if overlaps_right and not overlaps:
                raise ExpansionError("this rule puts two objects of one layer in the same cell")
            cells.append(cell)
        if overlaps:
            self.has_overlap = True
            return None
        return Variant(way, tuple(map(_runs, _in_rows(cells, lengths))), pairs)

    def _layer(self, term: Term) -> int:
        return self._layer_of[term.meaning.objects[0]]

    def _motions(self, terms: Sequence[Term]) -> int:
        return union(
            motion(self._layer(each), WAYS.index(each.qualifier)) for each in terms if each.qualifier in WAYS
        )

    def _cell(self, before: Terms, after: Terms | None) -> tuple[CellRule, bool, bool]:
        """Return a cell's rule, and whether its left and its right side each use a layer twice."""
        wanted = [term for term in before if term.qualifier != "no"]
        layers = set(map(self._layer, wanted))
        by_chance = union(any_motion(self._layer(term)) for term in wanted if term.qualifier == "randomdir")
        cell = CellRule(
            present=union(term.meaning.mask for term in wanted if not term.name),
            absent=union(term.meaning.mask for term in before if term.qualifier == "no"),
            choices=tuple(term.meaning.mask for term in wanted if term.name),
            moving=self._motions(wanted) | by_chance,  # No cell has every motion, so that never matches.
            still=union(any_motion(self._layer(term)) for term in wanted if term.qualifier == "stationary"),
        )
        if after is None:
            return cell, len(layers) < len(wanted), False
        return (
            self._with_effects(cell, before, after, layers),
            len(layers) < len(wanted),
            self._clashes(after),
        )

    def _with_effects(self, cell: CellRule, before: Terms, after: Terms, layers: set[int]) -> CellRule:
        kept = [term for term in after if term.qualifier not in ("no", "random")]
        placed = [term for term in kept if not term.name]
        emptied = layers - set(map(self._layer, kept))
        steered = emptied | {self._layer(term) for term in kept if term.qualifier}
        if (
            not self._is_late
        ):  # An object that appears on a layer which the left side does not name is at rest.
            named = {self._layer_of[number] for term in before for number in term.meaning.objects}
            steered |= set(map(self._layer, placed)) - named
        removed = union(term.meaning.mask for term in after if term.qualifier == "no")
        return cell._replace(
            clear=removed | union(self._layers[layer] for layer in (*emptied, *map(self._layer, placed))),
            put=union(term.meaning.mask for term in placed),
            halt=cell.moving | union(map(any_motion, steered)),
            push=self._motions(kept),
            steered=tuple(sorted(steered)),
            spawn=union(term.meaning.mask for term in after if term.qualifier == "random"),
            wander=tuple(self._layer(term) for term in kept if term.qualifier == "randomdir"),
        )

    def _clashes(self, after: Terms) -> bool:
        taken: set[int] = set()
        for term in after:
            if term.qualifier not in ("no", "random") and self._layer(term) in taken:
                return True
            if term.qualifier != "no":
                taken.update(self._layer_of[number] for number in term.meaning.objects)
        return False


@lru_cache(maxsize=4)
def _layer_masks(layer_of: tuple[int, ...]) -> Mapping[int, int]:
    masks: dict[int, int] = {}
    for number, layer in enumerate(layer_of):
        masks[layer] = masks.get(layer, 0) | 1 << number
    return masks


def _runs(cells: Sequence[CellRule | None]) -> Row:
    """Return the runs between the ellipses, for which None stands."""
    stretches = groupby(cells, lambda cell: cell is None)
    return tuple(tuple(cell for cell in run if cell is not None) for is_gap, run in stretches if not is_gap)
