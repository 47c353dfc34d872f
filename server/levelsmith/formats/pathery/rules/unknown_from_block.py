"""unknown-from-block"""

from collections.abc import Iterator
from dataclasses import replace

from levelsmith.formats.pathery import tiles
from levelsmith.formats.pathery.catalogue import UNKNOWN_FROM_BLOCK
from levelsmith.formats.pathery.keywords import Keyword
from levelsmith.formats.pathery.program import BaseMap, Command
from levelsmith.formats.pathery.rules.history import History
from levelsmith.formats.pathery.rules.review import Review
from levelsmith.formats.pathery.tiles import Block
from levelsmith.lint.check import check
from levelsmith.lint.finding import Finding, Related
from levelsmith.text.phrases import listing


@check(
    UNKNOWN_FROM_BLOCK,
    wrong="""
    Map
      s1 .  f1
      3  3  3
    EndOfMap
    Fill 3 Ice EndOfLine
    ReplacePoint 3 Rock EndOfLine
    """,
    right="""
    Map
      s1 .  f1
      3  3  3
    EndOfMap
    ReplacePoint 3 Rock EndOfLine
    Fill 3 Ice EndOfLine
    """,
)
def unknown_from_block(review: Review) -> Iterator[Finding]:
    """The word after a command names no block or, whatever the dice, no such block is on the map when the
    command runs. BlockCode's author lists this as a bug that breaks the site's page.

    The check follows the program: a block that an earlier command places is known, and one that an earlier
    command used up is not. A block that is missing only in some maps is `not-enough-blocks`.
    """
    yield from review.reading.faults_of(UNKNOWN_FROM_BLOCK)
    odds, base = review.odds, review.program.base
    if odds is None or base is None:
        return
    if absent := sorted(flaw.subject for flaw in odds.risks if odds.never_finds(flaw)):
        history = History(review.program)
        for command in map(review.commands.__getitem__, absent):
            if command.source is not None:
                yield _absent(review, base, history, command, command.source)


def _absent(review: Review, base: BaseMap, history: History, command: Command, block: Block) -> Finding:
    name, noun = tiles.name(block), tiles.noun(block)
    finding = Finding(command.arguments[0], f"no {noun} is on the map when this command runs", blocks=False)
    earlier = history.placer(block)
    was_there = base.counts[block] or (earlier and earlier.span < command.span)
    if was_there and (takers := history.takers(block, command)):
        taker, where = takers[-1], review.reading.where(takers[-1].span)
        if taker.verb is Keyword.FILL:
            filling = taker.targets[0]
            spelt = tiles.name(filling) if isinstance(filling, int) else filling
            deed = f"already filled every {name} with {spelt}"
        else:
            deed = f"already took the last {name}"
        return replace(
            finding,
            note=f"{where} {deed}",
            help=f"move this command {'before' if review.reading.is_code else 'above'} {where}",
            related=(Related(taker.span, f"this uses up {name}"),),
        )
    if placer := history.placer(block, command):
        where = review.reading.where(placer.span)
        return replace(
            finding,
            note=f"{where} places {name}, but runs later",
            help=f"move this command {'after' if review.reading.is_code else 'below'} {where}",
            related=(Related(placer.span, f"this places {name}"),),
        )
    selectors = [tiles.name(each) for each in tiles.SELECTORS if base.counts[each] and each != block]
    note = f"the map's selectors are {listing(selectors)}" if len(selectors) > 1 else None
    if len(selectors) == 1:
        note = f"the map's only selector is {selectors[0]}"
    hint = f"put {name} on the map, or use a block that is there"
    return replace(finding, note=note if block in tiles.SELECTORS else None, help=hint)
