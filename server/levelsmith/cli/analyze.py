"""`levelsmith analyze`."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from levelsmith.cli import console, options
from levelsmith.cli.order import filter_options
from levelsmith.cli.progress import progress_bar
from levelsmith.errors import FileError, UsageError
from levelsmith.limits import MAX_SEED
from levelsmith.project import files, levels
from levelsmith.project.filters import Filter
from levelsmith.project.guard import OutputGuard, require_fitting_ending
from levelsmith.project.seeds import ANALYZED_SEEDS, seed_command
from levelsmith.project.workspace import LoadedFile
from levelsmith.render.styled import plain
from levelsmith.text.logs import inert_document, to_json
from levelsmith.text.phrases import percentage

if TYPE_CHECKING:
    from levelsmith.project.analysis.analyzer import Study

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
    default=ANALYZED_SEEDS,
    metavar="N",
    help=f"Try N seeds, not {ANALYZED_SEEDS:,}.",
)
@click.option("--first-seed", type=click.IntRange(0, MAX_SEED), default=0, metavar="N", help="By default, 0.")
@click.option("-j", "--jobs", type=click.IntRange(1), metavar="N", help="Use N processes, not every core.")
@click.option(
    "--min-playable",
    type=float,
    callback=_share,
    metavar="SHARE",
    help="Exit 1 under this share, such as 0.99.",
)
@filter_options
@options.output_format(["text", "json", "html"], "By default, what the extension of -o says; else text.")
@click.option("-o", "--output", metavar="PATH", help="Write to this file.")
@options.level
@options.reading
def analyze(
    file: str,
    seeds: int,
    first_seed: int,
    jobs: int | None,
    min_playable: float | None,
    playable: bool,
    where: tuple[str, ...],
    output_format: str | None,
    output: str | None,
    level: str | None,
    format: str | None,
    config: Path | None,
) -> int:
    """Show what a generator makes over many seeds."""
    # The pool and the statistics would slow the start of every other command.
    from levelsmith.project.analysis import analyzer

    wanted = Filter.parse(where, playable=playable)
    loaded = options.open_file(file, format, config)
    target = Path(output) if output and output != "-" else None
    form = output_format or _BY_SUFFIX.get(target.suffix.lower() if target else "", "text")
    if target:
        _check_target(loaded, target)
    if min_playable is not None:
        _require_verdict(loaded.selecting(level), first_seed)
    with progress_bar(seeds, "seeds") as progress:
        asked = range(first_seed, first_seed + seeds)
        study = analyzer.analyze(
            loaded,
            asked,
            level=level,
            jobs=jobs,
            count_cells=form == "html",
            wanted=wanted,
            progress=progress,
        )
    if not study.file.document.has_dice:
        console.note(f"{loaded.name} has no dice: every seed gives the same level.")
    share = study.analysis.playable
    falls_short = min_playable is not None and share is not None and share < min_playable
    _deliver(study, form, target, seed_command(file, level=level, format=format, config=config))
    if falls_short:
        shares = percentage(share or 0), percentage(min_playable or 0)
        console.complain(f"{shares[0]} of the levels are playable, and --min-playable asks for {shares[1]}")
    return int(falls_short)


def _check_target(file: LoadedFile, target: Path) -> None:
    """Refuses a path before the work, which may take minutes."""
    require_fitting_ending(target, [".txt", *_BY_SUFFIX])
    OutputGuard(file).check(target)
    if files.is_folder(target):
        raise UsageError(f"-o names {target}, a folder; name a file in it")
    if not files.is_folder(target.parent):
        raise FileError(f"cannot write {target}: there is no folder {target.parent}")


def _require_verdict(file: LoadedFile, seed: int) -> None:
    levels.require_readable(file)
    if file.document.generate(seed).playable is None:
        raise file.document.unsupported("--min-playable: it does not judge whether this level is playable")


def _deliver(study: "Study", form: str, target: Path | None, command: str) -> None:
    from levelsmith.cli.summary import summary

    if form == "html":
        from levelsmith.project.analysis.report import report

        text = inert_document(report(study, command), "&#35;")
    elif form == "json":
        text = to_json(study.analysis.record()) + "\n"
    elif target is None:
        console.show(summary(study.analysis, command))
        return
    else:
        text = plain(summary(study.analysis, command))
    if target:
        files.write_bytes(target, text.encode(errors="replace"))
        console.note(f"Wrote {target}.")
    else:
        console.emit(text)
