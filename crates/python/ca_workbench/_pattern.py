"""Patterns, and running them."""

import base64
import json
import os
import warnings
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
from ._rule import Rule, RuleLike, optional_rule_text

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

    The source is what the command takes (a path, a built-in's name, an apgcode, RLE), the text or
    bytes of any pattern file, a 2-D array of states, or another pattern. `rule` overrides its own.
    """

    def __init__(self, source: "PatternLike", rule: RuleLike | None = None) -> None:
        text = optional_rule_text(rule)
        self._input: _native.Input
        if isinstance(source, Pattern):
            self._input = source._input if text is None else source._input.with_rule(text)
            return
        if isinstance(source, os.PathLike):
            # A path is never a built-in's name.
            os.stat(source)
            self._input = _native.Input.resolve(os.path.join(".", source), text)
        elif isinstance(source, str):
            self._input = _native.Input.resolve(source, text)
        elif isinstance(source, bytes):
            self._input = _native.Input.from_bytes(source, text)
        else:
            self._input = _native.Input.from_array(as_states(source), text)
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
        return Rule(self._summary["rule"])

    @property
    def generation(self) -> int:
        """The generation that it shows."""
        return int(self._summary["generation"])

    @property
    def population(self) -> int:
        """The number of cells that are not dead."""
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

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> NDArray[Any]:
        if copy is False:
            raise ValueError("a pattern holds no array, so it must be copied")
        return np.asarray(self.to_numpy(), dtype=dtype)

    def __reduce__(self) -> tuple[type["Pattern"], tuple[bytes]]:
        return Pattern, (self.to_text(self._input.lossless_format()).encode(),)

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
    engine: Engine = "auto",
    threads: int | None = None,
    max_memory: Size | None = None,
    timeout: Duration | None = None,
) -> Pattern:
    """The pattern after this many generations. Raises `LimitError` if a limit stops it first."""
    start = Pattern(pattern, rule)._input
    return Pattern._of(start.run(spell(gens), engine, limits(threads, max_memory, timeout)))
