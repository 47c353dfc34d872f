"""Puts the levels of `generate --sort` in order, and numbers their files."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from levelsmith.project.workspace import LoadedFile
from levelsmith.tasks.all_levels import map_levels
from levelsmith.tasks.exports import ExportJob
from levelsmith.tasks.filters import measured
from levelsmith.tasks.formulas import Formula


def ranked(file: LoadedFile, jobs: Sequence[ExportJob], by: Formula, workers: int | None) -> list[ExportJob]:
    """Returns a job for each level, the lowest first. Those with no value come last."""
    singles = [replace(job, seeds=[seed]) for job in jobs for seed in job.seeds]
    values = list(map_levels(file, partial(_value, by), singles, workers))
    in_order = sorted(zip(values, singles, strict=True), key=lambda each: (each[0] is None, each[0] or 0))
    stem, digits = file.document.source.stem, max(len(str(len(singles))), 2)
    return [
        replace(job, stem=f"{stem}-{rank:0{digits}}{job.stem.removeprefix(stem)}")
        for rank, (_, job) in enumerate(in_order, start=1)
    ]


def _value(formula: Formula, file: LoadedFile, job: ExportJob) -> float | None:
    document = file.selecting(job.level).document
    return formula.value(measured(document, document.generate(job.seeds[0]), formula.metrics))
