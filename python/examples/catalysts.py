"""Finds where a still life can stand beside a Herschel, take part in its reaction, and survive."""

from collections.abc import Iterator

from lifeplane import Universe

HERSCHEL = "o$3o$obo$2bo!"
CATALYSTS = {"block": "2o$2o!", "eater": "2o$obo$2bo$2b2o!", "beehive": "b2o$o2bo$b2o!"}
GENERATIONS = 100
REACH = 20


def search() -> Iterator[tuple[str, Universe]]:
    """Yields the name of each catalyst that works, with the whole starting pattern."""
    reaction = Universe(HERSCHEL)
    undisturbed = reaction.advanced(GENERATIONS)
    for name, cells in CATALYSTS.items():
        for catalyst in Universe(cells).orientations():
            for x in range(-REACH, REACH):
                for y in range(-REACH, REACH):
                    placed = catalyst.translated(x, y)
                    if not placed.is_disjoint(reaction):
                        continue
                    start = reaction | placed
                    end = start.advanced(GENERATIONS)
                    if placed.is_subset(end) and end != undisturbed | placed:
                        yield name, start


if __name__ == "__main__":
    for name, start in search():
        print(f"{name}: {start.to_text('plain-rle').split(maxsplit=9)[-1].strip()}")
