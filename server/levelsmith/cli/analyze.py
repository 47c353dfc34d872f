"""Defines `levelsmith analyze`."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

import click

from levelsmith.cli import console, options
from levelsmith.cli.order import filter_options
from levelsmith.cli.progress import progress_bar
from levelsmith.cli.selection import LevelSelection, selection_options
from levelsmith.errors import FileError, UsageError
from levelsmith.files import disk
from levelsmith.kit.capabilities import ChecksLevelsApart
from levelsmith.limits import MAX_SEED
from levelsmith.play.effort import STATES_WHILE_TYPING
from levelsmith.play.walls import EFFORT_TO_ANALYZE, PAR
from levelsmith.project.workspace import LoadedFile, Workspace
from levelsmith.render.styled import StyledLine, plain
from levelsmith.tasks.all_levels import map_levels
from levelsmith.tasks.filters import Filter
from levelsmith.tasks.formulas import Formula
from levelsmith.tasks.guard import OutputGuard, require_fitting_ending
from levelsmith.tasks.par import measuring_par, seeds_to_analyze
from levelsmith.tasks.seeds import ANALYZED_SEEDS, ANALYZED_SEEDS_WITH_PAR, seed_command
from levelsmith.text.logs import inert_document, to_json
from levelsmith.text.phrases import percentage

if TYPE_CHECKING:
    from levelsmith.tasks.analysis.survey import Survey

_SEEDS_A_ROW = 100
_BY_SUFFIX = {".json": "json", ".html": "html", ".htm": "html"}


def _share(context: click.Context, parameter: click.Parameter, value: float | None) -> float | None:
    if value is not None and not 0 <= value <= 1:
        raise click.BadParameter("it must be a share from 0 to 1, such as 0.99")
    return value


@click.command()
@options.file
@click.option(
    "--seeds",
    type=click.IntRange(1, MAX_SEED + 1),
    metavar="N",
    help=f"Try N seeds, not {ANALYZED_SEEDS:,}, or {ANALYZED_SEEDS_WITH_PAR:,} with --par.",
)
@click.option(
    "--first-seed",
    type=click.IntRange(0, MAX_SEED),
    default=0,
    metavar="N",
    help="Start at this seed, not 0.",
)
@options.jobs
@click.option(
    "--min-playable",
    type=float,
    callback=_share,
    metavar="SHARE",
    help="Exit 1 under this share, such as 0.99.",
)
@click.option("--par", is_flag=True, help="Search each Pathery map for walls, and add the metric par.")
@options.effort("--par", EFFORT_TO_ANALYZE)
@filter_options
@click.option("--curve", metavar="METRIC", help="For a folder or a collection, draw this metric.")
@options.output_format(["text", "json", "html"], "By default, what the extension of -o says; else text.")
@click.option("-o", "--output", metavar="PATH", help="Write to this file.")
@options.no_art
@options.states
@selection_options
@options.reading
def analyze(
    file: str,
    seeds: int | None,
    first_seed: int,
    jobs: int | None,
    min_playable: float | None,
    par: bool,
    effort: int | None,
    playable: bool,
    where: tuple[str, ...],
    curve: str | None,
    output_format: str | None,
    output: str | None,
    no_art: bool,
    states: int | None,
    level: str | None,
    all_levels: bool,
    format: str | None,
    config: Path | None,
) -> int:
    """Show what a generator makes over many seeds, or compare levels."""
    wanted, selection = Filter.parse(where, playable=playable), LevelSelection(level, all_levels)
    formula = None if curve is None else Formula.parse(curve)
    par = par or (formula is not None and PAR in formula.metrics)
    prepare = partial(measuring_par, wanted=wanted, par=par, effort=effort)
    loaded = None
    if not disk.is_folder(Path(file)):
        loaded = prepare(options.open_file(file, format, config).with_art(not no_art))
    target = options.output_path(output)
    form = output_format or _BY_SUFFIX.get(target.suffix.lower() if target else "", "text")
    if loaded is None or formula or (_is_collection(loaded) and level is None and not all_levels):
        from levelsmith.cli.survey import Surveyor
        from levelsmith.tasks.analysis.survey import Survey

        if level is not None:
            raise UsageError("--level takes one level of a file, and goes with neither a folder nor --curve")
        surveyor, workspace = Surveyor(prepare), Workspace(format=format, config=config)
        files = [loaded] if loaded else surveyor.files_in(Path(file), workspace)
        if target:
            _check_target(files[0], target)
        rows = surveyor.rows(
            files, range(first_seed, first_seed + (seeds or _SEEDS_A_ROW)), wanted, states, jobs
        )
        if rows:
            _deliver([_outcome_of(Survey(rows, formula), file, form)], form, target)
        verdicts = [_Outcome(row.name, row.playable, row.undecided, [], "") for row in rows]
        return int(_any_falls_short(verdicts, min_playable) or surveyor.skipped > 0)
    seeds = seeds or seeds_to_analyze(loaded)
    if all_levels and form == "html":
        raise UsageError("a report is about one level: name it with --level, or ask for text or json")
    if target:
        _check_target(loaded, target)
    names = selection.readable(loaded)
    if min_playable is not None and names:
        _require_verdict(loaded.selecting(names[0]).searching(STATES_WHILE_TYPING), first_seed)
    command = partial(seed_command, file, format=format, config=config)
    request = _Request(
        range(first_seed, first_seed + seeds), wanted, form, command, is_named=all_levels, states=states
    )
    if len(names) == 1:
        with progress_bar(seeds, "seeds") as progress:
            outcomes = [request.run(loaded, names[0], jobs, progress)]
    else:
        outcomes = []
        with progress_bar(len(names), "levels") as progress:
            for outcome in map_levels(loaded, request.run, names, jobs):
                outcomes.append(outcome)
                progress(len(outcomes))
    if outcomes and not loaded.selecting(level).document.has_dice:
        console.note(f"{loaded.name} has no dice: every seed gives the same level.")
    if outcomes:
        _deliver(outcomes, form, target)
    return int(_any_falls_short(outcomes, min_playable) or selection.skipped > 0)


class _Outcome(NamedTuple):
    name: str
    playable: float | None
    undecided: float
    lines: list[StyledLine]
    """The summary, if text was asked for."""
    document: str
    """The JSON or the report, if one was asked for."""

    def falls_short_of(self, least: float) -> bool:
        is_judged = self.playable is not None or self.undecided > 0
        return is_judged and (self.playable or 0) < least

    def shortfall(self, least: float) -> str:
        levels = f"the levels of {self.name}" if self.name else "the levels"
        share = percentage(self.playable or 0)
        message = f"{share} of {levels} are playable, and --min-playable asks for {percentage(least)}"
        if self.undecided:
            message += f"; {percentage(self.undecided)} are undecided, and --states raises the search's limit"
        return message


@dataclass(frozen=True)
class _Request:
    """What the flags ask of each level. It may be sent to another process."""

    seeds: range
    wanted: Filter
    form: str
    command: Callable[..., str]
    is_named: bool
    states: int | None

    def run(
        self,
        file: LoadedFile,
        level: str | None,
        jobs: int | None = 1,
        progress: Callable[[int], None] = lambda done: None,
    ) -> _Outcome:
        # The statistics would slow the start of `levelsmith --help`.
        from levelsmith.cli.summary import summary
        from levelsmith.tasks.analysis.analyzer import analyze

        study = analyze(
            file,
            self.seeds,
            level=level,
            jobs=jobs,
            count_cells=self.form == "html",
            every_metric=self.form == "json",
            states=self.states,
            wanted=self.wanted,
            progress=progress,
        )
        analysis, command = study.analysis, self.command(level=level)
        name = study.file.document.generate(self.seeds[0]).name if self.is_named else ""
        lines, document = [], ""
        if self.form == "html":
            from levelsmith.tasks.analysis.report import report

            document = inert_document(report(study, command), "&#35;")
        elif self.form == "json":
            document = to_json(({"name": name} if self.is_named else {}) | analysis.record()) + "\n"
        else:
            lines = list(summary(analysis, command, name))
        return _Outcome(name, analysis.playable, analysis.undecided, lines, document)


def _is_collection(file: LoadedFile) -> bool:
    return isinstance(file.document, ChecksLevelsApart) and len(file.level_names) > 1


def _outcome_of(survey: "Survey", title: str, form: str) -> _Outcome:
    from levelsmith.cli.survey import lines_of

    if form == "html":
        document = inert_document(survey.page(title), "&#35;")
    else:
        document = "".join(to_json(record) + "\n" for record in survey.records())
    return _Outcome(title, None, 0, list(lines_of(survey)), document)


def _any_falls_short(outcomes: Sequence[_Outcome], min_playable: float | None) -> bool:
    short = [each for each in outcomes if each.falls_short_of(min_playable or 0)]
    for each in short:
        console.complain(each.shortfall(min_playable or 0))
    return bool(short)


def _check_target(file: LoadedFile, target: Path) -> None:
    """Refuses a path before the work, which may take minutes."""
    require_fitting_ending(target, [".txt", *_BY_SUFFIX])
    OutputGuard(file).check(target)
    if disk.is_folder(target):
        raise UsageError(f"-o names {target}, a folder; name a file in it")
    if not disk.is_folder(target.parent):
        raise FileError(f"cannot write {target}: there is no folder {target.parent}")


def _require_verdict(file: LoadedFile, seed: int) -> None:
    if not file.document.generate(seed).is_judged:
        raise file.document.unsupported("--min-playable: it does not judge whether this level is playable")


def _deliver(outcomes: Sequence[_Outcome], form: str, target: Path | None) -> None:
    lines = [line for each in outcomes for line in ([], *each.lines)][1:]
    text = plain(lines) if form == "text" else "".join(each.document for each in outcomes)
    if target:
        disk.write_bytes(target, text.encode(errors="replace"))
        console.note(f"Wrote {target}.")
    elif form == "text":
        console.show(lines)
    else:
        console.emit(text)
