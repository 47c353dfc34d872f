"""The map defines a block's name, and the commands use it. Only selectors can be renamed."""

from functools import partial
from itertools import chain

from levelsmith.errors import UsageError
from levelsmith.generators.blockcode.dialect import Block
from levelsmith.generators.blockcode.model import Script
from levelsmith.kit.blockcode.editor.roles import command_words, map_cells
from levelsmith.kit.editor import Name
from levelsmith.text.characters import quote
from levelsmith.text.edits import Edit
from levelsmith.text.phrases import listing
from levelsmith.text.source import Span


def name_at(script: Script, offset: int) -> Name | None:
    dialect = script.program.dialect
    has_key = dialect.tiles[dialect.open].key is not None
    cells = [(span, block) for span, block in map_cells(script.program) if has_key or block != dialect.open]
    words = [(span, role) for span, role in command_words(script.program) if isinstance(role, int)]
    touched = [pair for pair in chain(cells, words) if pair[0].start <= offset <= pair[0].end]
    if not touched:
        return None
    here, block = touched[-1]
    in_map, uses = ([span for span, other in pairs if other == block] for pairs in (cells, words))
    if key := dialect.tiles[block].key:
        return Name(here, [], in_map + uses, config_key=("tiles", key))
    taken = {other for _, other in chain(cells, words)} - {block}
    return Name(
        here,
        in_map,
        uses,
        partial(_rename, script, in_map, uses, taken) if block in dialect.selectors else None,
    )


def _rename(script: Script, cells: list[Span], words: list[Span], taken: set[Block], name: str) -> list[Edit]:
    dialect = script.program.dialect
    selector = dialect.block(name.strip())
    if selector is None or selector not in dialect.selectors:
        selectors = listing(sorted(map(dialect.name, dialect.selectors)))
        raise UsageError(f"{quote(name)} is no selector: those are {selectors}")
    if selector in taken:
        raise UsageError(f"selector {dialect.name(selector)} is in use already")

    def edit(span: Span, plainly: str) -> Edit:
        is_code = script.source.read(span)[0].isalpha()
        return Edit(span, dialect.tiles[selector].spelling if is_code else plainly)

    in_map = [edit(span, dialect.spelling(selector)) for span in cells]
    return in_map + [edit(span, dialect.name(selector)) for span in words]
