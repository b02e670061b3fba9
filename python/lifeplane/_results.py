"""The values that calls return. The extension fills in their fields in this order."""

import base64
import os
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from ._lifeplane import Universe, _write_atomically


class Rect(NamedTuple):
    """A rectangle of cells, from its top-left one. x runs right and y down."""

    x: int
    y: int
    width: int
    height: int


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

    def save(self, path: str | os.PathLike[str]) -> None:
        """Writes the file, whole or not at all. Its extension must name the format."""
        if not os.fspath(path).lower().endswith(f".{self.format}"):
            raise ValueError(f"{os.fspath(path)!r} does not end in .{self.format}, the format of this image")
        _write_atomically(path, self.data)

    def _repr_html_(self) -> str:
        return f'<img src="data:image/{self.format};base64,{base64.b64encode(self.data).decode()}">'
