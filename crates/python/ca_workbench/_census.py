"""Soup search."""

import json
import os
from collections.abc import Callable
from contextlib import closing
from itertools import chain, islice
from typing import TYPE_CHECKING

from tqdm.auto import tqdm

from . import _native
from ._arguments import Count, Duration, Size, count, limits
from ._native import InputError, LimitError
from ._pattern import Pattern
from ._reports import Census
from ._rule import RuleLike, rule_text
from ._sheet import Patterns, each_input

if TYPE_CHECKING:
    from distributed import Client

# The patterns that are taken from a stream at a time.
BATCH = 1024


def soup(
    seed: str | Census, index: Count = 0, rule: RuleLike = "B3/S23", *, symmetry: str = "C1"
) -> Pattern:
    """One soup of a census: from its seed, or from its result, which also gives the rule."""
    if isinstance(seed, Census):
        return Pattern._of(_native.counted_soup(json.dumps(seed.to_dict()), count(index)))
    return Pattern._of(_native.soup(seed, count(index), rule_text(rule), symmetry))


def census(
    soups: Count,
    seed: str | None = None,
    rule: RuleLike = "B3/S23",
    *,
    start: Count = 0,
    symmetry: str = "C1",
    shard: tuple[int, int] = (0, 1),
    checkpoint: str | os.PathLike[str] | None = None,
    client: "Client | None" = None,
    progress: bool | Callable[[int, int], None] | None = None,
    max_work: Count | None = None,
    keep_going: bool = False,
    threads: int | None = None,
    max_memory: Size | None = None,
    timeout: Duration | None = None,
) -> Census:
    """Runs soups until they settle, and tallies their objects.

    With a Dask `client` the soups are spread over its cluster, and otherwise over local threads;
    the result is the same. `checkpoint` is the file of `ca census -o`: the census continues from
    it and keeps it up to date, also when it is interrupted or fails.

    `progress` is a bar, shown by default on a terminal and in a notebook, or a function of the
    soups counted and their total. A rule in which most soups explode raises `LimitError`, unless
    `keep_going` is set.
    """
    if client is not None and (threads, max_memory, timeout) != (None, None, None):
        raise InputError("threads, max_memory and timeout apply only without a client")
    bounds = limits(threads, max_memory, timeout)
    job = _native.Job(
        {
            "rule": rule_text(rule),
            "start": count(start),
            "soups": count(soups),
            "seed": seed,
            "symmetry": symmetry,
            "max_work": None if max_work is None else count(max_work),
            "shard": (count(shard[0]), count(shard[1])),
            "checkpoint": checkpoint,
            "keep_going": keep_going,
        }
    )
    total = job.counted() + sum(end - first for first, end in job.missing())
    hidden = None if progress is None else progress is not True
    bar = tqdm(total=total, initial=job.counted(), unit=" soups", unit_scale=True, disable=hidden)
    with closing(job), bar:

        def show(counted: int) -> None:
            bar.update(counted - bar.n)
            if callable(progress):
                progress(counted, total)

        if client is None:
            job.run(bounds, show)
        else:
            from ._cluster import spread

            spread(job, client, show)
        show(job.counted())
    if advice := job.explosion_advice():
        raise LimitError(advice)
    return Census(job.tally())


def census_of(
    patterns: Patterns,
    rule: RuleLike | None = None,
    *,
    start: Count = 0,
    checkpoint: str | os.PathLike[str] | None = None,
    max_work: Count | None = None,
    threads: int | None = None,
    max_memory: Size | None = None,
) -> Census:
    """The census of given soups, numbered from `start`: a file of them, or any iterable.

    The result keeps its sample soups, which `soup(result, index)` gives. To continue from a
    `checkpoint`, give the same patterns again from the first.
    """
    soups, bounds = each_input(patterns, rule), limits(threads, max_memory)
    first = next(soups, None)
    if first is None:
        raise InputError("there are no patterns")
    arguments = {
        "rule": "B3/S23",
        "start": count(start),
        "soups": 2**64 - 1 - count(start),
        "seed": None,
        "symmetry": "C1",
        "max_work": None if max_work is None else count(max_work),
        "shard": (0, 1),
        "checkpoint": checkpoint,
        "keep_going": True,
    }
    job, soups = _native.StreamJob(arguments, first, bounds), chain([first], soups)
    try:
        while batch := list(islice(soups, BATCH)):
            job.feed(batch, bounds)
        return Census(job.finish())
    except BaseException:
        job.save()
        raise
    finally:
        # A traceback would otherwise keep the checkpoint locked.
        del job


def periods_and_speeds(result: Census) -> dict[str, list[str]]:
    """The apgcodes of each period and speed, such as `p15` and `p4 c/4 diagonal`."""
    return dict(_native.motions(json.dumps(result.to_dict())))
