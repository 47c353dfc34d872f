"""Reads a game, section by section."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import lru_cache

from levelsmith.lint.shared import INVALID_VALUE, SYNTAX_ERROR, TOO_LARGE
from levelsmith.play.puzzlescript import keywords
from levelsmith.play.puzzlescript.catalogue import IGNORED_TEXT, INVALID_OBJECT
from levelsmith.play.puzzlescript.colors import PALETTES, palette_named
from levelsmith.play.puzzlescript.model import Condition, Game, Meaning, Sort
from levelsmith.play.puzzlescript.syntax.groups import read_rules
from levelsmith.play.puzzlescript.syntax.lines import Line, Outline
from levelsmith.play.puzzlescript.syntax.objects import read_objects
from levelsmith.play.puzzlescript.syntax.reader import GRAMMAR, Reader
from levelsmith.text.characters import quote
from levelsmith.text.source import Source, Word

MOST_OBJECTS = 1_000
MOST_CHARACTERS = 500_000
"""The limit for the text above the levels."""
_MOST_MEMBERS = 10_000


@dataclass(frozen=True)
class _Preamble:
    source: Source
    """The text up to the first level, which alone decides the game."""
    outline: Outline = field(compare=False)


def game_of(outline: Outline) -> Game:
    """Return the game of a text. It is the same object while only levels are edited."""
    levels, source = outline.heading("levels"), outline.source
    return _read(_Preamble(Source(source.id, source.text[: levels.end] if levels else source.text), outline))


@lru_cache(maxsize=4)
def _read(preamble: _Preamble) -> Game:
    source, outline = preamble.source, preamble.outline
    game = Game(source)
    reader = Reader(game)
    if len(source.text) > MOST_CHARACTERS:
        message = f"the text above the levels has more than the limit of {MOST_CHARACTERS:,} characters"
        reader.report(TOO_LARGE, source.span(0, 0), message)
        return game
    if not outline.heading("objects"):
        if not outline.violations:
            reader.report(SYNTAX_ERROR, source.span(0, 0), "the game has no section OBJECTS")
        return game

    def written(section: str) -> list[Line]:
        return [line for line in outline.lines(section) if line.code.text]

    for line in written(""):
        _read_setting(reader, line.head)
    read_objects(reader, outline.lines("objects"))
    if len(game.objects) > MOST_OBJECTS:
        message = f"the game has more than the limit of {MOST_OBJECTS:,} objects"
        reader.report(TOO_LARGE, game.objects[MOST_OBJECTS].name.span, message)
        return game
    aggregates = [entry for line in written("legend") for entry in _read_entry(reader, line.code)]
    for line in written("sounds"):
        _read_sound(reader, line.code)
    _read_layers(reader, written("collisionlayers"))
    if not reader.is_damaged and not any(each.blocks for each in outline.violations):
        _check_cast(reader, outline, aggregates)
    read_rules(reader, written("rules"))
    for line in written("winconditions"):
        _read_condition(reader, line)
    return game


def _read_setting(reader: Reader, code: Word) -> None:
    words = [word for _, word in reader.words("setting", code)]
    if not words:
        return
    key, value = words[0], code.part(len(words[0].text)).stripped(None)
    name = reader.keyword(key, keywords.SETTINGS | keywords.SWITCHES)
    is_color = name.endswith("_color") and re.fullmatch(GRAMMAR.pattern("COLOR"), value.text)
    reader.mention(value, "color" if is_color else "text")
    if name in keywords.SWITCHES:
        if value.text:
            reader.report(IGNORED_TEXT, value.span, f"{name} takes no value, and is on whatever follows it")
    elif name not in keywords.SETTINGS:
        known = (*keywords.SETTINGS, *keywords.SWITCHES)
        reader.refuse(SYNTAX_ERROR, key, f"the prelude has no setting {quote(key.text)}", known)
    elif not value.text:
        reader.report(INVALID_VALUE, key.span, f"{name} needs a value")
    elif name == "color_palette" and not palette_named(value.text.lower()):
        reader.refuse(INVALID_VALUE, value, f"no palette is named {quote(value.text)}", PALETTES)
    elif name.endswith("_color") and not is_color:
        reader.report(INVALID_VALUE, value.span, f"{name} must be a color, such as black or #102030")
    reader.game.settings[name] = value.text


def _read_entry(reader: Reader, code: Word) -> list[tuple[Word, Meaning]]:
    """Define a name of the legend, and return it if it is a new aggregate."""
    words = [word for _, word in reader.words("entry", code)]
    if not words:
        key = code.part(0, len(re.split(r"[=\s]", code.text)[0]))
        if key.text.lower() not in reader.game.meanings:
            reader.define(key, Meaning())
        return []
    key, names, joiners = words[0], words[1::2], words[2::2]
    meanings = [reader.look_up(name) for name in names]
    joins = [reader.keyword(joiner, {}) for joiner in joiners]
    if not joins:
        reader.define(key, meanings[0])
        return []
    sort, other = (Sort.AGGREGATE, Sort.PROPERTY) if joins[0] == "and" else (Sort.PROPERTY, Sort.AGGREGATE)
    mixed = [word for word, join in zip(joiners, joins, strict=True) if join != joins[0]]
    mixed += [word for word, meaning in zip(names, meanings, strict=True) if meaning.sort is other]
    objects = tuple(number for meaning in meanings for number in meaning.objects)
    if mixed:
        message = (
            f'{quote(mixed[0].text)} mixes "and" with "or", and a name may be made with only one of them'
        )
        reader.report(INVALID_OBJECT, mixed[0].span, message)
    elif len(objects) > _MOST_MEMBERS:
        reader.report(
            TOO_LARGE, key.span, f"this name lists more than the limit of {_MOST_MEMBERS:,} objects"
        )
    is_sound = not mixed and len(objects) <= _MOST_MEMBERS and all(each.objects for each in meanings)
    reader.is_damaged |= not is_sound
    meaning = Meaning(sort, objects) if is_sound else Meaning()
    reader.define(key, meaning)
    return [(key, meaning)] if meaning.sort is Sort.AGGREGATE else []


def _read_sound(reader: Reader, code: Word) -> None:
    if not re.match(r"\w", code.text):
        reader.report(IGNORED_TEXT, code.span, "this line names no event and no object")
        return
    words = reader.words("sound", code)
    for terminal, word in words:
        if terminal == "SEED":
            reader.mention(word, "number")
        elif terminal != "NAME":
            reader.keyword(word, keywords.SOUNDS)
        elif reader.look_up(word, keywords.SOUNDS).sort is Sort.AGGREGATE and len(words) > 1:
            reader.report(
                INVALID_OBJECT, word.span, f'{word.text} is made with "and", so it cannot have a sound'
            )
    if len(words) == 1:
        reader.report(IGNORED_TEXT, code.span, "this line gives no sound")


def _read_layers(reader: Reader, lines: Sequence[Line]) -> None:
    """An object that is listed twice lies on the later layer."""
    game = reader.game
    for layer, line in enumerate(lines):
        names = [word for _, word in reader.words("layer", line.code)]
        for name in names:
            meaning = reader.look_up(name)
            if meaning.sort is Sort.AGGREGATE:
                reader.is_damaged = True
                reader.report(
                    INVALID_OBJECT, name.span, f'{name.text} is made with "and", so it fits no one layer'
                )
                continue
            if name.text.lower() == "background" and len(names) > 1:
                reader.report(INVALID_OBJECT, name.span, "the background needs a layer of its own")
            for number in meaning.objects:
                game.objects[number].layer = layer
    game.layers = [0] * len(lines)
    for number, thing in enumerate(game.objects):
        if thing.layer is not None:
            game.layers[thing.layer] |= 1 << number


def _check_cast(reader: Reader, outline: Outline, aggregates: Sequence[tuple[Word, Meaning]]) -> None:
    """Report what is wrong with the objects as a whole."""
    game, heading = reader.game, outline.sections[1].heading
    for name in ("Player", "Background"):
        if name.lower() not in game.meanings:
            advice = "give an object that name, or define it in the legend"
            reader.report(INVALID_OBJECT, heading.span, f"the game has no {name}", advice)
    homeless = [thing.name for thing in game.objects if thing.layer is None]
    if not game.layers:
        place = outline.heading("collisionlayers") or heading
        reader.report(INVALID_OBJECT, place.span, "the game has no layers", "list them under COLLISIONLAYERS")
    for word in homeless if game.layers else ():
        reader.report(
            INVALID_OBJECT, word.span, f"{word.text} is on no layer", "add it under COLLISIONLAYERS"
        )
    if homeless:
        return
    for word, meaning in aggregates:
        if len({game.layer_of[each] for each in meaning.objects}) < len(meaning.objects):
            message = f"{quote(word.text)} puts two objects of one layer in the same cell"
            reader.report(INVALID_OBJECT, word.span, message)
    background = game.meanings.get("background", Meaning())
    if background.sort is Sort.AGGREGATE or len({game.layer_of[each] for each in background.objects}) > 1:
        message = 'the background must be one object, or objects of one layer that are joined with "or"'
        reader.report(INVALID_OBJECT, game.definitions["background"].span, message)


def _read_condition(reader: Reader, line: Line) -> None:
    if line.follows_comment:
        reader.report(SYNTAX_ERROR, line.code.span, "a win condition cannot follow a comment on its line")
    words = reader.words("condition", line.head)
    meanings = [reader.look_up(word) for terminal, word in words if terminal == "NAME"]
    said = [reader.keyword(word, keywords.CONDITIONS) for terminal, word in words if terminal != "NAME"]
    if words:
        ground = meanings[1] if len(meanings) > 1 else None
        reader.game.conditions.append(Condition(said[0].replace("any", "some"), meanings[0], ground))
