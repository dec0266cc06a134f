"""Results, with the field names of the command's JSON."""

import inspect
import json
import reprlib
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any, NamedTuple


class Bounds(NamedTuple):
    """A box. x grows rightward and y downward."""

    x: int
    y: int
    width: int
    height: int


class Report:
    """One line of JSON, read by attribute. A documented field that the line omits is `None`."""

    def __init__(self, line: str) -> None:
        vars(self).update(json.loads(line))

    def to_dict(self) -> dict[str, Any]:
        """The fields, as the command prints them with `--json`."""
        return dict(vars(self))

    if not TYPE_CHECKING:

        def __getattr__(self, name: str) -> None:
            if not any(name in inspect.get_annotations(each) for each in type(self).__mro__):
                raise AttributeError(f"{type(self).__name__} has no field {name!r}")

    def __eq__(self, other: object) -> bool:
        return type(other) is type(self) and vars(other) == vars(self)

    def __repr__(self) -> str:
        given = ((name, value) for name, value in vars(self).items() if value is not None)
        fields = ", ".join(f"{name}={_BRIEF.repr(value)}" for name, value in given)
        return f"{type(self).__name__}({fields})"


_BRIEF = reprlib.Repr()
_BRIEF.maxstring = 120


class Classification(Report):
    """What a pattern is or becomes: a line of `ca classify --json`."""

    input: str
    label: str | None
    rule: str
    kind: str
    proven: bool
    preperiod: int | None
    period: int | None
    dx: int | None
    dy: int | None
    speed: str | None
    apgcode: str | None
    name: str | None
    min_rule: str | None
    max_rule: str | None
    isotropic_min_rule: str | None
    isotropic_max_rule: str | None
    objects: dict[str, int] | None
    emits: dict[str, int] | None
    engines: list[dict[str, Any]] | None
    output_period: int | None
    growth_exponent: float | None
    grid_period: int | None
    stability: str | None
    min_population: int | None
    max_population: int | None
    width: int | None
    height: int | None
    mod: int | None
    heat: float | None
    symmetry: str | None
    rotor: int | None
    stator: int | None
    temperature: float | None
    volatility: float | None
    strict_volatility: float | None
    final_population: int
    generations: int
    period_holds: bool | None
    stopped: str | None


class Census(Report):
    """What a range of soups held: the line of `ca census --json`."""

    format: str
    version: int
    rule: str
    symmetry: str
    seed: str
    max_work: int
    soups: int
    planned: list[int]
    done: list[list[int]]
    objects: dict[str, int]
    samples: dict[str, list[int]]
    unsettled: int
    unsettled_soups: list[int]
    longest: list[dict[str, int]]
    patterns: dict[str, dict[str, int | str]] | None
    checksum: str | None
    rule_file: dict[str, str] | None


class RuleGroup(Report):
    """Rules under which a pattern evolves identically: a line of `ca sweep --json`."""

    min_rule: str
    max_rule: str
    rules: int
    kind: str
    preperiod: int | None
    period: int | None
    dx: int | None
    dy: int | None
    speed: str | None
    apgcode: str | None
    min_population: int | None
    proven: bool
    never_recurs: bool
    generations: int


class Sweep(Report):
    """A pattern across a range of rules. Iterating gives its groups."""

    min_rule: str
    max_rule: str
    rules: int
    generations: int
    finished: bool
    kinds: dict[str, int]
    never_recurring: int
    groups: list[RuleGroup]

    def to_dict(self) -> dict[str, Any]:
        return {**vars(self), "groups": [group.to_dict() for group in self.groups]}

    def __iter__(self) -> Iterator[RuleGroup]:
        return iter(self.groups)

    def __len__(self) -> int:
        return len(self.groups)


class StillLifes(Report):
    """The still lifes of one size: a line of `ca enumerate --json`."""

    rule: str
    cells: int
    count: int
    apgcodes: list[str] | None
