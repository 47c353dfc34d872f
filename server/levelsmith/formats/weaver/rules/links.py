"""Checks what the tabs of a world say of each other."""

from collections.abc import Callable, Collection, Iterator
from itertools import islice

from levelsmith.formats.weaver.names import TabRole, character_id, level_id, renumbered
from levelsmith.formats.weaver.rules.subject import WeaverSubject
from levelsmith.formats.weaver.tables import CharacterTable
from levelsmith.formats.weaver.tabs import Tab
from levelsmith.formats.weaver.tiles import CellType
from levelsmith.lint.check import check
from levelsmith.lint.finding import Finding, Fix, Related
from levelsmith.lint.rule import Rule, Severity
from levelsmith.lint.shared import DEAD_END_MAP, DUPLICATE_ID
from levelsmith.sheets.delimited import TextSheet
from levelsmith.text.characters import quote
from levelsmith.text.edits import Edit
from levelsmith.text.phrases import listing

UNKNOWN_LEVEL = Rule("unknown-level", "An exit leads to a level that the world lacks", Severity.ERROR)
UNKNOWN_NPC = Rule("unknown-npc", "A cell names a character that the world lacks", Severity.ERROR)
UNREACHABLE_LEVEL = Rule(
    "unreachable-level", "No exits lead from the first level to this one", Severity.WARNING
)
UNUSED_NPC = Rule("unused-npc", "A character stands in no level", Severity.WARNING)
_MOST_LISTED = 8
_NPCS = {"npcs.weaver.csv": "id,name,text\n1,Ada,Mind the holes."}


@check(
    UNKNOWN_LEVEL,
    wrong="s,lvl20",
    right="s,lvl02",
    file_name="lvl01.weaver.csv",
    beside={"lvl02.weaver.csv": "s,1"},
)
def unknown_level(subject: WeaverSubject) -> Iterator[Finding]:
    """A `lvl` cell leads to a level that is not among the workbook's tabs, or the files beside this one."""
    known = subject.world.numbered
    note = _choices("levels", known, level_id)
    for tab in subject.whole(TabRole.LEVEL):
        for cell, word in tab.model.each(CellType.EXIT):
            if word.number not in known:
                message = f"the world has no level {word.number}"
                help = f"add {subject.home_for(word.spelling)}"
                yield Finding(tab.model.span(cell), message, note=note, help=help)


@check(UNKNOWN_NPC, wrong="s,npc02", right="s,npc01", beside=_NPCS)
def unknown_npc(subject: WeaverSubject) -> Iterator[Finding]:
    """An `npc` cell names a character that has no row in the NPC tab. If that tab cannot be read, or has no
    `id` column, you get one finding about that instead.
    """
    tabs = subject.world.with_role[TabRole.CHARACTERS]
    if broken := next((tab for tab in tabs if not (tab.is_whole and tab.character_table.has_ids)), None):
        if broken not in subject.tabs:
            yield from _unreadable_characters(subject, broken)
        return
    tables = [tab.character_table for tab in tabs]
    known = subject.world.characters
    note = _choices("characters", known, character_id)
    if tables:
        help = f"add a row for it to {tables[0].sheet.name}"
    else:
        help = f"add {subject.home_for('npcs')}, with the columns id, name and text"
    for tab in subject.whole(TabRole.LEVEL):
        for cell, word in tab.model.each(CellType.CHARACTER):
            if word.number not in known:
                fix = _new_row(tables[0], word.number) if tables else None
                message = f"the world has no character {word.number}"
                yield Finding(tab.model.span(cell), message, note=note, help=help, fix=fix)


def _unreadable_characters(subject: WeaverSubject, table: Tab) -> Iterator[Finding]:
    cause = "has no column headed id" if table.is_whole else "cannot be read"
    for tab in subject.whole(TabRole.LEVEL):
        for cell, word in islice(tab.model.each(CellType.CHARACTER), 1):
            message = f"{word.spelling} is unknown, because {quote(table.title)} {cause}"
            yield Finding(tab.model.span(cell), message, help="check that file to see what is wrong")


def _choices(plural: str, numbers: Collection[int], spell: Callable[[int], str]) -> str | None:
    if not 0 < len(numbers) <= _MOST_LISTED:
        return None
    names = listing([spell(number) for number in sorted(numbers)])
    return f"its {plural} are {names}" if len(numbers) > 1 else f"it has only {names}"


def _new_row(table: CharacterTable, number: int) -> Fix | None:
    sheet = table.sheet
    if not isinstance(sheet, TextSheet) or not table.rows:
        return None
    cells = [""] * len(table.rows[table.heading_row])
    example = table.value("id", table.characters[-1].row) if table.characters else "1"
    cells[table.columns["id"]] = sheet.written(renumbered(example, number))
    end = sheet.fields(len(table.rows) - 1)[-1].right
    edit = Edit(sheet.span(end, end), sheet.newline + sheet.separator.join(cells))
    return Fix(f"Add {character_id(number)} to {sheet.id}", (edit,))


@check(
    DUPLICATE_ID,
    wrong="id,name,text\n1,Ada,Hello\nnpc01,Ada,Goodbye",
    right="id,name,text\n1,Ada,Hello",
    file_name="npcs.weaver.csv",
    beside={"lvl01.weaver.csv": "s,npc01"},
)
def duplicate_id(subject: WeaverSubject) -> Iterator[Finding]:
    """Two characters, two levels or two rows of colors have the same number. `3`, `03` and `npc03` are the
    same character, and `lvl05`, `level 5` and `5` are the same level.

    It is only a note if a tab's name has more words after the number, as in `Level 5 - Beach` and
    `Level 5 - Cave`.
    """
    world = subject.world
    for tab in subject.tabs:
        if tab.number is not None and (original := world.numbered[tab.number]) is not tab:
            yield Finding(
                tab.entrance,
                f"there is already a level {tab.number}",
                help="give one of them another number",
                related=(Related(original.entrance, f"{quote(original.title)} is level {tab.number} too"),),
                severity=None if tab.claim and tab.claim.is_exact else Severity.INFO,
            )
    for tab in subject.whole(TabRole.CHARACTERS):
        for character in tab.character_table.characters:
            if (first := world.characters[character.number]) is not character:
                named = f", {quote(first.name)}" if first.name else ""
                message = f"there is already a character {first.number}{named}"
                yield Finding(character.span, message, related=(Related(first.span, "the one that counts"),))
    for tab in subject.whole(TabRole.COLORS):
        for scheme in tab.color_table.schemes:
            if scheme.level is not None and (earlier := world.schemes[scheme.level]) is not scheme:
                message = f"level {scheme.level} already has a row of colors"
                yield Finding(scheme.span, message, related=(Related(earlier.span, "the one that counts"),))


@check(
    UNREACHABLE_LEVEL,
    wrong="s,lvl01",
    right="s,lvl02",
    mends="lvl01.weaver.csv",
    file_name="lvl02.weaver.csv",
    beside={"lvl01.weaver.csv": "s,1"},
)
def unreachable_level(subject: WeaverSubject) -> Iterator[Finding]:
    """The game begins in the level with the lowest number, and no chain of exits leads from there to this
    one. A level without a number is a draft: nothing can lead to it, and it is not reported.
    """
    world = subject.world
    for tab in subject.whole(TabRole.LEVEL):
        if tab.number is None or world.is_reached(tab) or not world.levels_are_whole:
            continue
        others = [each.name for each in world.holders[CellType.EXIT].get(tab.number, ()) if each is not tab]
        note = f"only {listing(others[:_MOST_LISTED])}, also out of reach, can lead here"
        yield Finding(
            tab.entrance,
            f"the player cannot get to level {tab.number} from {world.levels[0].name}, the first level",
            note=note if others else None,
            help=f"put {level_id(tab.number)} in a cell of a level that the player gets to",
        )


@check(
    DEAD_END_MAP,
    wrong="s,1",
    right="s,lvl01",
    file_name="lvl02.weaver.csv",
    beside={"lvl01.weaver.csv": "s,lvl02"},
)
def dead_end_map(subject: WeaverSubject) -> Iterator[Finding]:
    """An exit leads to this level, and it has none to leave by. That is fine for the last level."""
    for tab in subject.whole(TabRole.LEVEL):
        if not tab.model.mentioned(CellType.EXIT) and tab.sheet.id in subject.world.world.entered:
            advice = "unless the game ends here, put the name of a level in a cell"
            yield Finding(tab.entrance, "the player can enter this level, and never leave it", help=advice)


@check(
    UNUSED_NPC,
    wrong="id,name,text\n1,Ada,Hello\n2,Bo,Goodbye",
    right="id,name,text\n1,Ada,Hello",
    file_name="npcs.weaver.csv",
    beside={"lvl01.weaver.csv": "s,npc01"},
)
def unused_npc(subject: WeaverSubject) -> Iterator[Finding]:
    """A character has a row in the NPC tab, but no level has a cell for it."""
    world = subject.world
    for tab in subject.whole(TabRole.CHARACTERS):
        if not world.levels or not world.levels_are_whole:
            return
        for each in tab.character_table.characters:
            if each.number not in world.holders[CellType.CHARACTER] and world.characters[each.number] is each:
                who = quote(each.name) if each.name else f"character {each.number}"
                help = f"put {character_id(each.number)} in a cell, or delete this row"
                yield Finding(each.span, f"{who} stands in no level", help=help)
