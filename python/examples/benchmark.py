"""Times the two examples against the same loops in lifelib, and arrays against NumPy's bit packing.

Usage: python python/examples/benchmark.py, with `lifeplane` and `python-lifelib` installed.
With the argument `batches`, it times `settle_all` and a Dask cluster instead, and needs `dask[distributed]`.
"""

import importlib
import sys
import time
from collections.abc import Callable, Iterator
from typing import Any

import catalysts
import collisions
import numpy as np

import lifeplane
from lifeplane import Census, Universe

ROUNDS = 5
SIDE = 4096
SOUPS = 20_000
ORIENTATIONS = ["identity", "rot90", "rot180", "rot270", "flip_x", "flip_y", "swap_xy", "swap_xy_flip"]


def lifelib_catalysts(tree: Any) -> int:
    reaction = tree.pattern(catalysts.HERSCHEL)
    undisturbed = reaction[catalysts.GENERATIONS]
    found = 0
    for cells in catalysts.CATALYSTS.values():
        turned = (tree.pattern(cells)(orientation) for orientation in ORIENTATIONS)
        for catalyst in {pattern.digest(): pattern for pattern in turned}.values():
            left, top, _, _ = catalyst.bounding_box
            for x in range(-catalysts.REACH, catalysts.REACH):
                for y in range(-catalysts.REACH, catalysts.REACH):
                    placed = catalyst(x - left, y - top)
                    if (placed & reaction).nonempty():
                        continue
                    end = (reaction + placed)[catalysts.GENERATIONS]
                    found += bool((placed - end).empty() and end != undisturbed + placed)
    return found


def lifelib_pairs(tree: Any) -> Iterator[tuple[Any, Any]]:
    first = tree.pattern(collisions.GLIDER)
    for phase in range(4):
        crossing, oncoming = first[phase]("flip_x"), first[phase]("rot180")
        for lane in range(-collisions.LANES, collisions.LANES):
            for gap in (collisions.DISTANCE, collisions.DISTANCE + 1):
                yield first, crossing(gap, lane)
                yield first, oncoming(gap + lane, gap)


def lifelib_collisions(tree: Any) -> int:
    distinct = set()
    for first, second in lifelib_pairs(tree):
        both = first + second
        for _ in range(collisions.GENERATIONS):
            first, second, later = first[1], second[1], both[1]
            if later != first + second:
                distinct.add(both.octodigest())
                break
            both = later
    return len(distinct)


def race(name: str, ours: Callable[[], int], peer: str, theirs: Callable[[], int]) -> None:
    """Prints the best time of each. They take turns, and must give the same count."""
    best = [float("inf")] * 2
    counts = set()
    for _ in range(ROUNDS):
        for index, contestant in enumerate([ours, theirs]):
            start = time.perf_counter()
            counts.add(contestant())
            best[index] = min(best[index], time.perf_counter() - start)
    if len(counts) > 1:
        raise SystemExit(f"{name}: the results differ: {counts}")
    print(f"| {name} | {best[0] * 1e3:.0f} ms | {peer}, {best[1] * 1e3:.0f} ms | {best[1] / best[0]:.2f}× |")


def batches() -> None:
    dask = importlib.import_module("distributed")
    soups = [Census("bench").soup(number) for number in range(SOUPS)]
    print("| Task | lifeplane | Against | Speed |\n|---|---|---|---|")
    race(
        f"`settle_all` of {SOUPS} soups",
        lambda: len(lifeplane.settle_all(soups)),
        "their census",
        lambda: lifeplane.census("bench", SOUPS).soups,
    )
    # A scheduler serves HTTP even without its dashboard, and two cannot share the usual port.
    scheduler = {"dashboard": False, "dashboard_address": "127.0.0.1:0"}
    options = {"threads_per_worker": 1, "host": "127.0.0.1", "scheduler_kwargs": scheduler}
    with (
        dask.LocalCluster(n_workers=2, **options) as pair,
        dask.LocalCluster(n_workers=1, **options) as single,
        dask.Client(pair) as two,
        dask.Client(single) as one,
    ):
        # Dask would remember the results of an earlier round, if it took them for the same tasks.
        race(
            f"A census of {5 * SOUPS} soups on two Dask workers",
            lambda: lifeplane.census("bench", 5 * SOUPS, executor=two.get_executor(pure=False)).soups,
            "one worker",
            lambda: lifeplane.census("bench", 5 * SOUPS, executor=one.get_executor(pure=False)).soups,
        )


def main() -> None:
    import lifelib

    # Each round has a new tree, since an old one would remember every result.
    new_tree = lifelib.load_rules("b3s23").lifetree
    array = np.random.default_rng(1).integers(0, 2, (SIDE, SIDE), dtype=np.uint8)
    print("| Task | lifeplane | Against | Speed |\n|---|---|---|---|")
    race(
        "Catalyst search",
        lambda: len(list(catalysts.search())),
        "lifelib",
        lambda: lifelib_catalysts(new_tree()),
    )
    race(
        "Two-glider survey",
        lambda: len(collisions.survey()),
        "lifelib",
        lambda: lifelib_collisions(new_tree()),
    )
    race(
        f"A {SIDE}×{SIDE} array, in and out",
        lambda: int(Universe(array).to_numpy()[-1].sum()),
        "`packbits` and `unpackbits`",
        lambda: int(np.unpackbits(np.packbits(array))[-SIDE:].sum()),
    )


if __name__ == "__main__":
    if sys.argv[1:] == ["batches"]:
        batches()
    else:
        main()
