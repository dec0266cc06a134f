"""Taking patterns apart, and colliding them."""

from typing import Any

from . import _native
from ._arguments import Count, Duration, Size, limits, spell_optional
from ._pattern import Pattern, PatternLike
from ._reports import Bounds, Classification, Report
from ._rule import RuleLike


class PlacedObject(Report):
    """One separate part of a pattern: a line of `ca objects --json`, and its `pattern`."""

    # A slot keeps it out of the line's fields.
    __slots__ = ("pattern",)

    apgcode: str | None
    name: str | None
    rule: str
    kind: str
    period: int | None
    phase: int | None
    dx: int | None
    dy: int | None
    speed: str | None
    population: int
    bounds: Bounds
    rle: str

    def __init__(self, line: str, native: _native.Input) -> None:
        super().__init__(line)
        self.bounds = Bounds(**vars(self)["bounds"])
        self.pattern = Pattern._of(native)

    def to_dict(self) -> dict[str, Any]:
        return {**vars(self), "bounds": self.bounds._asdict()}


class Collision(Classification):
    """A line of `ca collide --json`, and its start as `pattern`."""

    __slots__ = ("pattern",)

    rle: str
    bounds: dict[str, int]
    delay: int | None

    def __init__(self, line: str, native: _native.Input) -> None:
        super().__init__(line)
        self.pattern = Pattern._of(native)


class Synthesis(Classification):
    """A synthesis, judged: the line of `ca collide --check --json`."""

    bounds: dict[str, int] | None
    ships: int
    from_infinity: bool
    obstacle: str | None


def objects(
    pattern: PatternLike,
    gens: Count = 0,
    rule: RuleLike | None = None,
    *,
    max_memory: Size | None = None,
    timeout: Duration | None = None,
) -> list[PlacedObject]:
    """The separate objects after this many generations. Together they are the whole pattern."""
    later = Pattern(pattern, rule).step(gens, max_memory=max_memory, timeout=timeout)
    found = _native.objects(later._input, limits(None, max_memory, timeout))
    return [PlacedObject(line, native) for line, native in found]


def collide(
    *patterns: PatternLike,
    target: PatternLike | None = None,
    limit: Count | None = None,
    max_delay: Count | None = None,
    max_gens: Count | None = None,
    rule: RuleLike | None = None,
    threads: int | None = None,
    max_memory: Size | None = None,
    timeout: Duration | None = None,
) -> list[Collision]:
    """The distinct collisions of two or three objects, or those that end as exactly `target`.

    The last of three joins in at most `max_delay` generations (32) after the first two meet, and
    they must make their target within `max_gens` (512) of that.
    """
    found = _native.collide(
        [Pattern(pattern, rule)._input for pattern in patterns],
        None if target is None else Pattern(target, rule)._input,
        [spell_optional(count) for count in (limit, max_delay, max_gens)],
        limits(threads, max_memory, timeout),
    )
    return [Collision(line, native) for line, native in found]


def check_synthesis(
    pattern: PatternLike,
    rule: RuleLike | None = None,
    *,
    max_memory: Size | None = None,
    timeout: Duration | None = None,
) -> Synthesis:
    """How many ships it has, whether they can come from infinity, and what they make."""
    start = Pattern(pattern, rule)._input
    return Synthesis(_native.check_synthesis(start, limits(None, max_memory, timeout)))


def stages(
    pattern: PatternLike,
    rule: RuleLike | None = None,
    *,
    max_memory: Size | None = None,
    timeout: Duration | None = None,
) -> list[Pattern]:
    """The separate reactions of a pattern that shows several syntheses, or the stages of one."""
    found = _native.stages(Pattern(pattern, rule)._input, limits(None, max_memory, timeout))
    return [Pattern._of(native) for native in found]
