"""Searches made quick, for tests that are not about how well the computer plays."""

from functools import cache

from bot.ai import judging, review, search
from bot.features.deals.candidate import Candidate
from bot.tables.worker import Worker
from tests.support.simulated import quick_copy

LESS_WORK = {
    (search, "WORK"): 5_000,
    (judging, "WORK"): 40_000,
    (review, "SCREEN_WORK"): 20_000,
    (review, "MEASURE_WORK"): 20_000,
}
IN_A_WORKER = Worker.run


@cache
def _answered(work, deal, *args):
    """The answer depends on the work that `hard` may do."""
    return deal.answered(*args)


async def in_this_process(worker, job, *args):
    """For `Worker.run`. What goes to a job and comes back is pickled, as it is between processes."""
    if getattr(job, "__func__", None) is Candidate.answered:
        return _answered(search.WORK, job.__self__, *args)
    return quick_copy(job(*quick_copy(args)))
