"""Numbers as Python users give them, turned into the text that the command reads."""

from typing import TypeAlias

from . import _native

Count: TypeAlias = int | float | str
"""`1000`, `1e6` or `"2^40"`."""

Size: TypeAlias = int | float | str
"""Bytes, or text such as `"2G"`."""

Duration: TypeAlias = float | str
"""Seconds, or text such as `"5m"`."""


def spell(number: int | float | str) -> str:
    if isinstance(number, float):
        # `1e30` means ten to that power, not the nearest number that a float can hold.
        return (
            repr(float(number)).replace("e+", "e")
            if number >= 1e16
            else f"{number:.9f}".rstrip("0").rstrip(".")
        )
    return str(number)


def spell_optional(number: int | float | str | None) -> str | None:
    return None if number is None else spell(number)


def count(number: Count) -> int:
    return _native.count(spell(number))


def limits(
    threads: int | None = None, max_memory: Size | None = None, timeout: Duration | None = None
) -> _native.Limits:
    return _native.Limits(
        spell_optional(threads), spell_optional(max_memory), spell_optional(timeout)
    )
