"""A census in one call: here or on an executor's workers, and perhaps with checkpoints."""

import operator
import os
import time
from collections.abc import Callable, Generator, Iterator
from concurrent.futures import BrokenExecutor, CancelledError, Executor, Future
from contextlib import closing
from itertools import islice
from pathlib import Path
from queue import SimpleQueue

from ._lifeplane import Census, Rule, _write_atomically

CHECKPOINT_SECONDS = 5.0
ATTEMPTS = 3
"""A task that fails so often has not just met a lost worker."""


def census(
    seed: str,
    soups: int,
    *,
    rule: Rule | str = "B3/S23",
    symmetry: str = "C1",
    max_generations: int | None = None,
    max_period: int | None = None,
    max_population: int | None = None,
    executor: Executor | None = None,
    checkpoint: str | os.PathLike[str] | None = None,
    soups_per_task: int | None = None,
    max_tasks: int = 64,
    progress: Callable[[int], object] | None = None,
) -> Census:
    """A `Census` of the first so many soups of `seed`.

    With an `executor`, each task searches `soups_per_task` soups on one thread, and at most
    `max_tasks` are in flight. A task that fails is submitted again. The result is the same.

    With a `checkpoint`, the soups that are done are saved to that file every few seconds, at the
    end and after any exception. If the file is there, the same call carries on from it.
    """
    found = Census(
        seed,
        rule=rule,
        symmetry=symmetry,
        max_generations=max_generations,
        max_period=max_period,
        max_population=max_population,
    )
    if not 0 <= operator.index(soups) < 2**64:
        raise OverflowError(f"the number of soups must be from 0 to 2**64 - 1, not {soups}")
    size = min(max(soups // 64, 100), 10_000) if soups_per_task is None else soups_per_task
    if min(operator.index(size), operator.index(max_tasks)) < 1:
        raise ValueError("soups_per_task and max_tasks must be at least 1")
    if executor is None and checkpoint is None:
        found.search(soups, progress=progress)
        return found
    if executor is not None and not isinstance(executor, Executor):
        raise TypeError(
            f"expected a concurrent.futures.Executor, not {type(executor).__name__}. "
            "A Dask client gives one by get_executor()"
        )

    blank = found.to_json()
    if checkpoint is not None:
        _resume(found, soups, Path(checkpoint))

    def save() -> float:
        if checkpoint is not None:
            _write_atomically(checkpoint, f"{found.to_json()}\n".encode())
        return time.monotonic() + CHECKPOINT_SECONDS

    # The first save proves that the file can be written.
    due = save()
    if progress and found.soups:
        progress(found.soups)
    ranges = _missing(found.searched, soups, size)
    parts = _on_workers(executor, blank, ranges, max_tasks) if executor else _here(blank, ranges)
    with closing(parts):
        try:
            for part in parts:
                # This refuses a soup that has been counted.
                found.merge(part)
                if progress:
                    progress(part.soups)
                if time.monotonic() >= due:
                    due = save()
        finally:
            save()
    return found


def _resume(found: Census, soups: int, path: Path) -> None:
    try:
        found.merge(Census.from_json(path.read_text(encoding="utf-8")))
    except FileNotFoundError:
        return
    except ValueError as error:
        raise ValueError(f"{str(path)!r} is no checkpoint of this search: {error}") from None
    if any(end > soups for _, end in found.searched):
        raise ValueError(f"{str(path)!r} is no checkpoint of this search: it goes past {soups} soups")


def _missing(searched: list[tuple[int, int]], soups: int, size: int) -> Iterator[range]:
    """The soups that have not been searched, in ranges of at most `size`."""
    gap = 0
    for start, end in [*searched, (soups, soups)]:
        for first in range(gap, start, size):
            yield range(first, min(first + size, start))
        gap = end


def _search(blank: str, soups: range, threads: int, _attempt: int = 0) -> Census:
    """One task. Dask takes equal calls for one task, so the attempt tells a new one from a failed one."""
    part = Census.from_json(blank)
    part.threads = threads
    part.search(len(soups), first=soups.start)
    return part


def _here(blank: str, ranges: Iterator[range]) -> Generator[Census, None, None]:
    return (_search(blank, soups, 0) for soups in ranges)


def _on_workers(
    executor: Executor, blank: str, ranges: Iterator[range], max_tasks: int
) -> Generator[Census, None, None]:
    """Yields the census of each range once, as it comes in."""
    in_flight: dict[Future[Census], tuple[range, int]] = {}
    # Unlike `wait`, a callback also hears of a task that the executor cancels as it shuts down.
    ended: SimpleQueue[Future[Census]] = SimpleQueue()

    def submit(soups: range, attempt: int) -> None:
        task = executor.submit(_search, blank, soups, 1, attempt)
        in_flight[task] = soups, attempt
        task.add_done_callback(ended.put)

    try:
        while True:
            for soups in islice(ranges, max_tasks - len(in_flight)):
                submit(soups, 1)
            if not in_flight:
                return
            task = ended.get()
            soups, attempt = in_flight.pop(task)
            failure = CancelledError() if task.cancelled() else task.exception()
            if failure is None:
                yield task.result()
            elif attempt < ATTEMPTS and not isinstance(failure, BrokenExecutor):
                submit(soups, attempt + 1)
            else:
                raise failure
    finally:
        for task in in_flight:
            task.cancel()
