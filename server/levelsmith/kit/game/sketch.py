"""Lays out the plainest level that a table of tiles allows: one room, with a straight way through it."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from math import ceil

from levelsmith.errors import UsageError
from levelsmith.kit.game.goals import Goal
from levelsmith.kit.game.options import GameOptions
from levelsmith.kit.game.tiles import tileset_for
from levelsmith.limits import MAX_CELLS
from levelsmith.play.judge import Requirement
from levelsmith.tilemap.kinds import TileKind, TileSetting

Rows = list[list[str]]
Size = tuple[int, int]

_ROOM, _STAGE = (13, 9), (18, 9)
"""The sizes of a level for a player who walks, and for one who jumps."""
_MOST_PIECES = 5_000


class Stock:
    """Chooses among a game's tiles, which are given by their spellings."""

    def __init__(self, settings: Mapping[str, TileSetting], uses: Counter[str]) -> None:
        def oddness(spelling: str) -> tuple[bool, bool, int, bool, int]:
            each = settings[spelling]
            is_rare = each.chance not in (None, 1)
            return is_rare, bool(each.mechanism), len(each.kinds), each.max is not None, -uses[spelling]

        self.settings = {each: settings[each] for each in sorted(settings, key=oddness)}
        """The plainest and commonest tiles come first."""

    @classmethod
    def of(cls, options: GameOptions, uses: Counter[str]) -> "Stock":
        """Takes one spelling of each range, since `min` counts them together."""
        keys = options.keys_of(uses)
        spellings: dict[str | None, str] = {}
        for spelling in sorted(keys, key=lambda each: -uses[each]):
            spellings.setdefault(keys[spelling], spelling)
        return cls({spelling: options.entries[key] for key, spelling in spellings.items()}, uses)

    def first(self, fits: Callable[[TileSetting], object]) -> str | None:
        allowed = (spelling for spelling, each in self.settings.items() if each.max != 0 and fits(each))
        return next(allowed, None)

    def of_kind(self, kind: TileKind) -> str | None:
        return self.first(lambda each: kind in each.kinds)

    def is_a(self, spelling: str, kind: TileKind) -> bool:
        return kind in self.settings[spelling].kinds

    def needed(self, goal: Goal, present: Sequence[str]) -> list[str]:
        """Returns what a level needs besides some tiles: what is to be won, each `min`, and the keys."""
        wanted = Counter({spelling: each.min for spelling, each in self.settings.items() if each.min})
        wanted |= Counter(present)
        if goal in (Goal.ITEMS, Goal.ITEMS_THEN_EXIT) or (
            goal is Goal.EXIT and self.of_kind(TileKind.EXIT) is None
        ):
            self._fill_up(wanted, TileKind.ITEM, 1)
        if goal is Goal.TARGETS:
            pairs = max(1, self._number(wanted, TileKind.BOX), self._number(wanted, TileKind.TARGET))
            self._fill_up(wanted, TileKind.BOX, pairs)
            self._fill_up(wanted, TileKind.TARGET, pairs)
        waiting = list(wanted)
        for spelling in waiting:
            partners = self._partners(spelling, wanted[spelling])
            waiting += [each for each in partners if each not in wanted]
            wanted |= partners
        if wanted.total() > _MOST_PIECES:
            raise UsageError(f"the format asks for more than {_MOST_PIECES:,} tiles in each level")
        missing = (wanted - Counter(present)).elements()
        return sorted(missing, key=lambda each: self.settings[each].mechanism.is_lock)

    def is_visited(self, spelling: str) -> bool:
        """Says whether the player must get to a tile. Any other is best kept out of the way."""
        setting = self.settings[spelling]
        is_piece = not {TileKind.ITEM, TileKind.EXIT, TileKind.START}.isdisjoint(setting.kinds)
        return is_piece or bool(setting.mechanism.gives or setting.mechanism.is_switch)

    def _number(self, tiles: Counter[str], kind: TileKind) -> int:
        return sum(number for spelling, number in tiles.items() if self.is_a(spelling, kind))

    def _fill_up(self, tiles: Counter[str], kind: TileKind, least: int) -> None:
        spelling, lacking = self.of_kind(kind), least - self._number(tiles, kind)
        if spelling is not None and lacking > 0:
            tiles[spelling] += lacking

    def _partners(self, spelling: str, number: int) -> Counter[str]:
        """Returns the tiles without which one is of no use: its keys, its switch, or its other end."""
        setting = self.settings[spelling]
        partners: Counter[str] = Counter()
        for thing, amount in (*setting.mechanism.needs, *([(setting.uses, number)] if setting.uses else ())):
            for giver, each in self.settings.items():
                if given := dict(each.mechanism.gives).get(thing):
                    partners[giver] = ceil(amount / given)
                    break
        if signal := setting.open_when:
            switch = self.first(lambda each: signal in (each.sets, each.toggles))
            partners.update([] if switch is None else [switch])
        if setting.teleport is not None and setting.teleport in self.settings:
            partners[setting.teleport] = 2 if setting.teleport == spelling else 1
        return partners


def sketches(
    options: GameOptions, uses: Counter[str], size: Size | None, *, ends: bool = True
) -> Iterator[Rows]:
    """Yields levels that may be sound, the best first. Without `ends` they have no start and no exit."""
    stock, goal = Stock.of(options, uses), options.goal
    start = stock.of_kind(TileKind.START) if ends else None
    has_exit = ends and goal in (Goal.EXIT, Goal.ITEMS_THEN_EXIT)
    exit = stock.of_kind(TileKind.EXIT) if has_exit else None
    needed = stock.needed(goal, [each for each in (start, exit) if each is not None]) if ends else []
    floor = stock.first(lambda each: each.kinds == (TileKind.OPEN,) and not each.mechanism)
    if floor is None:
        floor = tileset_for(options, uses).empty.spelling
    way, aside = _sorted_out(stock, needed, floor, pushes=goal is Goal.TARGETS)
    if start is not None:
        way.insert(0, start)
    for wall in dict.fromkeys([stock.of_kind(TileKind.SOLID), None]):
        for gap in (1, 0):
            if rows := room(options, size, floor, wall, way, exit, aside, gap):
                yield rows


def _sorted_out(stock: Stock, tiles: list[str], floor: str, *, pushes: bool) -> tuple[list[str], list[str]]:
    """Returns the tiles that stand along the player's way, and those that stand aside."""
    boxes = [each for each in tiles if pushes and stock.is_a(each, TileKind.BOX)]
    targets = [each for each in tiles if pushes and stock.is_a(each, TileKind.TARGET)]
    rest = [each for each in tiles if each not in boxes and each not in targets]
    way = [each for each in rest if stock.is_visited(each)]
    for box, target in zip(boxes, targets, strict=False):
        way += [box] if box == target else [floor, box, target]
    return way, [each for each in rest if not stock.is_visited(each)]


def room(
    options: GameOptions,
    size: Size | None,
    floor: str,
    wall: str | None,
    way: Sequence[str],
    last: str | None = None,
    aside: Sequence[str] = (),
    gap: int = 1,
    *,
    on_the_ground: bool = False,
) -> Rows | None:
    """Returns a room with some tiles in a line, `gap` cells apart, or None if they do not fit.

    `last` ends the line, and what stands `aside` goes along the top.
    """
    falls = options.player is not None and options.player.has_gravity
    body = options.physics.size if options.physics else (1, 1)
    margin = gap * ceil(body[0] / 2)
    line = [cell for tile in way for cell in (tile, *[floor] * gap)]
    usual = _STAGE if falls else _ROOM
    width, height = size or (max(usual[0], len(line) + 2 * margin + 4), usual[1] + ceil(body[1]) - 1)
    if width * height > MAX_CELLS:
        raise UsageError(f"a level of {width:,}x{height:,} cells is past the limit of {MAX_CELLS:,}")
    rows = [[floor] * width for _ in range(height)]
    xs, ys = range(width), range(height)
    if wall is not None:
        is_closed = not falls or Requirement.ENCLOSED in options.require
        has_sides = is_closed and options.goal is not Goal.RIGHT_EDGE
        xs, ys = xs[1:-1] if has_sides else xs, ys[1:-1] if is_closed else ys[:-1]
        rows = [[floor if x in xs and y in ys else wall for x in range(width)] for y in range(height)]
    xs = xs[margin : len(xs) - margin]
    if not xs or not ys:
        return None
    level = ys[-1] if falls or on_the_ground else ys[len(ys) // 2]
    cells = [(x, y) for y in sorted(ys, key=lambda y: abs(y - level)) for x in xs]
    if last is not None:
        rows[level][xs[-1]] = last
        cells.remove((xs[-1], level))
    if len(line) + len(aside) > len(cells):
        return None
    spare = sorted(cells[len(line) :], key=lambda cell: cell[::-1]) if aside else []
    for (x, y), tile in (*zip(cells, line, strict=False), *zip(spare, aside, strict=False)):
        rows[y][x] = tile
    return rows
