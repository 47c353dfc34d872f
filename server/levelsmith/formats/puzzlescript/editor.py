"""The editor of a game. It goes by the words that the reader took note of, so a broken line costs little."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property, partial
from itertools import islice

from levelsmith.errors import UsageError
from levelsmith.formats.puzzlescript.completion import completions, summary
from levelsmith.formats.puzzlescript.document import PuzzleDocument
from levelsmith.kit import tile_editor
from levelsmith.kit.editor import Completion, Editor, Hint, Hover, Kind, Name, Swatch, Symbol, Token
from levelsmith.kit.game.model import WrittenMap
from levelsmith.play.puzzlescript import keywords
from levelsmith.play.puzzlescript.model import GameObject, Mention, Sort
from levelsmith.play.puzzlescript.sprites import pixels_of, shade_in
from levelsmith.play.puzzlescript.syntax.lines import Section
from levelsmith.scene.grid_scene import written_scene
from levelsmith.scene.scene import Scene
from levelsmith.text.characters import quote
from levelsmith.text.edits import Edit
from levelsmith.text.phrases import count, listing
from levelsmith.text.source import Span, Word

_KINDS = {
    "definition": Kind.NAME,
    "name": Kind.NAME,
    "keyword": Kind.KEYWORD,
    "heading": Kind.HEADING,
    "color": Kind.PROPERTY,
    "number": Kind.NUMBER,
    "text": Kind.STRING,
}
_RESERVED = {
    *(*keywords.SECTIONS, *keywords.PREFIXES, *keywords.LOOPS, *keywords.QUALIFIERS, *keywords.COMMANDS),
    *(*keywords.CONDITIONS, *keywords.SOUNDS, "and", "or"),
}
_MOST_EXPANSIONS_SHOWN = 12
_STATES_FOR_HINTS = 20_000
"""The levels that no check has reached yet share these."""
_MOST_REWRITES_FOR_HINTS = 500
_MOST_CELLS_DRAWN = 40_000


class PuzzleEditor(Editor):
    def __init__(self, document: PuzzleDocument) -> None:
        self._document, self._game, self._outline = document, document.game, document.outline
        self._source = document.source
        self._has_searched = False

    @cached_property
    def _mentions(self) -> Sequence[Mention]:
        headings = (
            Mention(each.heading, "heading", keywords.SECTIONS[each.name])
            for each in self._outline.sections[1:]
        )
        messages = [line for line in self._outline.lines("levels") if line.message]
        return [
            *self._game.all_mentions(),
            *headings,
            *(Mention(line.code, "keyword", keywords.COMMANDS["message"]) for line in messages),
            *(Mention(line.message, "text") for line in messages if line.message and line.message.text),
        ]

    def _map_at(self, offset: int) -> WrittenMap | None:
        texts, index = self._document.texts, self._document.index_at(offset)
        written = self._document.read(index) if texts and texts[index].span.touches(offset) else None
        return written if isinstance(written, WrittenMap) else None

    def _section_at(self, offset: int) -> Section:
        return [each for each in self._outline.sections if each.heading.start <= offset][-1]

    # Hover

    def hover(self, offset: int) -> Hover | None:
        if written := self._map_at(offset):
            about_cell = lambda cell, _: ["Cell {},{}.".format(*cell)]  # noqa: E731
            return tile_editor.tile_hover(
                written.text, written.tiles, offset, about_cell, "The legend lacks it."
            )
        for word, role, help in (each for each in self._mentions if each.word.span.holds(offset)):
            if role in ("name", "definition") and word.text.lower() in self._game.meanings:
                return self._about_name(word)
            if help:
                return Hover(word.span, word.text, [help])
        return self._about_rule(offset)

    def _about_name(self, word: Word) -> Hover:
        game, meaning = self._game, self._game.meanings[word.text.lower()]
        if meaning.sort is not Sort.OBJECT or not meaning.objects:
            words = "All of these in one cell." if meaning.sort is Sort.AGGREGATE else "Any one of these."
            return Hover(word.span, f"{word.text} = {summary(game, meaning) or '?'}", [words])
        thing = game.objects[meaning.objects[0]]
        title = (
            thing.name.text
            if word.text.lower() == thing.name.text.lower()
            else f"{word.text} = {thing.name.text}"
        )
        colors = ", ".join(f"{number} {color}" for number, color in enumerate(thing.colors))
        return Hover(
            word.span, title, [self._about_layer(thing), f"Colors: {colors or 'none'}."], self._sprite(thing)
        )

    def _about_layer(self, thing: GameObject) -> str:
        if thing.layer is None:
            return "It is on no layer."
        others = [
            name for name in self._game.names_in(self._game.layers[thing.layer]) if name != thing.name.text
        ]
        company = f"with {listing(others, most=8)}" if others else "alone"
        return f"It is on layer {thing.layer + 1} of {len(self._game.layers)}, {company}."

    def _sprite(self, thing: GameObject) -> str:
        """Return the rows of a sprite, each beside its shape, in which a lighter color is a lighter shade."""

        def block(color: str | None) -> str:
            return "█▓▒░"[sum(bytes.fromhex(color[1:])) * 4 // 766] * 2 if color else "  "

        shapes = ["".join(map(block, row)) for row in pixels_of(self._game, thing)]
        return "\n".join(
            f"{shape}  {row}".rstrip() for shape, row in zip(shapes, [*thing.pixels, *[""] * 5], strict=False)
        )

    def _about_rule(self, offset: int) -> Hover | None:
        rule = next((each for each in self._game.written_rules if each.text.span.holds(offset)), None)
        if rule is None:
            return None
        names = [thing.name.text for thing in self._game.objects]
        shown = list(islice(rule.spell(names), _MOST_EXPANSIONS_SHOWN))
        which = f"These are the first {len(shown)}. " if len(shown) < len(rule.rewrites) else ""
        words = f"{which}They are tried in this order, until none changes anything."
        return Hover(
            rule.text.span,
            f"Expands to {count(len(rule.rewrites), 'rule')}",
            [words],
            "\n".join(shown) or None,
        )

    def completions(self, offset: int) -> Iterable[Completion]:
        if any(comment.start < offset < comment.end for comment in self._outline.comments):
            return ()
        if written := self._map_at(offset):
            return tile_editor.tile_completions(written.tiles.values(), self._source.span(offset, offset))
        return completions(self._outline, self._game, self._section_at(offset), offset)

    # Names

    def name_at(self, offset: int) -> Name | None:
        words = [each.word for each in self._mentions if each.role in ("name", "definition")]
        written = self._map_at(offset)
        cell = written.text.cell_near(offset) if written else None
        span = next((word.span for word in words if word.span.touches(offset)), None)
        span = written.text.span_of(cell) if written and cell else span
        name = self._source.read(span).lower() if span else ""
        if span is None or (definition := self._game.definitions.get(name)) is None:
            return None
        uses = [word.span for word in words if word.text.lower() == name and word != definition]
        cells = (each for level in self._document.maps() for each in level.text.spans_of(definition.text))
        shown = [*uses, *islice(cells, tile_editor.MOST_USES)] if len(name) == 1 else uses
        return Name(span, [definition.span], shown, partial(self._rename, definition, uses))

    def _rename(self, definition: Word, uses: Sequence[Span], new: str) -> list[Edit]:
        old = definition.text
        cells = [span for level in self._document.maps() for span in level.text.spans_of(old)]
        is_first_name = any(thing.name == definition for thing in self._game.objects)
        is_symbol = len(new) == 1 and new.isprintable() and new <= "\uffff" and new not in " ()=[]|"
        if old.lower() in ("player", "background") and new.lower() != old.lower():
            raise UsageError(f"the engine needs the name {old}; give the object a further name instead")
        if new.lower() in _RESERVED:
            raise UsageError(f"{quote(new)} is a keyword")
        if new.lower() != old.lower() and new.lower() in self._game.meanings:
            raise UsageError(f"the name {quote(new)} is taken")
        if cells and not is_symbol:
            raise UsageError("levels use this name, so it must stay one character")
        if not re.fullmatch(r"[^\W\d]\w*" if is_first_name else r"\w+", new) and (
            uses or is_first_name or not is_symbol
        ):
            raise UsageError("this name must be made of letters, digits and _, and start with no digit")
        return [Edit(span, new) for span in (definition.span, *uses, *cells)]

    # The outline

    def symbols(self) -> Iterator[Symbol]:
        for section in self._outline.sections[1:]:
            last = next(
                (line.message or line.code for line in reversed(section.lines) if line.code.text),
                section.heading,
            )
            span = section.heading.span.to(last.span)
            children = [
                each for each in self._children if span.start <= each.span.start <= each.span.end <= span.end
            ]
            yield Symbol(section.name.upper(), Kind.HEADING, span, section.heading.span, children=children)

    @cached_property
    def _children(self) -> Sequence[Symbol]:
        game, span = self._game, self._source.span
        symbols = [
            Symbol(each.name.text, Kind.NAME, span(each.name.start, each.end), each.name.span)
            for each in game.objects
        ]
        for name, word in game.definitions.items():
            if word.text and self._section_at(word.start).name == "legend":
                symbols.append(
                    Symbol(word.text, Kind.PROPERTY, word.span, word.span, summary(game, game.meanings[name]))
                )
        for number, text in enumerate(self._document.texts, start=1):
            symbols.append(Symbol(f"level {number}", Kind.HEADING, text.span, text.span.before))
        return symbols

    def folds(self) -> Iterable[Span]:
        return [*(each.span for each in (*self.symbols(), *self._children)), *self._outline.comments]

    def tokens(self) -> Iterator[Token]:
        found = [Token.of(each.word.span, _KINDS[each.role]) for each in self._mentions]
        found += (Token.of(comment, Kind.COMMENT) for comment in self._outline.comments)
        for written in self._document.maps():
            found += tile_editor.tile_tokens(written.text, written.tiles)
        end = 0
        for token in sorted(found):
            if token.start >= end:
                end = token.end
                yield token

    def swatches(self) -> Iterator[Swatch]:
        for word, role, _ in self._mentions:
            if role == "color" and (color := shade_in(self._game, word.text)):
                red, green, blue = bytes.fromhex(color[1:])
                yield Swatch(word.span, (red, green, blue), lambda rgb: "#" + bytes(rgb).hex())

    def hints(self) -> Iterator[Hint]:
        texts = self._document.texts
        is_quick = self._game.is_provable and len(self._game.rewrites) <= _MOST_REWRITES_FOR_HINTS
        states = _STATES_FOR_HINTS // len(texts) if texts and is_quick and not self._has_searched else 0
        self._has_searched = True
        for index, text in enumerate(texts):
            moves = self._document.fewest_moves(index, states)
            facts = f"level {index + 1}" if moves is None else f"level {index + 1}, {count(moves, 'move')}"
            yield Hint(self._source.line_at(text.span.start).end, facts)

    def close_up(self, offset: int) -> Scene | None:
        """Draws a level as written, but only while it cannot be played."""
        written = self._map_at(offset)
        if (
            written is None
            or written.is_readable
            or max(written.text.lengths) * len(written.rows) > _MOST_CELLS_DRAWN
        ):
            return None
        size = written.width, len(written.rows)
        return written_scene(written.name, written.text, written.tiles, size, facts=["as written"])
