"""The subject of a generator's checks samples its levels, and collects what their game finds wrong."""

from collections.abc import Iterator
from dataclasses import replace

from levelsmith.formats.blockcode.dialect import TableDialect
from levelsmith.formats.blockcode.level import GeneratedLevel
from levelsmith.generators.blockcode.canvas import unlearnt
from levelsmith.generators.blockcode.dialect import FailureEvent
from levelsmith.generators.blockcode.program import Command
from levelsmith.kit.blockcode.document import why_unlearnt
from levelsmith.kit.blockcode.rules.subject import ProgramSubject
from levelsmith.kit.game.allowances import allowance
from levelsmith.kit.game.rules.locks import keyless_locks
from levelsmith.lint.finding import Finding, Related
from levelsmith.lint.rule import Rule
from levelsmith.lint.shared import MISSING_START, TILE_COUNT, UNDECIDED, UNREACHABLE_ITEM
from levelsmith.play.effort import STATES_TO_SAMPLE, Effort
from levelsmith.tilemap.tile import Trait

_THINGS = Trait.START | Trait.EXIT | Trait.ITEM | Trait.BOX | Trait.TARGET


class GeneratorSubject(ProgramSubject[GeneratedLevel]):
    dialect: TableDialect

    def wrong_size(self) -> Iterator[Finding]:
        base, size = self.program.base, self.dialect.definition.table.size
        key = self.dialect.definition.key
        if base and base.whole and size and size != (base.width, base.height):
            yield Finding(
                base.heading,
                "the map is {}x{}, but the format's size says {}x{}".format(base.width, base.height, *size),
                help=f"if levels may differ in size, remove size from [{key}] in levelsmith.toml",
            )

    def missing_start(self) -> Iterator[Finding]:
        if self.dialect.tileset.having(Trait.START):
            yield from self.missing(MISSING_START, self.dialect.first_with(Trait.START))
        elif FailureEvent(MISSING_START.name) in self.dialect.allowances and self.program.base:
            hint = (
                f'give a tile kind = "start" under [{self.dialect.definition.key}.tiles] in levelsmith.toml'
            )
            yield Finding(self.heading, "the level has no start", help=hint)

    def unlearnt(self) -> Iterator[Finding]:
        for command in self.program.commands():
            odds = self.sample.odds(unlearnt(command)) if command.lesson else None
            if odds:
                message, hint = why_unlearnt(odds.example.plan, command)
                yield odds.introduce(Finding(command.span, message, help=hint))

    def keyless_locks(self) -> Iterator[Finding]:
        tiles, table = self.dialect.tiles, self.dialect.definition.table.entries.values()
        return keyless_locks(tiles, table, lambda tile: self.first_mention(tiles.index(tile)))

    def miscounts(self) -> Iterator[Finding]:
        entries = list(self.dialect.definition.table.entries.items())
        for case in self.occurrences(TILE_COUNT):
            key, setting = entries[case.event.subject]
            blocks = set(self.dialect.deciding_blocks(case.event))
            placers = [
                command for command in self.program.commands() if not blocks.isdisjoint(command.placed)
            ]
            cause = self.cause(case) or next(reversed(placers), None)
            title = self.dialect.tileset.with_key(key)[0].title
            what = "too few" if setting.max is None else "the wrong number" if setting.min else "too many"
            message = f"the level has {what} of {title}, and must have {allowance(setting)}"
            hint = "change how many are placed, or the tile's min and max in levelsmith.toml"
            yield case.finding(cause.span if cause else self.heading, message, hint)

    def faults(self, rule: Rule) -> Iterator[Finding]:
        """Yields what the game finds wrong under a rule in the sampled levels, with the command to blame."""
        for finding in self.sample.findings(rule):
            cause = None if rule is UNDECIDED else self._cause_of(rule, finding.seed or 0)
            if rule is UNREACHABLE_ITEM:
                related = list(finding.related)
                known = (finding.span, *(each.span for each in related))
                if cause and not any(cause.span.holds(span.start) for span in known):
                    in_seed = f"in seed {finding.seed}, " if self.has_dice else ""
                    related.append(Related(cause.span, f"{in_seed}this cuts it off"))
                yield replace(finding, related=tuple(related))
            elif cause and not cause.span.holds(finding.span.start):
                yield replace(finding, span=cause.span)
            else:
                yield finding

    def _cause_of(self, rule: Rule, seed: int) -> Command | None:
        """Each draft gets the finished level's start, items and the like, so that terrain can be to blame."""
        if self.sample.work / self.sample.size * len(self.program.statements) > 2 * STATES_TO_SAMPLE:
            return None
        document = self.document.with_effort(Effort(STATES_TO_SAMPLE, self.context.cancel))
        plan = document.generate(seed).plan
        is_thing = [bool(tile.mechanism or tile.traits & _THINGS) for tile in self.dialect.tiles]
        things = {cell: block for cell, block in enumerate(plan.cells) if is_thing[block]}

        def is_wrong(cells: bytes) -> bool:
            furnished = bytearray(cells)
            for cell, block in things.items():
                furnished[cell] = block
            draft = GeneratedLevel(document, seed, plan._replace(cells=bytes(furnished)))
            return any(draft.faults(lambda each: each is rule))

        return self.blame(seed, is_wrong)
