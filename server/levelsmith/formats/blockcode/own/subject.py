"""The subject of a generator's checks samples its levels, and collects what their game finds wrong."""

from collections.abc import Hashable, Iterable, Iterator
from dataclasses import replace

from levelsmith.engine.blockcode.dialect import Flaw
from levelsmith.engine.blockcode.program import Command
from levelsmith.engine.sampler import Odds
from levelsmith.formats.blockcode.own.dialect import TableDialect
from levelsmith.formats.blockcode.own.level import GeneratedLevel, generated_levels
from levelsmith.formats.blockcode.rules.subject import Subject, Trial
from levelsmith.formats.game.faults import allowance
from levelsmith.lint.finding import Finding, Related, Violation
from levelsmith.lint.rule import Rule, Severity
from levelsmith.lint.shared import MISSING_START, TILE_COUNT, UNPLAYABLE, UNREACHABLE_ITEM
from levelsmith.play.effort import Effort
from levelsmith.text.phrases import count, percentage
from levelsmith.text.source import Span
from levelsmith.tilemap.tile import Trait

_Failure = tuple[Rule, Span | None]
"""A failure is a rule, and for an item out of reach also the word that placed it."""


class GeneratorSubject(Subject[GeneratedLevel]):
    dialect: TableDialect

    def trials(self, seeds: Iterable[int]) -> Iterator[Trial[GeneratedLevel]]:
        document = self.document.with_effort(Effort.of(self.context))
        for level in generated_levels(document, self.generator, seeds) if self.generator else ():
            yield Trial(level, level.plan, list(self._failures(level)))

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
        elif Flaw(MISSING_START.name) in self.dialect.allowances and self.program.base:
            hint = (
                f'give a tile kind = "start" under [{self.dialect.definition.key}.tiles] in levelsmith.toml'
            )
            yield Finding(self.heading, "the level has no start", help=hint)

    def miscounts(self) -> Iterator[Finding]:
        entries = list(self.dialect.definition.table.entries.items())
        for verdict in self.verdicts(TILE_COUNT):
            key, setting = entries[verdict.flaw.subject]
            blocks = set(self.dialect.deciding_blocks(verdict.flaw))
            placers = [
                command for command in self.program.commands() if not blocks.isdisjoint(command.placed)
            ]
            cause = self.cause(verdict) or next(reversed(placers), None)
            title = self.dialect.tileset.with_key(key)[0].title
            what = "too few" if setting.max is None else "the wrong number" if setting.min else "too many"
            message = f"the level has {what} of {title}, and must have {allowance(setting)}"
            hint = "change how many are placed, or the tile's min and max in levelsmith.toml"
            yield verdict.finding(cause.span if cause else self.heading, message, hint)

    def faults(self, rule: Rule) -> Iterator[Finding]:
        """Yields what the game finds wrong under a rule in the sampled levels, with the command to blame."""
        sample = self.sample
        for failure in sample.counts:
            is_wanted = isinstance(failure, tuple) and failure[0] is rule
            if is_wanted and (odds := sample.odds(failure)) and not self._is_accepted(failure, odds):
                yield self._finding(failure, odds)

    def _is_accepted(self, failure: Hashable, odds: Odds[GeneratedLevel]) -> bool:
        """`min-playable` accepts what makes a few levels unplayable, and nothing else."""
        return odds.example.playable is False and self.sample.accepts(failure)

    def _finding(self, failure: Hashable, odds: Odds[GeneratedLevel]) -> Finding:
        fault = self._failures(odds.example)[failure]
        finding, in_seed = fault.finding, f"in seed {odds.seed}, " if self.has_dice else ""
        cause = self._cause_of(fault.rule, odds.example) if fault.severity is not Severity.INFO else None
        if cause and fault.rule is not UNREACHABLE_ITEM:
            finding = replace(finding, span=cause.span)
        elif cause and not cause.span.holds(finding.span.start):
            finding = replace(finding, related=(Related(cause.span, f"{in_seed}this cuts it off"),))
        if not self.has_dice:
            return replace(finding, severity=Severity.ERROR) if fault.rule is UNPLAYABLE else finding
        related = {each.span: each for each in (*finding.related, *self.sample.blame(failure))}
        finding = replace(finding, related=tuple(related.values()))
        if fault.rule is UNPLAYABLE:
            return self.sample.unplayable(odds, finding)
        extent = (
            f"all {count(odds.seeds, 'seed')}"
            if odds.is_certain
            else f"about {percentage(odds.share)} of levels"
        )
        message = f"{in_seed}{finding.message} (and likewise in {extent})"
        sampled = replace(odds.attach(finding), message=message)
        return replace(sampled, severity=Severity.INFO) if fault.severity is Severity.INFO else sampled

    def _cause_of(self, rule: Rule, level: GeneratedLevel) -> Command | None:
        def is_wrong(cells: bytes) -> bool:
            draft = GeneratedLevel(
                self.document.with_effort(Effort.of(self.context)),
                level.seed,
                level.plan._replace(cells=cells),
            )
            awaits_exit = level.blueprint.exits and not draft.blueprint.exits
            return not awaits_exit and any(fault.rule is rule for fault in draft.faults)

        return self.blame(level.seed, is_wrong)

    def _failures(self, level: GeneratedLevel) -> dict[Hashable, Violation]:
        """Returns the first fault of each failure. Counts have exact odds, and are not sampled here."""
        faults = [fault for fault in level.faults if fault.rule not in (MISSING_START, TILE_COUNT)]
        # Where the way to the goal is cut, what lies beyond is out of reach for the same reason.
        if self.has_dice and any(fault.rule is UNPLAYABLE for fault in faults):
            faults = [fault for fault in faults if fault.rule is not UNREACHABLE_ITEM]
        failures: dict[Hashable, Violation] = {}
        for fault in faults:
            failure: _Failure = fault.rule, fault.finding.span if fault.rule is UNREACHABLE_ITEM else None
            failures.setdefault(failure, fault)
        return failures
