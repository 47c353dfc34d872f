"""Writes the BlockCode program that makes levels like some examples."""

import os
from collections.abc import Iterator, Sequence
from pathlib import Path
from statistics import median_low

from levelsmith.errors import UsageError
from levelsmith.generators.blockcode.dialect import Block, Dialect, quoted
from levelsmith.generators.blockcode.program import MOST_TIMES, NumberRange
from levelsmith.generators.learning.lesson import Lesson
from levelsmith.generators.learning.patterns import Terrain
from levelsmith.kit.blockcode.document import BlockCodeDocument
from levelsmith.kit.own import grid_names
from levelsmith.project.workspace import LoadedFile, Workspace
from levelsmith.tasks.levels import require_readable
from levelsmith.text.phrases import listing
from levelsmith.tilemap.tile import Trait

_LONGEST_LINE = 100
_TRIED_SEEDS = range(5)
_GROUND = Trait.SOLID | Trait.PLATFORM


def program_like(
    examples: Sequence[LoadedFile], target: Path, size: tuple[int, int] | None, config: Path | None
) -> LoadedFile:
    """Returns the program as it would be at a path. Without a size, it takes the examples' middle one."""
    heading = ["// Terrain like that of the examples, and then their rare tiles.", _format_line(examples)]
    for example in examples:
        require_readable(example)
    learn = _learn_command([quoted(_path_from(target, example.name)) for example in examples])
    document = _loaded([*heading, "Size 3 By 3 Of ?1", learn], target, config).document
    if not isinstance(document, BlockCodeDocument) or not (
        lesson := next(document.program.commands()).lesson
    ):
        raise TypeError("a readable Learn has a lesson")
    dialect = document.program.dialect
    width, height = size or (
        median_low(each.width for each in lesson.examples),
        median_low(each.height for each in lesson.examples),
    )
    base = f"Size {width} By {height} Of {dialect.name(lesson.floor)}"
    placings = (f"{command} EndOfLine" for command in _placings(lesson, dialect, width * height))
    return _loaded([*heading, base, learn, *placings], target, config)


def first_problems(program: LoadedFile) -> list[str]:
    """Returns what is wrong with a program's first few levels, with a line for each rule."""
    found: dict[str, str] = {}
    for seed in _TRIED_SEEDS:
        for problem in program.document.generate(seed).problems:
            found.setdefault(problem.rule, f"in seed {seed}, {problem.message} [{problem.rule}]")
    return list(found.values())


def _format_line(examples: Sequence[LoadedFile]) -> str:
    for example in examples:
        if example.entry.definition is None or not grid_names([example.entry.definition]):
            raise UsageError(
                f"{example.name} is of the format {example.entry.name}, and learn needs levels of a grid "
                "format in levelsmith.toml; `levelsmith init` writes one"
            )
    firsts = {example.entry.name: example.name for example in reversed(examples)}
    if len(firsts) > 1:
        which = listing([f"{file} is {name}" for name, file in sorted(firsts.items())])
        raise UsageError(f"the examples must be of one format, but {which}")
    return f"Format {quoted(examples[0].entry.name)}"


def _path_from(target: Path, name: str) -> str:
    try:
        return Path(os.path.relpath(name, target.parent)).as_posix()
    except ValueError:  # On Windows, no relative path leads to another drive.
        return Path(name).absolute().as_posix()


def _learn_command(paths: Sequence[str]) -> str:
    line = " ".join(["Learn", *paths, "EndOfLine"])
    return line if len(line) <= _LONGEST_LINE else "\n  ".join(["Learn", *paths]) + " EndOfLine"


def _loaded(lines: Sequence[str], target: Path, config: Path | None) -> LoadedFile:
    text = "".join(f"{line}\n" for line in lines)
    file = Workspace(format="blockcode", config=config).from_bytes(text.encode(errors="replace"), target)
    for error in file.document.blockers():
        hint = f"; {error.finding.help}" if error.finding.help else ""
        raise UsageError(f"{error.finding.message}{hint}")
    return file


def _placings(lesson: Lesson, dialect: Dialect, cells: int) -> Iterator[str]:
    """Tiles of which each example has equally many, such as boxes and targets, are placed together."""
    groups: dict[tuple[bool, tuple[int, ...]], list[Block]] = {}
    for block in sorted(lesson.rare):
        counts = tuple(_count(block, example, dialect) for example in lesson.examples)
        groups.setdefault((_stands_on_ground(block, lesson, dialect), counts), []).append(block)
    floor, mark = dialect.name(lesson.floor), dialect.name(dialect.selectors[0])
    for on_ground in (True, False):
        commands = [
            f"ReplacePoint {mark if on_ground else floor} {' '.join(map(dialect.name, blocks))}"
            + _times(counts, lesson, cells)
            for (grounded, counts), blocks in sorted(groups.items(), key=lambda each: max(each[0][1]))
            if grounded is on_ground
        ]
        if on_ground and commands:
            commands = [f"OnGround {floor} {mark}", *commands, f"Fill {mark} {floor}"]
        yield from commands


def _count(block: Block, example: Terrain, dialect: Dialect) -> int:
    """An exit of several cells, such as a flagpole, counts once: by the cell at its top left."""
    if Trait.EXIT not in dialect.tiles[block].traits:
        return example.cells.count(block)
    squares = (square for row in example.windows(2) for square in row)
    return sum(here == block not in (above, left) for _, above, left, here in squares)


def _stands_on_ground(block: Block, lesson: Lesson, dialect: Dialect) -> bool:
    """Says whether most of a tile's cells do, in a game with gravity."""
    under = [
        bool(dialect.tiles[below].traits & _GROUND)
        for width, cells in lesson.examples
        for tile, below in zip(cells, cells[width:], strict=False)
        if tile == block != below
    ]
    return lesson.has_gravity and 2 * sum(under) > len(under)


def _times(counts: Sequence[int], lesson: Lesson, cells: int) -> str:
    """A number that varies, and goes over one, grows with the map."""
    low, high = min(counts), max(counts)
    if low < high > 1:
        scale = cells / median_low(len(example.cells) for example in lesson.examples)
        low, high = max(round(low * scale), min(low, 1)), max(round(high * scale), 1)
    if (low, high) == (0, 1):
        return f" Percent {max(100 * sum(map(bool, counts)) // len(counts), 1)}"
    return "" if high == 1 else f" Times {NumberRange(min(low, MOST_TIMES), min(high, MOST_TIMES))}"
