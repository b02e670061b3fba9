"""Conway's Game of Life on a plane without borders.

>>> gun = Universe("gosper-gun")
>>> gun.advance(2**40)
>>> gun.population
183251938004
"""

from ._census import census
from ._lifeplane import (
    Census,
    Rule,
    Universe,
    __version__,
    check_period,
    check_step,
    cross_check,
    find,
    identify,
    load,
    names,
    settle,
    settle_all,
    statistics,
)
from ._results import (
    Ash,
    Counterexample,
    Difference,
    Fate,
    Identity,
    Image,
    Lifespan,
    Match,
    Object,
    Rect,
    Soups,
    Statistics,
    Stream,
    Tally,
)

__all__ = [
    "Ash",
    "Census",
    "Counterexample",
    "Difference",
    "Fate",
    "Identity",
    "Image",
    "Lifespan",
    "Match",
    "Object",
    "Rect",
    "Rule",
    "Soups",
    "Statistics",
    "Stream",
    "Tally",
    "Universe",
    "__version__",
    "census",
    "check_period",
    "check_step",
    "cross_check",
    "find",
    "identify",
    "load",
    "names",
    "settle",
    "settle_all",
    "statistics",
]
