"""The checks for what is repeated, left over or missing in a file that can still be read."""

from collections.abc import Iterator
from itertools import accumulate, pairwise

from levelsmith.formats.spelunky2.model import Spelunky2File, is_base_camp
from levelsmith.formats.spelunky2.rules.examples import CHUNK, CODES, chunk_file
from levelsmith.formats.spelunky2.vocabulary import FLAGS, SETTINGS
from levelsmith.lint.check import check
from levelsmith.lint.finding import Finding, Fix, Related, misspelt, repeats
from levelsmith.lint.rule import Rule, Severity
from levelsmith.text.characters import quote
from levelsmith.text.edits import Edit
from levelsmith.text.phrases import listing
from levelsmith.text.suggestions import Speller

UNKNOWN_SETTING = Rule("unknown-setting", "The game has no such setting", Severity.WARNING)
DANGLING_FLAG = Rule("dangling-flag", "A flag has no rows below it", Severity.WARNING)
DUPLICATE_SECTION = Rule("duplicate-section", "A section has two headers", Severity.WARNING)
EMPTY_SECTION = Rule("empty-section", "A section has no rooms", Severity.INFO)
SPLIT_ROOM = Rule("split-room", "A stray line cuts a room in parts", Severity.WARNING)
DUPLICATE_TILE_CODE = Rule("duplicate-tile-code", "A file declares one character twice", Severity.WARNING)
MISSING_PARENT_FILE = Rule(
    "missing-parent-file", "A file that this one takes tile codes from is absent", Severity.INFO
)


@check(
    UNKNOWN_SETTING,
    wrong=chunk_file(above=f"\\-mount_chanse 500\n{CODES}"),
    right=chunk_file(above=f"\\-mount_chance 500\n{CODES}"),
)
def unknown_setting(file: Spelunky2File) -> Iterator[Finding]:
    """A setting that the game does not know has no effect. The names of tiles and chances are not checked,
    because mods invent their own.
    """
    speller = Speller()
    for name, span in (line.words[0] for line in file.outline.settings if line.name not in SETTINGS):
        yield misspelt(span, f"no setting is named {quote(name)}", speller.nearest(name, (*SETTINGS,)))


@check(DANGLING_FLAG, wrong=chunk_file(f"{CHUNK}\n\\!flip"), right=chunk_file(f"\\!flip\n{CHUNK}"))
def dangling_flag(file: Spelunky2File) -> Iterator[Finding]:
    """A flag applies to the room directly below it. With a blank line between them, it applies to nothing."""
    advice = "put it directly above its room's first row, with no blank line between"
    for line in (line for each in file.outline.sections for line in each.dangling if line.name in FLAGS):
        yield Finding(line.span, f"the {line.name} flag has no rows below it", help=advice)


@check(
    DUPLICATE_SECTION,
    wrong=chunk_file(f"{CHUNK}\n\n\\.chunk_ground\n{CHUNK}"),
    right=chunk_file(f"{CHUNK}\n\n{CHUNK}"),
)
def duplicate_section(file: Spelunky2File) -> Iterator[Finding]:
    """A repeated header is usually a copy whose name was not changed. The preview uses the rooms of both."""
    headers = (section.header for section in file.outline.sections if section.header.name)
    for first, header in repeats(headers, lambda header: header.name):
        yield Finding(
            header.span,
            f"the section {quote(header.name)} has a header already",
            help="rename this one, or move its rooms under the first",
            related=(Related(first.span, "the first header"),),
        )


@check(EMPTY_SECTION, wrong=chunk_file(f"{CHUNK}\n\n\\.chunk_air"), right=chunk_file())
def empty_section(file: Spelunky2File) -> Iterator[Finding]:
    """A header with no rooms under it adds nothing. The base camp's files are not reported, because they fill
    each other's sections.
    """
    if is_base_camp(file.source.id):
        return
    for section in file.outline.sections:
        if section.header.name and not section.rooms and not section.dangling:
            yield Finding(section.span, f"the section {quote(section.name)} has no rooms")


@check(SPLIT_ROOM, wrong=chunk_file("00000\n\n01110\n11111"), right=chunk_file(CHUNK))
def split_room(file: Spelunky2File) -> Iterator[Finding]:
    """A blank line or a comment ends a room. Here, several blocks of rows have the right width and together
    the right height, so they are most likely one room with a stray line in it. The preview joins them.
    """
    source = file.source
    for room in (room for room in file.rooms if room.heights):
        joints = [room.rows[at - 1 : at + 1] for at in accumulate(room.heights[:-1])]
        cuts = [source.span((above.comment or above).end, below.start) for above, below in joints]
        is_blank = all(source.read(cut).isspace() for cut in cuts)
        yield Finding(
            room.rows_span,
            f"this room is cut into parts of {listing(list(map(str, room.heights)))} rows",
            help="remove the blank line" if is_blank else "move the line between them above the room",
            related=tuple(Related(below.span, "it goes on here") for _, below in joints),
            fix=Fix("Join the parts", tuple(Edit(cut, source.newline) for cut in cuts)) if is_blank else None,
        )


@check(DUPLICATE_TILE_CODE, wrong=chunk_file(above=f"{CODES}\n\\?icefloor 1"), right=chunk_file())
def duplicate_tile_code(file: Spelunky2File) -> Iterator[Finding]:
    """A file declares the same character twice. The later declaration wins, so the earlier does nothing. It
    is fine to declare a character that a parent file has too, or to give one tile two characters.
    """
    for character, bindings in file.bindings.items():
        named = ((code.name, span) for code, span, _ in bindings if code.name and span)
        own = [(name, span) for name, span in named if span.source == file.source.id]
        for (name, earlier), (_, span) in pairwise(own):
            yield Finding(
                span,
                f"{quote(character)} is declared already, as {quote(name)}",
                note="the later declaration wins",
                help="remove one, or give it another character",
                related=(Related(file.line_at(earlier.start).span, "the earlier declaration"),),
            )


@check(MISSING_PARENT_FILE, wrong=f"\\.chunk_ground\n{CHUNK}", right=chunk_file())
def missing_parent_file(file: Spelunky2File) -> Iterator[Finding]:
    """This file uses tile codes from another of the game's files, such as `generic.lvl`, which was not found.
    That is normal, because a mod ships only what it changes. But those codes cannot be checked, and
    `unknown-tile` is then only a warning.

    To have them checked, set `game-files` under `[spelunky2]` to the folder of the game's extracted files.
    """
    assumed = {each for each, bindings in file.bindings.items() if bindings[-1].is_assumed}
    doubtful = (assumed & file.characters, file.characters - file.codes.keys()) if file.missing else ()
    if span := next((span for each in doubtful for span in file.runs_of(each)), None):
        game, character = file.options.game_files, file.source.text[span.start]
        where = f"neither beside this file nor in {quote(game)}" if game else "not beside this file"
        yield Finding(
            span,
            f"{listing(file.missing)} {'are' if file.missing[1:] else 'is'} {where}, "
            f"so codes such as {quote(character)} cannot be checked",
            help="set game-files under [spelunky2] in levelsmith.toml to the game's extracted files",
        )
