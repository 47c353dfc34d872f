"""What one run of the checks looks at."""

from collections.abc import Iterator
from dataclasses import dataclass

from levelsmith.formats.pathery.catalogue import MISSING_END_OF_LINE
from levelsmith.formats.pathery.flaws import Flaw, FlawKind
from levelsmith.formats.pathery.generate import Generator
from levelsmith.formats.pathery.odds.risks import Odds, Risk
from levelsmith.formats.pathery.odds.sampling import Survey, find_seeds, survey
from levelsmith.formats.pathery.reading import Reading
from levelsmith.lint.context import Context
from levelsmith.text.phrases import percentage


@dataclass(frozen=True)
class Verdict:
    """A flaw that does occur."""

    subject: int
    certain: bool
    found: tuple[int, int]
    chance: float | None
    """None if the program has no dice."""
    seed: int | None
    estimated: bool = False

    @property
    def in_maps(self) -> str:
        if self.chance is None or (self.certain and self.chance == 1):
            return "in every map"
        return f"in {'about ' * self.estimated}{percentage(self.chance)} of maps"

    @property
    def see_seed(self) -> str:
        """The end of a message. A flaw of every map needs no seed to be seen."""
        return "" if self.seed is None or self.in_maps == "in every map" else f" (see seed {self.seed})"


class Review:
    """Seeds are run when a check first needs them, and once for all checks."""

    def __init__(
        self, reading: Reading, generator: Generator | None, odds: Odds | None, context: Context
    ) -> None:
        self.reading, self.program, self.context = reading, reading.program, context
        self.odds = odds
        self.commands = {command.span.start: command for command in reading.program.commands()}
        # Mending a statement changes what each seed gives. Adding an EndOfLine does not.
        broken = any(fault.blocks and fault.rule is not MISSING_END_OF_LINE for fault in reading.faults)
        self._generator = generator if generator and generator.base.whole and not broken else None
        self.has_dice = generator is not None and generator.has_dice
        self._survey: Survey | None = None

    def survey(self) -> Survey:
        if self._survey is None:
            self._survey = survey(self._generator, self.context) if self._generator else Survey()
        return self._survey

    def verdicts(self, kind: FlawKind) -> Iterator[Verdict]:
        """Leaves out the commands that never find their FromBlock: another rule has those."""
        if self.odds is None:
            return
        odds = self.odds
        risks = {f: risk for f, risk in odds.risks.items() if f.kind is kind and not odds.never_finds(f)}
        chances = {flaw: risk.chance for flaw, risk in risks.items() if risk.chance is not None}
        seeds = (
            find_seeds(self._generator, chances, self.context) if self._generator and self.has_dice else {}
        )
        for flaw, risk in sorted(risks.items(), key=lambda item: item[0].subject):
            if risk.chance is not None:
                yield self._proved(flaw, risk, seeds.get(flaw))
            elif (sample := self.survey()).flaws[flaw]:
                share, found = sample.flaws[flaw] / sample.seeds, sample.found.get(flaw, (0, 0))
                yield Verdict(flaw.subject, False, found, share, sample.first_seeds[flaw], estimated=True)

    def _proved(self, flaw: Flaw, risk: Risk, seed: int | None) -> Verdict:
        return Verdict(flaw.subject, risk.certain, risk.found, risk.chance if self.has_dice else None, seed)

    def explain(self, verdict: Verdict) -> str | None:
        """A note on where a chance came from, if that is not plain."""
        if verdict.estimated:
            return f"no exact chance can be worked out, so this is estimated from {self.survey().seeds} seeds"
        if verdict.seed is None and not verdict.certain and self._generator and self.context.sampling:
            return "the chance is exact, but the search for a seed that shows it gave up"
        return None
