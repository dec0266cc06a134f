"""Run, classify and explore cellular automata under any rule.

>>> import ca_workbench as ca
>>> ca.classify("glider").period
4
>>> ca.run("r-pentomino", 1103).population
116
"""

from ._analysis import classify, enumerate_still_lifes, sweep
from ._board import step_board
from ._building import Collision, PlacedObject, Synthesis, check_synthesis, collide, objects, stages
from ._census import census, census_of, periods_and_speeds, soup
from ._native import VERSION as __version__
from ._native import InputError, LimitError
from ._pattern import Pattern, Picture, run
from ._reports import Bounds, Census, Classification, RuleGroup, StillLifes, Sweep
from ._rule import Rule
from ._search import Finds, search_parents, search_ships, search_template
from ._sheet import contact_sheet, sheet, sss_line

__all__ = [
    "Bounds",
    "Census",
    "Classification",
    "Collision",
    "Finds",
    "InputError",
    "LimitError",
    "Pattern",
    "Picture",
    "PlacedObject",
    "Rule",
    "RuleGroup",
    "StillLifes",
    "Sweep",
    "Synthesis",
    "__version__",
    "census",
    "census_of",
    "check_synthesis",
    "classify",
    "collide",
    "contact_sheet",
    "enumerate_still_lifes",
    "objects",
    "periods_and_speeds",
    "run",
    "search_parents",
    "search_ships",
    "search_template",
    "sheet",
    "soup",
    "sss_line",
    "stages",
    "step_board",
    "sweep",
]
