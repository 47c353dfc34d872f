"""The generator of a map whose only dice are its chance tiles."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice, product, repeat
from math import prod

from levelsmith.generators.generator import Generator, Outcome
from levelsmith.kit.game.blueprint import Blueprint
from levelsmith.kit.game.level import GameLevel
from levelsmith.play.effort import Effort
from levelsmith.play.judge import Verdict, judge_together
from levelsmith.text.phrases import listing
from levelsmith.tilemap.bitboard import LARGEST_FLOOD
from levelsmith.tilemap.tile import Tile, Trait

MOST_EXACT = 12
"""With this many chance cells or fewer, every outcome is tried."""
_AT_ONCE = 32
_CELLS_REMEMBERED = 200_000


class ChanceGenerator(Generator[GameLevel]):
    def __init__(self, blueprint: Blueprint) -> None:
        self._blueprint = blueprint
        self.heading = blueprint.heading
        self._chances = [chance for _, chance in blueprint.chance_tiles]
        self._dice = sum(chance > 0 for chance in self._chances)
        self.has_dice = self._dice > 0

    def levels(self, seeds: range, effort: Effort) -> Iterator[GameLevel]:
        return self._levels(((seed, self._blueprint.roll(seed)) for seed in seeds), effort)

    @property
    def outcome_count(self) -> int | None:
        return 2**self._dice if self._dice <= MOST_EXACT else None

    def outcomes(self, effort: Effort, seeds: int) -> Iterator[Outcome[GameLevel]]:
        firsts: dict[bytes, int | None] = {}
        for seed in range(seeds):
            if len(firsts) == self.outcome_count:
                break
            firsts.setdefault(self._blueprint.roll(seed), seed)
        for absent in product(*((0, 1) if chance else (1,) for chance in self._chances)):
            firsts.setdefault(bytes(absent))
        for level in self._levels(((seed or 0, absent) for absent, seed in firsts.items()), effort):
            pairs = zip(self._chances, level.absent, strict=True)
            chance = prod(1 - chance if is_absent else chance for chance, is_absent in pairs)
            first = firsts[level.absent]
            yield Outcome(level, chance, first, self._when(level) if first is None else "")

    def worst_cases(self, effort: Effort) -> Iterator[Outcome[GameLevel]]:
        """A wall can be a platformer's floor, so every tile and no tile are tried too."""
        tiles = [self._blueprint.tile_at(place) for place, _ in self._blueprint.chance_tiles]
        cases: dict[bytes, str] = {}
        for appear, when in (
            (repeat(True), "when every chance tile appears"),
            (repeat(False), "when no chance tile appears"),
            (map(_hinders, tiles), "when only the chance tiles that hinder appear"),
        ):
            absent = bytes(
                not (appears and tile.chance) for appears, tile in zip(appear, tiles, strict=False)
            )
            cases.setdefault(absent, when)
        if self.has_dice:
            for level in self._levels(((0, absent) for absent in cases), effort):
                yield Outcome(level, 0, None, cases[level.absent])

    def _levels(self, rolls: Iterable[tuple[int, bytes]], effort: Effort) -> Iterator[GameLevel]:
        """Small maps are judged together. A few chance tiles make the same maps again, and those once."""
        remaining, cells = iter(rolls), len(self._blueprint.board.cells)
        verdicts: dict[bytes, Verdict | None] = {}
        while batch := list(islice(remaining, _AT_ONCE if cells <= LARGEST_FLOOD else 1)):
            if len(verdicts) * cells > _CELLS_REMEMBERED:
                verdicts.clear()
            unknown = dict.fromkeys(absent for _, absent in batch if absent not in verdicts)
            new = {absent: self._blueprint.verdict(absent, effort) for absent in unknown}
            judge_together(list(filter(None, new.values())))
            verdicts |= new
            yield from (GameLevel(self._blueprint, seed, absent, verdicts[absent]) for seed, absent in batch)

    def _when(self, level: GameLevel) -> str:
        appeared: Sequence[str] = [f"the {each.label}" for each in level.ingredients]
        if not appeared or len(appeared) == self._dice:
            return f"when {'every' if appeared else 'no'} chance tile appears"
        return f"when just {listing(appeared)} {'appears' if len(appeared) == 1 else 'appear'}"


def _hinders(tile: Tile) -> bool:
    does = tile.mechanism
    return bool(tile.traits & (Trait.SOLID | Trait.HAZARD | Trait.BOX) or does.is_lock or does.one_way)
