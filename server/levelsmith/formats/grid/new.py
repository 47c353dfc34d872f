"""Starts a level of the user's own grid, and writes it as the game's other files are written."""

from collections import Counter
from collections.abc import Iterator

from levelsmith.errors import UsageError
from levelsmith.formats.grid.syntax import read_levels
from levelsmith.kit.game.model import WrittenMap
from levelsmith.kit.game.notation import Cells
from levelsmith.kit.game.options import GameOptions
from levelsmith.kit.game.rows import write_rows
from levelsmith.kit.game.sketch import Rows, Size, sketches
from levelsmith.kit.new import Draft, NewFile
from levelsmith.kit.own import Definition
from levelsmith.kit.puzzlescript import sketch as puzzles
from levelsmith.kit.puzzlescript.loader import with_rules
from levelsmith.kit.puzzlescript.options import PuzzleOptions
from levelsmith.sheets.cutter import DECLARATION
from levelsmith.text.edits import apply_edits
from levelsmith.text.source import Source, Span

_EDITORS = {Cells.TILED: "Tiled", Cells.LDTK: "LDtk", Cells.GODOT: "Godot"}


def drafts(new: NewFile) -> Iterator[str | Draft]:
    definition: Definition[GameOptions] = new.options
    options = definition.table
    if editor := _EDITORS.get(options.cells):
        raise UsageError(f"the levels of {definition.name} are made in {editor}; make a new one there")
    if options.is_layered:
        holds = "JSON that only your game knows" if options.cells is Cells.JSON else "a file for each layer"
        raise UsageError(f"a level of {definition.name} is {holds}; copy one of your levels instead")
    if options.rules is not None:
        definition = with_rules(definition, new.neighbours)
    example, title = _first_level(new.example, definition)
    if example and _has_frame(example):
        remark = f"the text round its rows is a copy from {example.text.source.id}, so read that over"
        # A header may state the size, so that stays as it is.
        for rows in _levels(new, definition.table, example, (example.width, len(example.rows))):
            yield Draft(_in_frame_of(example, rows), remark)
    heading = _heading(new, options, example, title)
    for rows in _levels(new, definition.table, example, options.size):
        yield heading + _written(options, rows, example)


def _first_level(
    source: Source | None, definition: Definition[GameOptions]
) -> tuple[WrittenMap | None, Span | None]:
    """Returns the first level of a file and its title, if that level can be read."""
    for level in read_levels(source, definition)[0][:1] if source else ():
        written = level.read("")
        if isinstance(written, WrittenMap) and written.is_readable:
            return written, level.title
    return None, None


def _levels(
    new: NewFile, options: GameOptions, example: WrittenMap | None, size: Size | None
) -> Iterator[Rows]:
    uses = example.uses if example else Counter[str]()
    if isinstance(options, PuzzleOptions):
        ground = Counter(example.rows[-1]).most_common(1)[0][0] if example else None
        yield from puzzles.sketches(options, uses, size, ground)
        return
    world = options.world
    # A world has one start and one end, unless it names its first map or plays them in order.
    if world and example and not (world.order or world.start):
        yield from sketches(options, uses, size, ends=False)
    yield from sketches(options, uses, size)


def _has_frame(example: WrittenMap) -> bool:
    """Says whether the rows of a file stand in other text that the game needs too."""
    options, source = example.options, example.text.source
    first, last = example.text.row_span(0), example.text.row_span(len(example.rows) - 1)
    around = source.text[: source.line_at(first.start).start] + source.text[source.line_at(last.end).end :]
    is_marked = options.after or options.skip or options.prefix
    return bool(options.rows or (is_marked and not options.many and around.strip()))


def _in_frame_of(example: WrittenMap, rows: Rows) -> str:
    """Returns the text of a level with other cells. Of a program, it takes only the list of rows."""
    text, source = example.text, example.text.source
    cells = {(x, y): tile for y, row in enumerate(rows) for x, tile in enumerate(row)}
    edits = text.set_cells(cells, example.options.pad or "")
    if not example.options.rows:
        return apply_edits(source.text, edits)
    first, last = source.position(text.starts[0]).line, source.position(text.starts[-1]).line
    if first > 1 and source.line(first - 1).rstrip().endswith(("[", "{", "(")):
        first -= 1
    if last < source.line_count and source.line(last + 1).lstrip().startswith(("]", "}", ")")):
        last += 1
    end = source.line_start(last) + len(source.line(last))
    return apply_edits(source.text[:end], edits)[source.line_start(first) :] + "\n"


def _heading(new: NewFile, options: GameOptions, example: WrittenMap | None, title: Span | None) -> str:
    lines = [options.after] if options.after else []
    if example and (declared := DECLARATION.match(example.text.source.text)) and options.cells is Cells.CSV:
        lines.append(declared[0].strip("\r\n"))
    if example and title:
        mark, _, _ = example.text.source.excerpt(title)
        lines += [mark + new.title] if mark.lstrip().startswith(options.skip) else []
    return "".join(f"{line}\n" for line in lines)


def _written(options: GameOptions, rows: Rows, example: WrittenMap | None) -> str:
    if options.cells is not Cells.CSV or options.rows or example is None:
        return write_rows(options, rows)
    text = example.text
    separator = text.separator
    line = text.source.line_at(text.starts[0]).text.rstrip(" ")
    is_closed = line.endswith(separator.rstrip(" ")) and text.rows[0][-1] != ""
    ending = separator.rstrip(" ") if is_closed else ""
    whole = [[separator.join(row) + ending] for row in rows]
    return write_rows(options, whole)
