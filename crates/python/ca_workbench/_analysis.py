"""Classification, rule sweeps and still-life enumeration."""

from collections.abc import Iterable

from . import _native
from ._arguments import Count, Duration, Size, limits, spell, spell_optional
from ._pattern import Pattern, PatternLike
from ._reports import Classification, RuleGroup, StillLifes, Sweep
from ._rule import RuleLike, optional_rule_text, rule_text


def classify(
    pattern: PatternLike,
    rule: RuleLike | None = None,
    *,
    max_gens: Count | None = None,
    period: Count | None = None,
    stats: bool | None = None,
    threads: int | None = None,
    max_memory: Size | None = None,
    timeout: Duration | None = None,
) -> Classification:
    """What the pattern is or becomes.

    `period` checks a claimed period in one jump. Statistics come when they are quick, unless
    `stats` says always or never. If a limit cuts the work short, `stopped` names it.
    """
    most = spell_optional(max_gens)
    bounds = limits(threads, max_memory, timeout)
    return Classification(
        _native.classify(Pattern(pattern, rule)._input, most, spell_optional(period), stats, bounds)
    )


def sweep(
    pattern: PatternLike,
    gens: Count = 100,
    *,
    min_rule: RuleLike | None = None,
    max_rule: RuleLike | None = None,
    isotropic: bool = False,
    b0: bool = False,
    kind: str | Iterable[str] = (),
    period: int | Iterable[int] = (),
    threads: int | None = None,
    max_memory: Size | None = None,
    timeout: Duration | None = None,
) -> Sweep:
    """What the pattern does under every rule of a range: by default, all Life-like ones without B0.

    `kind` and `period` choose the groups to list. If a limit ends the sweep, `finished` is false.
    """
    arguments = {
        "gens": spell(gens),
        "min_rule": optional_rule_text(min_rule),
        "max_rule": optional_rule_text(max_rule),
        "isotropic": isotropic,
        "b0": b0,
        "kinds": [kind] if isinstance(kind, str) else list(kind),
        "periods": list(period) if isinstance(period, Iterable) else [period],
    }
    bounds = limits(threads, max_memory, timeout)
    summary, groups = _native.sweep(Pattern(pattern)._input, arguments, bounds)
    result = Sweep(summary)
    vars(result).pop("objects", None)
    result.groups = [RuleGroup(group) for group in groups]
    return result


def enumerate_still_lifes(
    cells: Count,
    rule: RuleLike = "B3/S23",
    *,
    pseudo: bool = False,
    apgcodes: bool = False,
    threads: int | None = None,
    max_memory: Size | None = None,
    timeout: Duration | None = None,
) -> list[StillLifes]:
    """Counts the strict or pseudo still lifes of each size from 1, and on request lists them."""
    bounds = limits(threads, max_memory, timeout)
    sizes = _native.enumerate(spell(cells), rule_text(rule), pseudo, apgcodes, bounds)
    return [StillLifes(size) for size in sizes]
