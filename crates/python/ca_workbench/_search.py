"""Searches for spaceships of a width, for what fits a template, and for parents."""

import json
import os
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from . import _native
from ._arguments import Count, Duration, Size, count, limits
from ._pattern import Pattern, PatternLike
from ._rule import RuleLike, rule_text


@dataclass(frozen=True)
class Finds:
    """What a search found. Iterating or indexing gives the patterns."""

    patterns: list[Pattern]
    reports: list[dict[str, Any]]
    """For each pattern, its line of `ca search --json`."""
    complete: bool
    """Whether there is no other, in the shard if one was given. With no find, that is a proof."""
    stopped: str | None
    """The limit that ended the search early."""
    partial: Pattern | None
    """Of a search by width, the longest front of a ship that it met."""

    def __iter__(self) -> Iterator[Pattern]:
        return iter(self.patterns)

    def __len__(self) -> int:
        return len(self.patterns)

    def __getitem__(self, index: int) -> Pattern:
        return self.patterns[index]


def _finds(
    found: list[tuple[str, _native.Input]],
    complete: bool,
    stopped: str | None,
    front: _native.Input | None,
) -> Finds:
    partial = None if front is None else Pattern._of(front)
    # An empty result would read as a proof that there is none.
    if stopped is not None and not found:
        error = _native.LimitError(stopped)
        vars(error)["partial"] = partial
        raise error
    patterns = [Pattern._of(pattern) for _, pattern in found]
    return Finds(patterns, [json.loads(line) for line, _ in found], complete, stopped, partial)


def _whole(name: str, number: Count, least: int, most: int = 2**31 - 1) -> int:
    value = number if isinstance(number, int) else count(number)
    if not least <= value <= most:
        raise _native.InputError(f"{name} must be from {least} to {most}, not {number}")
    return value


def _displacement(dx: int, dy: int) -> tuple[int, int]:
    return _whole("dx", dx, -(2**31)), _whole("dy", dy, -(2**31))


def _wanted(symmetry: str, limit: Count | None) -> dict[str, object]:
    return {"symmetry": symmetry, "limit": None if limit is None else _whole("limit", limit, 1)}


def _by_size(smallest: bool, max_population: Count | None) -> dict[str, object]:
    most = None if max_population is None else count(max_population)
    return {"smallest": smallest, "max_population": most}


def search_ships(
    width: int,
    period: int,
    dx: int = 0,
    dy: int = 0,
    rule: RuleLike = "B3/S23",
    *,
    symmetry: str = "C1",
    limit: Count | None = 1,
    shard: tuple[int, int] = (0, 1),
    checkpoint: str | os.PathLike[str] | None = None,
    threads: int | None = None,
    max_memory: Size | None = None,
    timeout: Duration | None = None,
) -> Finds:
    """Spaceships of any length whose phases together take at most `width` columns.

    `limit=None` asks for all. If time or memory runs out before the first find, the `LimitError`
    has the longest partial result as `partial`.
    """
    arguments = _wanted(symmetry, limit) | {
        "rule": rule_text(rule),
        "width": _whole("width", width, 1),
        "period": _whole("period", period, 1),
        "displacement": _displacement(dx, dy),
        "shard": (_whole("a shard", shard[0], 0), _whole("the number of shards", shard[1], 1)),
        "checkpoint": checkpoint,
    }
    return _finds(*_native.search_ships(arguments, limits(threads, max_memory, timeout)))


def search_template(
    template: str | os.PathLike[str],
    rule: RuleLike = "B3/S23",
    *,
    period: int | None = None,
    dx: int = 0,
    dy: int = 0,
    symmetry: str = "C1",
    smallest: bool = False,
    max_population: Count | None = None,
    limit: Count | None = 1,
    threads: int | None = None,
    max_memory: Size | None = None,
    timeout: Duration | None = None,
) -> Finds:
    """Generation 0 of what fits a template of Logic Life Search: a path, or text of several lines.

    With `period`, generation 0 must come back after it, moved by `dx` and `dy`.
    """
    source = os.fspath(template), not isinstance(template, str) or "\n" not in template
    recurrence = None
    if period is not None or dx or dy:
        recurrence = _whole("period", 1 if period is None else period, 1), _displacement(dx, dy)
    arguments = _wanted(symmetry, limit) | _by_size(smallest, max_population)
    bounds = limits(threads, max_memory, timeout)
    return _finds(*_native.search_template(source, rule_text(rule), recurrence, arguments, bounds))


def search_parents(
    pattern: PatternLike,
    gens: Count = 1,
    rule: RuleLike | None = None,
    *,
    margin: int = 2,
    symmetry: str = "C1",
    smallest: bool = False,
    max_population: Count | None = None,
    limit: Count | None = 1,
    threads: int | None = None,
    max_memory: Size | None = None,
    timeout: Duration | None = None,
) -> Finds:
    """Patterns within `margin` of this one's box that become exactly it in `gens` generations."""
    reach = _whole("gens", gens, 1), _whole("margin", margin, 0)
    arguments = _wanted(symmetry, limit) | _by_size(smallest, max_population)
    bounds = limits(threads, max_memory, timeout)
    return _finds(*_native.search_parents(Pattern(pattern, rule)._input, *reach, arguments, bounds))
