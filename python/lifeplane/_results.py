"""The values that calls return. The extension fills in their fields in this order.

A field that a class gains comes last, has a default, and takes no part in `==`. So the values of an
earlier release can still be built, compared and unpickled.
"""

import base64
import os
from collections.abc import Callable
from dataclasses import dataclass, field
from fractions import Fraction
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

from ._lifeplane import Universe, _write_atomically


class Rect(NamedTuple):
    """A rectangle of cells, from its top-left one. x runs right and y down."""

    x: int
    y: int
    width: int
    height: int


class Stream(NamedTuple):
    """The spaceships of one kind that a gun or a puffer sends one way, and how many in its period."""

    apgcode: str
    heading: str
    displacement: tuple[int, int]
    total: int


@dataclass(frozen=True)
class Identity:
    """What a pattern is, or turns into."""

    kind: Literal[
        "dies", "still-life", "oscillator", "spaceship", "gun", "puffer", "wickstretcher", "unknown"
    ]
    generation: int | None
    """From when it repeats, is dead, or has settled."""
    period: int | None
    displacement: tuple[int, int] | None
    speed: str | None
    apgcode: str | None
    name: str | None
    emits: dict[str, int] = field(hash=False)
    """The objects that a gun or a puffer makes in one period, by apgcode."""
    growth: Literal["linear", "quadratic", "other"] | None
    """Proved if the kind is known, and otherwise only measured."""
    reason: Literal["generations", "period", "population", "settles", "wrong-period"] | None
    """Why the kind is unknown. The first three name the `max_` limit to raise."""
    min_rule: str | None = field(default=None, compare=False)
    """The least isotropic rule in which a still life, an oscillator or a spaceship has the same phases."""
    max_rule: str | None = field(default=None, compare=False)
    """The greatest."""
    no_rule_range: str | None = field(default=None, compare=False)
    """Why those two are None, if they are."""
    streams: tuple[Stream, ...] = field(default=(), compare=False)
    """The spaceships among what it emits, by direction."""


@dataclass(frozen=True)
class Statistics:
    """The figures of one period."""

    heat: float
    volatility: float
    rotor: int
    stator: int
    least_population: int
    most_population: int
    mod_period: int
    envelope: Universe


@dataclass(frozen=True)
class Object:
    """One still life, oscillator or spaceship of an ash."""

    apgcode: str
    name: str | None
    period: int
    displacement: tuple[int, int]
    bounds: Rect
    pattern: Universe


@dataclass(frozen=True)
class Ash:
    """A pattern at the generation at which it has settled."""

    generation: int
    population: int
    counts: dict[str, int] = field(hash=False)
    """How many objects there are of each apgcode."""
    objects: list[Object] = field(repr=False, hash=False)

    if not TYPE_CHECKING:

        def __getattr__(self, name: str) -> Any:
            make = vars(self).get("_make_objects") if name == "objects" else None
            if make is not None:
                vars(self).setdefault(name, make())
                vars(self).pop("_make_objects", None)
            return object.__getattribute__(self, name)

    def __getstate__(self) -> dict[str, Any]:
        return {"objects": self.objects, **vars(self)}


def _deferred_ash(
    generation: int, population: int, counts: dict[str, int], make_objects: Callable[[], list[Object]]
) -> Ash:
    """An ash whose objects are made when they are first read, as that takes longer than settling it."""
    ash = object.__new__(Ash)
    vars(ash).update(generation=generation, population=population, counts=counts, _make_objects=make_objects)
    return ash


@dataclass(frozen=True)
class Fate:
    """What becomes of a pattern: an ash if it settles, and otherwise an identity."""

    kind: Literal["settles", "grows", "unknown"]
    ash: Ash | None
    identity: Identity | None


@dataclass(frozen=True)
class Match:
    """A place where a target was found, after `phase` generations and a turn by `symmetry`."""

    bounds: Rect
    phase: int
    symmetry: str
    displacement: tuple[int, int] | None
    """How far it moves in one period, if it is a spaceship."""
    heading: str | None = field(default=None, compare=False)
    """The direction of that, from "N" and "NE" to "NW", with north up."""
    lane: int | None = field(default=None, compare=False)
    """The line on which it flies: the least y, x, x - y or x + y of any cell that it ever has."""
    timing: int | None = field(default=None, compare=False)
    """The generation at which it reaches x = 0, or y = 0 if it moves more up or down than sideways."""


class Tally(NamedTuple):
    """How often a census saw an object, and the first soup that leaves one."""

    total: int
    sample: int


class Lifespan(NamedTuple):
    """How long a soup took to settle."""

    soup: int
    generations: int


class Soups(NamedTuple):
    """How many soups came to one kind of end, and the first ten."""

    total: int
    samples: list[int]


@dataclass(frozen=True)
class Counterexample:
    """A small board on which a step function fails. Print it to see the boards side by side.

    `actual` is None if the function raised an exception, or left something other than whole numbers.
    """

    board: list[list[int]]
    expected: list[list[int]]
    actual: list[list[int]] | None
    message: str = field(repr=False)

    def __str__(self) -> str:
        return self.message


@dataclass(frozen=True)
class Difference:
    """The first cell in which an array and the plane differ."""

    generation: int
    row: int
    column: int
    alive_in_array: bool
    message: str = field(repr=False)

    def __str__(self) -> str:
        return self.message


@dataclass(frozen=True)
class Image:
    """A picture file in memory, which a notebook shows."""

    format: Literal["png", "gif"]
    data: bytes = field(repr=False)
    window: Rect | None = field(default=None, compare=False)
    """The cells that a picture covers, or the first frame of an animation. A plot has none."""
    scale: Fraction | None = field(default=None, compare=False)
    """The pixels to a cell along a side: 8, or zoomed out 1/64."""

    def save(self, path: str | os.PathLike[str]) -> None:
        """Writes the file, whole or not at all. Its extension must name the format."""
        if not os.fspath(path).lower().endswith(f".{self.format}"):
            raise ValueError(f"{os.fspath(path)!r} does not end in .{self.format}, the format of this image")
        _write_atomically(path, self.data)

    def _repr_html_(self) -> str:
        return f'<img src="data:image/{self.format};base64,{base64.b64encode(self.data).decode()}">'
