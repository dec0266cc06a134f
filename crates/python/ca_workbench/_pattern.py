"""Patterns, and running them."""

import base64
import json
import os
import warnings
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any, Literal, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _native
from ._arguments import Count, Duration, Size, limits, spell, spell_optional
from ._board import as_states
from ._reports import Bounds
from ._rule import Folders, Rule, RuleLike, optional_rule_text, reading

Engine: TypeAlias = Literal["auto", "tiles", "hashlife", "reference"]
ImageFormat: TypeAlias = Literal["png", "svg", "gif"]


@dataclass(frozen=True)
class Picture:
    """An image file's contents. A notebook shows it."""

    format: ImageFormat
    data: bytes = field(repr=False)

    def save(self, path: str | os.PathLike[str]) -> None:
        """Writes it to a file."""
        Path(path).write_bytes(self.data)

    def _repr_mimebundle_(self, **_: object) -> dict[str, str]:
        if self.format == "svg":
            return {"image/svg+xml": self.data.decode()}
        return {f"image/{self.format}": base64.b64encode(self.data).decode()}


class Pattern:
    """Cells with their position, rule and generation. It never changes; `run` makes a new one.

    The source is what the command takes (a path, a built-in's name, an apgcode, RLE or an
    expression), the text or bytes of any pattern file, a 2-D array of states, or another pattern.
    `rule` overrides its own.

    `a + b` (or `a | b`), `a - b`, `a & b` and `a ^ b` are the union, difference, intersection and
    exclusive or. Patterns are equal if they have the same rule, and the same cells in one place.
    """

    def __init__(
        self,
        source: "PatternLike",
        rule: RuleLike | None = None,
        *,
        markings: bool = False,
        rule_dirs: Folders = (),
    ) -> None:
        """`markings` keeps a History or Super pattern's states; see `Rule` for `rule_dirs`."""
        text, how = optional_rule_text(rule), reading(rule, markings, rule_dirs)
        self._input: _native.Input
        if isinstance(source, Pattern):
            self._input = source._input if text is None else source._input.with_rule(text, how)
            return
        if isinstance(source, os.PathLike):
            # A path is never a built-in's name.
            os.stat(source)
            self._input = _native.Input.resolve(os.path.join(".", source), text, how)
        elif isinstance(source, str):
            self._input = _native.Input.resolve(source, text, how)
        elif isinstance(source, bytes):
            self._input = _native.Input.from_bytes(source, text, how)
        else:
            self._input = _native.Input.from_array(as_states(source), text, how)
        for note in self._input.notes():
            warnings.warn(note, stacklevel=2)

    @classmethod
    def _of(cls, native: _native.Input) -> "Pattern":
        pattern = cls.__new__(cls)
        pattern._input = native
        return pattern

    @cached_property
    def _summary(self) -> Any:
        return json.loads(self._input.summary())

    @property
    def rule(self) -> Rule:
        """The rule that it runs under."""
        return Rule(self._input.rule_source(), markings=True)

    @property
    def generation(self) -> int:
        """The generation that it shows."""
        return int(self._summary["generation"])

    @property
    def population(self) -> int:
        """The number of cells that are not dead, nor mere markings."""
        return int(self._summary["population"])

    @property
    def bounds(self) -> Bounds | None:
        """The smallest box around those cells, if there are any."""
        bounds = self._summary["bounds"]
        return None if bounds is None else Bounds(**bounds)

    def to_numpy(self) -> NDArray[np.uint8]:
        """The states within `bounds`, or on a bounded grid the whole grid, as `[row, column]`."""
        return self._input.to_array()

    def to_text(self, format: str = "rle") -> str:
        """The pattern in one of `ca convert`'s formats, such as `rle`, `mc` or `apgcode`."""
        return self._input.to_text(format, limits())

    def save(self, path: str | os.PathLike[str], format: str | None = None) -> None:
        """Replaces a file, whole or not at all. The extension tells the format."""
        for loss in self._input.save(os.fspath(path), format, limits()):
            warnings.warn(f"{os.fspath(path)} does not keep {loss}", stacklevel=2)

    def picture(
        self,
        format: ImageFormat = "png",
        *,
        gens: Count | None = None,
        cell_size: int | None = None,
        dark: bool = False,
    ) -> Picture:
        """Draws it as `ca render` does. A GIF covers `gens` generations, or else one period."""
        data = self._input.picture(format, spell_optional(gens), cell_size, dark, limits())
        return Picture(format, data)

    def move(self, dx: Count, dy: Count) -> "Pattern":
        """Moved right and down."""
        return self._place("move", dx, dy)

    def at(self, x: Count, y: Count) -> "Pattern":
        """With the top-left corner of its box there."""
        return self._place("at", x, y)

    def rotate(self, degrees: int = 90) -> "Pattern":
        """Turned clockwise by a multiple of 90 degrees. The top-left corner of its box stays."""
        return self._place("rotate", degrees)

    def flip_x(self) -> "Pattern":
        """Mirrored left to right, in the same box."""
        return self._place("flip_x")

    def flip_y(self) -> "Pattern":
        """Mirrored top to bottom, in the same box."""
        return self._place("flip_y")

    def crop(self, x: Count, y: Count, width: Count, height: Count) -> "Pattern":
        """The cells in a rectangle."""
        return self._place("crop", x, y, width, height)

    def tile(self, nx: Count, ny: Count, dx: Count, dy: Count) -> "Pattern":
        """`nx` by `ny` copies, `dx` columns and `dy` rows apart."""
        return self._place("tile", nx, ny, dx, dy)

    def step(
        self, gens: Count = 1, *, max_memory: Size | None = None, timeout: Duration | None = None
    ) -> "Pattern":
        """So many generations later.

        A negative number rewinds what is made of still lifes, oscillators and spaceships, and
        raises `InputError` unless the result leads to this pattern.
        """
        bounds = limits(None, max_memory, timeout)
        return Pattern._of(_native.step(self._input, spell(gens), bounds))

    def find(
        self, part: "PatternLike", *, margin: int = 1, any_orientation: bool = True
    ) -> list["Pattern"]:
        """Each copy of `part`, where it lies, that has no other cell within `margin` of it."""
        found = _native.find(self._input, self._operand(part), margin, any_orientation)
        return [Pattern._of(native) for native in found]

    def replace(
        self,
        old: "PatternLike",
        new: "PatternLike",
        *,
        margin: int = 1,
        any_orientation: bool = True,
    ) -> "Pattern":
        """With `new` for each `old` that `find` gives, turned and moved as that is."""
        before, after = self._operand(old), self._operand(new)
        return Pattern._of(_native.replace(self._input, before, after, margin, any_orientation))

    def _place(self, method: str, *numbers: Count) -> "Pattern":
        return Pattern._of(_native.place(self._input, method, [spell(each) for each in numbers]))

    def _operand(self, other: "PatternLike") -> _native.Input:
        """What is not yet a pattern is read under this one's rule."""
        return (other if isinstance(other, Pattern) else Pattern(other, self.rule))._input

    def _combine(self, operator: str, other: "PatternLike") -> "Pattern":
        return Pattern._of(_native.combine(self._input, operator, self._operand(other)))

    def __add__(self, other: "PatternLike") -> "Pattern":
        return self._combine("+", other)

    __or__ = __add__

    def __sub__(self, other: "PatternLike") -> "Pattern":
        return self._combine("-", other)

    def __and__(self, other: "PatternLike") -> "Pattern":
        return self._combine("&", other)

    def __xor__(self, other: "PatternLike") -> "Pattern":
        return self._combine("^", other)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Pattern):
            return NotImplemented
        return _native.are_equal(self._input, other._input)

    def __hash__(self) -> int:
        return hash((self.population, self.bounds))

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> NDArray[Any]:
        if copy is False:
            raise ValueError("a pattern holds no array, so it must be copied")
        return np.asarray(self.to_numpy(), dtype=dtype)

    def __reduce__(self) -> tuple[Callable[..., "Pattern"], tuple[bytes, Rule]]:
        return Pattern, (self.to_text(self._input.lossless_format()).encode(), self.rule)

    def __repr__(self) -> str:
        return f"<Pattern {self.rule}, generation {self.generation}, population {self.population}>"

    def _repr_png_(self) -> bytes:
        return self.picture().data


PatternLike: TypeAlias = Pattern | str | bytes | os.PathLike[str] | ArrayLike


def run(
    pattern: PatternLike,
    gens: Count = 100,
    rule: RuleLike | None = None,
    *,
    markings: bool = False,
    engine: Engine = "auto",
    threads: int | None = None,
    max_memory: Size | None = None,
    timeout: Duration | None = None,
) -> Pattern:
    """The pattern after this many generations. Raises `LimitError` if a limit stops it first."""
    start = Pattern(pattern, rule, markings=markings)._input
    return Pattern._of(start.run(spell(gens), engine, limits(threads, max_memory, timeout)))
