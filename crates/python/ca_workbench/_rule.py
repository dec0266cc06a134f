"""Rules."""

import os
from collections.abc import Callable, Iterable
from functools import partial
from typing import TypeAlias

from . import _native

Folders: TypeAlias = Iterable[str | os.PathLike[str]] | str | os.PathLike[str]


class Rule:
    """A rule, from a rule string, a name, or the path of a `.toml` or `.rule` file.

    A name is also sought as `NAME.rule` in `rule_dirs`, `CA_RULE_PATH` and Golly's folders.
    A History or Super rule keeps its states only with `markings`.
    Rules that behave alike are equal, and `str` gives the canonical spelling.
    """

    def __init__(
        self, rule: "RuleLike" = "B3/S23", *, markings: bool = False, rule_dirs: Folders = ()
    ) -> None:
        self._facts = _native.rule(rule_text(rule), reading(rule, markings, rule_dirs))

    @property
    def states(self) -> int:
        """The number of states, dead included."""
        return self._facts["states"]

    @property
    def range(self) -> int:
        """How many cells an influence travels in one generation."""
        return self._facts["range"]

    @property
    def catagolue(self) -> str | None:
        """The name under which Catagolue files it, if it has one."""
        return self._facts["catagolue"]

    @property
    def _identity(self) -> str:
        return self._facts["fingerprint"]

    def __str__(self) -> str:
        return self._facts["spelling"]

    def __repr__(self) -> str:
        return f"Rule({str(self)!r}{', markings=True' if self._facts['markings'] else ''})"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Rule) and self._identity == other._identity

    def __hash__(self) -> int:
        return hash(self._identity)

    def __reduce__(self) -> tuple[Callable[[str], "Rule"], tuple[str]]:
        return partial(Rule, markings=True), (self._facts["source"],)


RuleLike: TypeAlias = Rule | str | os.PathLike[str]


def rule_text(rule: RuleLike) -> str:
    return rule._facts["source"] if isinstance(rule, Rule) else os.fspath(rule)


def optional_rule_text(rule: RuleLike | None) -> str | None:
    return None if rule is None else rule_text(rule)


def reading(rule: RuleLike | None, markings: bool, rule_dirs: Folders) -> tuple[bool, list[str]]:
    folders = [rule_dirs] if isinstance(rule_dirs, str | os.PathLike) else rule_dirs
    is_marked = isinstance(rule, Rule) and rule._facts["markings"]
    return markings or is_marked, [os.fspath(folder) for folder in folders]
