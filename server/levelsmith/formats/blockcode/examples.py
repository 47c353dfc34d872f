"""The levels that `Learn` names, read in the program's own format."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import lru_cache
from posixpath import dirname, join
from typing import TYPE_CHECKING

from levelsmith.formats import table
from levelsmith.generators.blockcode.catalogue import BAD_EXAMPLE
from levelsmith.generators.blockcode.dialect import Block, Dialect, unquoted
from levelsmith.generators.blockcode.syntax.reader import ParseError
from levelsmith.kit.game.document import GameDocument
from levelsmith.kit.game.model import WrittenMap
from levelsmith.kit.game.options import GameOptions
from levelsmith.kit.interface import Absence, Neighbours
from levelsmith.kit.own import Definition
from levelsmith.lint.context import Context
from levelsmith.lint.finding import Finding
from levelsmith.text.characters import quote
from levelsmith.text.source import Word
from levelsmith.tilemap.tile import Tile, Trait

if TYPE_CHECKING:
    from levelsmith.generators.learning.lesson import Lesson
    from levelsmith.generators.learning.patterns import Terrain

_PLACED = Trait.START | Trait.EXIT | Trait.BOX | Trait.TARGET
_CELLS_TO_A_RARE_ONE = 20


@lru_cache(maxsize=4)
def _lesson(
    examples: "tuple[Terrain, ...]", floor: Block, rare: frozenset[Block], has_gravity: bool
) -> "Lesson":
    """Few keystrokes change the examples, and a lesson gets quicker as it is used."""
    from levelsmith.generators.learning.lesson import Lesson

    return Lesson(examples, floor, rare, has_gravity)


class _UnfitError(Exception):
    """Its arguments are the end of a sentence about a file, and the way out."""


class ExampleFiles:
    def __init__(self, neighbours: Neighbours, definition: Definition[GameOptions]) -> None:
        self._neighbours, self._definition = neighbours, definition
        self.read: dict[str, Sequence[WrittenMap] | _UnfitError] = {}
        """The levels at each path that was asked for."""

    def spellings(self, path: str) -> set[str]:
        maps = self._maps(path)
        return set() if isinstance(maps, _UnfitError) else {each for one in maps for each in +one.uses}

    def lesson(self, files: Sequence[Word], dialect: Dialect) -> "Lesson":
        """Raise a `ParseError` on the first file that cannot be learnt from."""
        from levelsmith.generators.learning.lesson import MOST_EXAMPLE_CELLS
        from levelsmith.generators.learning.patterns import Terrain

        examples, cells = [], 0
        for file in files:
            path = unquoted(file.text) or ""
            maps = self._maps(path)
            if isinstance(maps, _UnfitError):
                reason, hint = maps.args
                raise ParseError(BAD_EXAMPLE, Finding(file.span, f"{quote(path)} {reason}", help=hint))
            cells += sum(each.width * len(each.rows) for each in maps)
            if cells > MOST_EXAMPLE_CELLS:
                message = (
                    f"up to here the examples have {cells:,} cells, and the limit is {MOST_EXAMPLE_CELLS:,}"
                )
                raise ParseError(
                    BAD_EXAMPLE, Finding(file.span, message, help="name fewer or smaller levels")
                )
            for written in maps:
                blocks = (dialect.cell(spelling) or 0 for row in written.rows for spelling in row)
                examples.append(Terrain(written.width, bytes(blocks)))
        options = self._definition.table
        has_gravity = options.player is not None and options.player.has_gravity
        uses = Counter(b"".join(example.cells for example in examples))
        inside = Counter(b"".join(example.inside() for example in examples))
        floors = (block for block, _ in inside.most_common() if _is_floor(dialect.tiles[block]))
        floor = next(floors, dialect.open)
        rare = set()
        for block in uses.keys() - {floor}:
            tile = dialect.tiles[block]
            is_counted = tile.key in options.entries and options.entries[tile.key].max is not None
            is_scarce = uses[block] * _CELLS_TO_A_RARE_ONE < uses.total() and Trait.SOLID not in tile.traits
            is_strewn = is_scarce and not has_gravity and _stands_alone(block, examples)
            if tile.mechanism or tile.traits & _PLACED or is_strewn or (is_counted and is_scarce):
                rare.add(block)
        return _lesson(tuple(examples), floor, frozenset(rare), has_gravity)

    def nearby(self) -> Iterator[str]:
        """Yield the likely examples: beside the program, and in the folders of the format's `files`."""
        options = self._definition.table
        for folder in dict.fromkeys(["", *(dirname(pattern.lstrip("/")) for pattern in options.files)]):
            names = (self._neighbours.elsewhere(folder) if folder else self._neighbours).list()
            paths = (join(folder, name) for name in names if name.endswith(options.suffix))
            yield from (
                each for each in paths if not isinstance(self._neighbours.follow(each, ("",)), Absence)
            )

    def _maps(self, path: str) -> Sequence[WrittenMap] | _UnfitError:
        if path not in self.read:
            try:
                self.read[path] = self._load(path)
            except _UnfitError as error:
                self.read[path] = error
        return self.read[path]

    def _load(self, path: str) -> Sequence[WrittenMap]:
        from levelsmith.generators.learning.lesson import SIDES

        options, game = self._definition.table, quote(self._definition.name)
        if options.is_layered or path.lower().endswith((".puzzlescript", ".pzs")):
            raise _UnfitError("is not a file of plain rows, and Learn reads only those", None)
        source = self._neighbours.follow(path, (options.suffix.lower(),))
        if isinstance(source, Absence):
            raise _UnfitError(
                source.value, "a path starts at this program's folder, and has / between its parts"
            )
        document = table.KINDS["grid"].format.load(source, self._neighbours, self._definition)
        hint = f"name levels that `levelsmith check` can read as {game}"
        if source.data or not isinstance(document, GameDocument):
            raise _UnfitError(f"is no level of the format {game}: it is not text", hint)
        for error in document.check(Context(lambda rule: rule.blocks, sampling=False)):
            if error.blocks:
                line = source.position(error.finding.span.start).line
                raise _UnfitError(
                    f"is no level of the format {game}: in line {line}, {error.finding.message}", hint
                )
        maps = list(document.maps())
        for width, height in [(each.width, len(each.rows)) for each in maps] or [(0, 0)]:
            if min(width, height) < SIDES[0]:
                hint = f"an example needs at least {SIDES[0]}x{SIDES[0]} cells"
                raise _UnfitError(f"has a level of {width}x{height}, which is too small to learn from", hint)
        return maps


def _is_floor(tile: Tile) -> bool:
    return not tile.traits and not tile.mechanism


def _stands_alone(block: Block, examples: "Sequence[Terrain]") -> bool:
    """Say whether under half of a tile's cells have another to their right or below."""
    cells = joined = 0
    for width, tiles in examples:
        for place in (place for place, tile in enumerate(tiles) if tile == block):
            cells += 1
            joined += block in tiles[place + 1 : place + 2] + tiles[place + width : place + width + 1]
    return 2 * joined < cells
