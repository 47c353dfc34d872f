"""The calls for seeds and walls. A long one reports its progress, and stops when it is cancelled."""

from levelsmith.errors import UsageError
from levelsmith.generators.level import Level
from levelsmith.limits import MAX_SEED
from levelsmith.play.walls import EFFORT_TO_ROUTE, Walls, write_solution
from levelsmith.preview.request import Job, Request
from levelsmith.preview.session import Preview
from levelsmith.tasks import levels, par
from levelsmith.tasks.filters import Filter
from levelsmith.tasks.orders import Order
from levelsmith.tasks.seeds import SEARCHED_SEEDS, find_seed

_MOST_SEARCHED = 20_000


def next_unplayable(preview: Preview, request: Request, job: Job) -> int:
    """Returns the first seed, from the request's on, whose level cannot be won."""
    file = preview.selected(request)
    first = levels.choose_seed(file, request.seed)

    def fails(level: Level) -> bool:
        job.report(level.seed - first, _MOST_SEARCHED)
        return level.playable is False

    return find_seed(file, first, fails, job.cancel)


def next_matching(preview: Preview, request: Request, job: Job) -> int:
    """Returns the first seed, from the request's on, whose level fits `where` and `playable`."""
    first = levels.choose_seed(preview.file, request.seed)
    seeds = range(first, min(first + SEARCHED_SEEDS, MAX_SEED + 1))
    wanted = Filter.parse(request.where, playable=request.playable)
    order = Order(preview.file, wanted, seeds, preview.level_name(request), jobs=job.workers)
    delivery = order.fill(1, lambda tried, found: job.report(tried, len(seeds)), job.cancel)
    if delivery.shortfall:
        raise UsageError(delivery.shortfall)
    return delivery.seeds[0]


def solve(preview: Preview, request: Request, job: Job) -> None:
    """Finishes the search that a draft has cut short. The next scene has its outcome."""
    preview.solved(request, job)


def best_walls(preview: Preview, request: Request, job: Job) -> Walls:
    """Returns the walls of `route --best-walls`. Each report has the best found so far."""
    shown = preview.shown(request)

    def report(done: int, best: Walls) -> None:
        job.report(done, EFFORT_TO_ROUTE, best)

    return par.best_walls(shown.document, shown.level, jobs=job.workers, progress=report, cancel=job.cancel)


def walls_text(preview: Preview, request: Request, job: Job) -> str:
    return write_solution(request.walls or ())
