"""Lines up two guns so that their gliders meet as a known pair does, and saves that as LifeHistory.

Usage: python python/examples/streams.py [FILE]
"""

import sys

import lifeplane
from lifeplane import Universe

VANISHING_PAIR = "bo$2bo6bo$3o5bo$8b3o!"
DELAY = 160
GENERATIONS = 600


def course(life: Universe, heading: str) -> tuple[int, int]:
    """The lane and the timing of the first glider that flies this way."""
    gliders = lifeplane.find(life, "glider", any_phase=True)
    return min(
        (glider.lane, glider.timing)
        for glider in gliders
        if glider.heading == heading and glider.lane is not None and glider.timing is not None
    )


def aimed(gun: Universe, pair: Universe) -> Universe:
    """The gun, placed so that its first glider flies as one of the pair does, but `DELAY` later."""
    [(_, heading, (dx, dy), _)] = lifeplane.identify(gun).streams
    lane, timing = course(pair, heading)
    own_lane, own_timing = course(gun.advanced(100), heading)
    # A cell down takes 1 off x - y, or adds 1 to x + y, and leaves the timing as it is.
    gun = gun.translated(0, (own_lane - lane) * dx * dy)
    # A cell along the lane makes it 4 generations earlier, and a head start makes up the rest.
    cells, head_start = divmod(own_timing - (timing + DELAY), 4)
    gun = gun.translated(cells * dx, cells * dy).advanced(head_start)
    gun.generation = 0
    return gun


def line_up() -> Universe:
    gun, pair = Universe("gosper-gun"), Universe(VANISHING_PAIR)
    return aimed(gun, pair) | aimed(gun.transformed("flip-x"), pair)


if __name__ == "__main__":
    guns, path = line_up(), sys.argv[1] if sys.argv[1:] else "streams.rle"
    guns.advanced(GENERATIONS).save(path, envelope=guns.envelope(GENERATIONS))
    whole = lifeplane.identify(guns)
    print(f"{path}: the two guns together are of the kind {whole.kind}, with period {whole.period}")
