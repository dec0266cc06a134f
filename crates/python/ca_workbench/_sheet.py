"""Many patterns at once: stamp collections, contact sheets and Smallest Spaceships lines."""

import json
import os
import warnings
from collections.abc import Iterable, Iterator
from typing import Literal, TypeAlias

from . import _native
from ._arguments import limits
from ._pattern import Pattern, PatternLike, Picture
from ._reports import Census, RuleGroup
from ._rule import RuleLike, optional_rule_text

Patterns: TypeAlias = str | os.PathLike[str] | Census | Iterable[PatternLike]


def each_input(patterns: Patterns, rule: RuleLike | None) -> Iterator[_native.Input]:
    """The patterns of a file, a folder or a text, the objects of a census, or those given."""
    if isinstance(patterns, Census):
        patterns = json.dumps(patterns.to_dict())
    if isinstance(patterns, str | os.PathLike):
        return iter(_native.patterns(os.fspath(patterns), optional_rule_text(rule)))
    return (Pattern(pattern, rule)._input for pattern in patterns)


def sheet(patterns: Patterns, rule: RuleLike | None = None, *, title: str = "Patterns") -> Pattern:
    """One pattern that holds them all, placed so that they never meet.

    It warns of any that cannot be contained, such as a gun.
    """
    whole, warning = _native.stamp_collection(list(each_input(patterns, rule)), title, limits())
    if warning:
        warnings.warn(warning, stacklevel=2)
    return Pattern._of(whole)


def contact_sheet(
    patterns: Patterns,
    rule: RuleLike | None = None,
    *,
    title: str = "Patterns",
    format: Literal["png", "svg"] = "png",
    dark: bool = False,
) -> Picture:
    """A picture with a labelled card for each pattern."""
    inputs = list(each_input(patterns, rule))
    return Picture(format, _native.contact_sheet(inputs, title, format, dark, limits()))


def sss_line(group: RuleGroup) -> str | None:
    """A sweep's find as `population, rule, dx, dy, period, rle`, at its smallest phase."""
    if group.apgcode is None or group.period is None:
        return None
    return _native.sss_line(group.min_rule, group.apgcode, group.period)
