"""Run, classify and explore cellular automata under any rule.

>>> import ca_workbench as ca
>>> ca.classify("glider").period
4
>>> ca.run("r-pentomino", 1103).population
116
"""

from ._analysis import classify, enumerate_still_lifes, sweep
from ._board import step_board
from ._census import census, soup
from ._native import VERSION as __version__
from ._native import InputError, LimitError
from ._pattern import Pattern, Picture, run
from ._reports import Bounds, Census, Classification, RuleGroup, StillLifes, Sweep
from ._rule import Rule

__all__ = [
    "Bounds",
    "Census",
    "Classification",
    "InputError",
    "LimitError",
    "Pattern",
    "Picture",
    "Rule",
    "RuleGroup",
    "StillLifes",
    "Sweep",
    "__version__",
    "census",
    "classify",
    "enumerate_still_lifes",
    "run",
    "soup",
    "step_board",
    "sweep",
]
