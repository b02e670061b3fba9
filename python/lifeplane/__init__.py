"""Conway's Game of Life on a plane without borders.

>>> gun = Universe("gosper-gun")
>>> gun.advance(2**40)
>>> gun.population
183251938004
"""

from ._lifeplane import (
    Census,
    Universe,
    __version__,
    census,
    check_period,
    check_step,
    cross_check,
    find,
    identify,
    load,
    names,
    settle,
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
    "Soups",
    "Statistics",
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
    "statistics",
]
