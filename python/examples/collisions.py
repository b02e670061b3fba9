"""Surveys every collision of two gliders, and lists what the 71 distinct ones leave."""

from collections import Counter
from collections.abc import Iterator

import lifeplane
from lifeplane import Universe

GLIDER = "bo$2bo$3o!"
DISTANCE = 16
LANES = 12
GENERATIONS = 64


def pairs() -> Iterator[tuple[Universe, Universe]]:
    """Yields a glider that flies south-east, and one that comes across its path or against it."""
    first = Universe(GLIDER)
    for phase in range(4):
        crossing = first.advanced(phase).transformed("flip-x")
        oncoming = first.advanced(phase).transformed("rotate180")
        for lane in range(-LANES, LANES):
            for gap in (DISTANCE, DISTANCE + 1):
                yield first, crossing.translated(gap, lane)
                yield first, oncoming.translated(gap + lane, gap)


def last_moment_apart(first: Universe, second: Universe) -> Universe | None:
    """The two gliders just before they first affect each other, or None if they miss."""
    both = first | second
    for _ in range(GENERATIONS):
        first, second, later = first.advanced(1), second.advanced(1), both.advanced(1)
        if later != first | second:
            return both
        both = later
    return None


def survey() -> list[Universe]:
    """One of each collision, whatever its place and orientation."""
    moments = (last_moment_apart(first, second) for first, second in pairs())
    return list({both.digest(): both for both in moments if both is not None}.values())


def describe(collision: Universe) -> str:
    ash = lifeplane.settle(collision).ash
    if ash is None:
        return "no end"
    names = Counter(part.name or part.apgcode for part in ash.objects)
    return ", ".join(f"{count} {name}" for name, count in sorted(names.items())) or "nothing"


if __name__ == "__main__":
    collisions = survey()
    for outcome, count in Counter(map(describe, collisions)).most_common():
        print(f"{count:>3}  {outcome}")
    print(f"{len(collisions):>3}  collisions in all")
