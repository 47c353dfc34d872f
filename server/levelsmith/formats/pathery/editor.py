"""BlockCode's editor, extended to map codes."""

from collections.abc import Iterable, Iterator

from levelsmith.errors import ConversionError
from levelsmith.formats.pathery import converter, tiles
from levelsmith.formats.pathery.dialect import CODES, PATHERY_DIALECT
from levelsmith.generators.blockcode.keywords import Keyword
from levelsmith.kit.blockcode.editor import BlockCodeEditor
from levelsmith.kit.blockcode.editor.hover import size_of
from levelsmith.kit.blockcode.editor.roles import kind_of_block
from levelsmith.kit.editor import Completion, Hover, Kind
from levelsmith.lint.finding import Fix
from levelsmith.text.characters import printable
from levelsmith.text.edits import Edit


class PatheryEditor(BlockCodeEditor):
    def hover(self, offset: int) -> Hover | None:
        header, base = self.script.program.header, self.script.program.base
        word = next((word for word in self.script.settings if word.span.holds(offset)), None)
        if word and word.text == ":":
            walls = tiles.allowance(header.walls)
            title = f"Map code: {printable(header.name)}" if header.name else "Map code"
            return Hover(word.span, title, [*size_of(base), f"The header allows {walls}."])
        if word and word.text == CODES[Keyword.TO]:
            return Hover(word.span, f"Divider ({word.text})", ["Outside a WallCount this tile does nothing."])
        return super().hover(offset)

    def completions(self, offset: int) -> Iterable[Completion]:
        return self._codes(offset) if self.script.is_code else super().completions(offset)

    def rewrites(self, offset: int) -> Iterator[Fix]:
        script, source, base = self.script, self.script.source, self.script.program.base
        if base is None or not base.whole or not script.is_readable:
            return
        try:
            text = converter.convert(script, to_code=not script.is_code).text
        except ConversionError:
            return
        title = "Convert to words" if script.is_code else "Convert to a map code"
        edit = Edit(source.span(0, len(source.text)), text.replace("\n", source.newline))
        yield Fix(f"{title} (drops the comments)" if script.comments else title, (edit,))

    def _codes(self, offset: int) -> Iterator[Completion]:
        source, dialect = self.script.source, PATHERY_DIALECT
        word = source.word_around(offset, "[A-Za-z0-9]")
        if source.text[max(word.start - 1, 0) : word.start] == "," and ":" in source.text[: word.start]:
            for block in tiles.BLOCKS[1:]:
                code = tiles.TILES[block].spelling
                yield Completion(word, code, kind_of_block(dialect, block), dialect.noun(block))
            yield from (Completion(word, code, Kind.KEYWORD, str(keyword)) for keyword, code in CODES.items())
