"""Rules."""

import os
from typing import TypeAlias

from . import _native


class Rule:
    """A rule, from a rule string, a preset's name or the path of a rule file.

    Rules that behave alike are equal, and `str` gives the canonical spelling.
    """

    def __init__(self, rule: "RuleLike" = "B3/S23") -> None:
        self._spelling, self._states, self._range, self._catagolue = _native.rule(rule_text(rule))

    @property
    def states(self) -> int:
        """The number of states, dead included."""
        return self._states

    @property
    def range(self) -> int:
        """How many cells an influence travels in one generation."""
        return self._range

    @property
    def catagolue(self) -> str | None:
        """The name under which Catagolue files it, if it has one."""
        return self._catagolue

    def __str__(self) -> str:
        return self._spelling

    def __repr__(self) -> str:
        return f"Rule({self._spelling!r})"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Rule) and self._spelling == other._spelling

    def __hash__(self) -> int:
        return hash(self._spelling)

    def __reduce__(self) -> tuple[type["Rule"], tuple[str]]:
        return Rule, (self._spelling,)


RuleLike: TypeAlias = Rule | str | os.PathLike[str]


def rule_text(rule: RuleLike) -> str:
    return str(rule) if isinstance(rule, Rule) else os.fspath(rule)


def optional_rule_text(rule: RuleLike | None) -> str | None:
    return None if rule is None else rule_text(rule)
