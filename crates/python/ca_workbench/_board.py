"""Boards: arrays of states."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _native
from ._arguments import Count, count, limits
from ._native import InputError
from ._rule import RuleLike, rule_text


def as_states(board: ArrayLike) -> NDArray[np.uint8]:
    """The board as row-major bytes: itself if it is that already, else an exact copy."""
    try:
        array = np.asarray(board)
    except ValueError as error:
        raise InputError("the rows of a board must be equally long") from error
    if array.ndim != 2 or array.dtype.kind not in "buif":
        raise InputError(f"a board is a 2-D array of numbers, not {array.ndim}-D of {array.dtype}")
    if array.dtype.kind == "b":
        array = array.view(np.uint8)
    elif array.dtype != np.uint8:
        faults = np.argwhere(~((array >= 0) & (array <= 255) & (array == np.floor(array))))
        if len(faults):
            row, column = faults[0]
            value = array[row, column]
            raise InputError(
                f"the cell in row {row}, column {column} is {value}, which is no state"
            )
    return np.ascontiguousarray(array, dtype=np.uint8)


def step_board(
    board: NDArray[Any] | list[list[int]], rule: RuleLike = "B3/S23", gens: Count = 1
) -> None:
    """Advances a board of 0s and 1s in place, with dead cells outside it.

    A row-major `uint8` or `bool` array is not copied. For long runs `run` is far faster.
    """
    states = as_states(board)
    if isinstance(board, np.ndarray) and not board.flags.writeable:
        raise InputError("the board is read-only")
    _native.step_board(states, rule_text(rule), count(gens), limits(threads=1))
    if isinstance(board, list):
        for row, next_row in zip(board, states.tolist(), strict=True):
            row[:] = next_row
    elif not np.may_share_memory(board, states):
        board[...] = states
