"""The GIL, Ctrl-C, progress and other processes."""

import io
import multiprocessing
import signal
import threading

import numpy as np
import pytest
from tqdm import tqdm

import lifeplane
from lifeplane import Census, Universe

FOR_EVER = 10**15


def endless():
    """A gun on tiles, which cannot leap."""
    life = Universe("gosper-gun")
    life.engine = "tiles"
    return life


def interrupt(call):
    """Sends Ctrl-C from another thread, which can run only if the call has let go of the GIL."""
    # A job that was started in the background ignores the signal.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    threading.Timer(0.2, signal.raise_signal, [signal.SIGINT]).start()
    with pytest.raises(KeyboardInterrupt):
        call()


def test_ctrl_c_leaves_the_state_whole():
    life = endless()
    interrupt(lambda: life.advance(FOR_EVER))
    assert life.generation > 0 and life == Universe("gosper-gun").advanced(life.generation)

    census = Census("demo")
    interrupt(lambda: census.search(FOR_EVER))
    assert census.soups > 0 and census == lifeplane.census("demo", census.soups)
    exploding = Census("demo", rule="B2/S", max_generations=FOR_EVER, max_population=FOR_EVER)
    interrupt(lambda: exploding.search(100))
    assert exploding.soups == 0
    interrupt(lambda: lifeplane.check_period(endless(), FOR_EVER))
    interrupt(lambda: endless().plot(FOR_EVER))


def test_progress_adds_up_in_tqdm():
    with tqdm(total=2**40, file=io.StringIO()) as bar:
        Universe("gosper-gun").advance(2**40, progress=bar.update)
        assert bar.n == 2**40
    amounts = []
    lifeplane.census("demo", 500, progress=amounts.append)
    assert sum(amounts) == 500


def test_a_callback_cancels_by_raising_and_cannot_touch_the_run():
    life = endless()
    with pytest.raises(ZeroDivisionError):
        life.advance(FOR_EVER, progress=lambda done: 1 / 0)
    with pytest.raises(RuntimeError, match="borrowed"):
        life.advance(FOR_EVER, progress=lambda done: life.step())
    assert life == Universe("gosper-gun").advanced(life.generation)


def work(life):
    return life.advanced(64), lifeplane.census("demo", 100)


@pytest.mark.filterwarnings("ignore:.*fork")
@pytest.mark.parametrize("method", sorted({"fork", "spawn"} & set(multiprocessing.get_all_start_methods())))
def test_children_use_threads_after_their_parent_has(method):
    life = Universe(np.random.default_rng(1).integers(0, 2, (2048, 2048), dtype=np.uint8))
    expected = work(life)
    with multiprocessing.get_context(method).Pool(2) as pool:
        assert pool.map_async(work, [life, life]).get(timeout=120) == [expected, expected]


def test_ctrl_c_stops_batches_envelopes_finding_and_rewinding():
    interrupt(lambda: lifeplane.settle_all(["lidka"] * 10**4))
    interrupt(lambda: Universe("gosper-gun").envelope(FOR_EVER))
    interrupt(Universe("gosper-gun").advanced(2**40).components)
    soup = Universe(np.random.default_rng(1).integers(0, 2, (4096, 4096), dtype=np.uint8))
    interrupt(lambda: lifeplane.find(soup, "queen-bee-shuttle", any_phase=True))
    glider = Universe("glider")
    glider.engine = "set"
    interrupt(lambda: glider.rewound(FOR_EVER))
