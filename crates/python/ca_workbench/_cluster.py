"""A census on a Dask cluster.

Dask places the tasks, and runs them again when a worker is lost. This module only cuts the soups
into ranges, and keeps few enough of them under way that memory does not grow with their number.
"""

import functools
import math
import time
from collections.abc import Callable

import dask.config
from dask.utils import parse_timedelta
from distributed import Client, Future, as_completed

from . import _native
from ._arguments import limits

# Long enough to dwarf a task's overhead, short enough that little is lost with a worker.
TASK_SECONDS = 2.0
# One task runs on each thread while the next waits there.
TASKS_PER_THREAD = 2
# An adaptive cluster asks for the workers that would do the waiting work in its target duration.
# With this many times that duration waiting for each thread, it grows by this factor each round.
GROWTH = 3
# Each task costs the scheduler and the coordinator some milliseconds, so larger clusters get
# longer tasks.
MOST_TASKS_PER_SECOND = 50
FIRST_TASK_SOUPS = 256
RETRIES = 3


@functools.lru_cache(maxsize=4)
def _searcher(recipe: str) -> _native.Searcher:
    return _native.Searcher(recipe, limits(threads=1))


def census_task(recipe: str, start: int, end: int, lifespan_to_rank: int) -> tuple[str, float]:
    """A range's tally, and the soups that it ran per second."""
    began = time.perf_counter()
    tally = _searcher(recipe).tally(start, end, lifespan_to_rank, limits(threads=1))
    return tally, (end - start) / max(time.perf_counter() - began, 1e-6)


def spread(job: _native.Job, client: Client, show: Callable[[int], None]) -> None:
    """Runs the job's missing soups on the cluster, and saves it however that ends."""
    try:
        _, trial_end = job.trial()
        trial = [
            range(start, min(end, trial_end)) for start, end in job.missing() if start < trial_end
        ]
        _run(job, client, trial, show)
        if job.explosion_advice() is None:
            _run(job, client, [range(start, end) for start, end in job.missing()], show)
    finally:
        job.save()


def _run(
    job: _native.Job, client: Client, waiting: list[range], show: Callable[[int], None]
) -> None:
    recipe = job.recipe()
    waiting.reverse()
    soups_left = sum(soups.stop - soups.start for soups in waiting)
    task_soups, threads, threads_counted_at = FIRST_TASK_SOUPS, 1, -TASK_SECONDS
    finished = as_completed(loop=client.loop)
    under_way: set[Future[tuple[str, float]]] = set()
    try:
        while waiting or under_way:
            if time.monotonic() > threads_counted_at + TASK_SECONDS:
                threads = max(1, sum(client.nthreads().values()))
                threads_counted_at = time.monotonic()
            while waiting and len(under_way) < backlog(threads):
                # Tasks shrink towards the end, so that the workers finish together.
                share = max(FIRST_TASK_SOUPS, soups_left // (2 * TASKS_PER_THREAD * threads))
                soups = _take(waiting, min(task_soups, share))
                soups_left -= len(soups)
                arguments = (recipe, soups.start, soups.stop, job.lifespan_to_rank())
                task = client.submit(census_task, *arguments, pure=False, retries=RETRIES)
                under_way.add(task)
                finished.add(task)
            task = next(finished)
            tally, rate = task.result()
            under_way.remove(task)
            task.release()
            job.absorb(tally)
            show(job.counted())
            task_soups = task_size(rate, threads, task_soups)
    finally:
        for task in under_way:
            task.release()


def task_seconds(threads: int) -> float:
    """How long a task should take."""
    return max(TASK_SECONDS, threads / MOST_TASKS_PER_SECOND)


def task_size(rate: float, threads: int, last: int) -> int:
    """The soups for the next task. It grows by steps, as a rate from few soups may be lucky."""
    return max(1, min(int(rate * task_seconds(threads)), 8 * last))


def backlog(threads: int) -> int:
    """The tasks to keep under way: enough that an adaptive cluster asks for more workers."""
    target = parse_timedelta(dask.config.get("distributed.adaptive.target-duration"))
    return threads * max(TASKS_PER_THREAD, math.ceil(GROWTH * target / task_seconds(threads)))


def _take(waiting: list[range], most: int) -> range:
    """Removes up to this many soups from the start of the last range."""
    soups = waiting.pop()
    if soups[most:]:
        waiting.append(soups[most:])
    return soups[:most]
