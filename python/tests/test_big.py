"""Integers past 2**62 cells and 2**128 generations."""

import pickle
from pathlib import Path

import numpy as np
import pytest

import lifeplane
from lifeplane import Universe

GLIDER = {(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)}
FAR = 2**198


def far_glider() -> Universe:
    return Universe("glider").advanced(2**200)


def test_far_runs_give_whole_numbers() -> None:
    amounts: list[int] = []
    gun = Universe("gosper-gun").advanced(2**100, progress=amounts.append)
    assert (gun.population, gun.generation, sum(amounts)) == (211275100038038233582783867604, 2**100, 2**100)
    glider = far_glider()
    assert set(glider) == {(x + FAR, y + FAR) for x, y in GLIDER}
    assert glider.bounds == (FAR, FAR, 3, 3)
    assert glider == Universe("glider").translated(FAR, FAR) == Universe.from_cells(glider)
    assert glider.offset_from(Universe("glider")) == (FAR, FAR)
    assert glider.offset_from(Universe("r-pentomino")) is None


def test_far_cells_are_indexed_and_combined() -> None:
    life = far_glider()
    life[-FAR, 5] = 1
    life[FAR : FAR + 2, -1:0] = [[0, 1]]
    assert life[-FAR, 5] and (FAR + 1, -1) in life and (FAR, -1) not in life
    assert life[1:, 0:] == far_glider() and set(life[:0, :]) == {(-FAR, 5)}
    assert set(life - far_glider()) == {(-FAR, 5), (FAR + 1, -1)}
    assert far_glider().is_subset(life) and not life.is_subset(far_glider())
    assert life.is_disjoint(Universe("glider")) and not life.is_disjoint(far_glider())
    del life[:, :FAR]
    assert life.to_numpy().tolist() == [[0, 1, 0], [0, 0, 1], [1, 1, 1]]
    assert life.picture() == Universe("glider").picture()
    assert life.animation() == Universe("glider").animation()


def test_the_ends_of_int64_go_through_arrays() -> None:
    cells = np.array([[-(2**63), -(2**63)], [2**63 - 1, 2**63 - 1]])
    assert np.array_equal(Universe.from_cells(cells).cells(), cells)


def test_pickles_keep_big_numbers() -> None:
    stored = (Path(__file__).parent / "far_glider.pickle").read_bytes()
    for data in [pickle.dumps(far_glider()), stored]:
        life = pickle.loads(data)
        assert (set(life), life.generation) == ({(x + FAR, y + FAR) for x, y in GLIDER}, 2**200)


def test_a_late_generation_survives_ordinary_edits() -> None:
    life = far_glider().normalized()
    assert life.transformed("flip-x").generation == 2**200
    assert life.rewound(4).generation == 2**200 - 4
    with pytest.warns(UserWarning, match="128"):
        assert lifeplane.identify(life).period == 4


def test_what_cannot_exist_is_a_clear_error() -> None:
    gun = Universe("gosper-gun").advanced(2**100)
    for call, error, words in [
        (far_glider().cells, OverflowError, "int64"),
        (far_glider().digest, OverflowError, "within ±2"),
        (lambda: lifeplane.settle(far_glider()), OverflowError, "within ±2"),
        (lambda: gun.translated(2**99999, 0), OverflowError, "1100"),
        (lambda: len(gun), OverflowError, "population"),
        (gun.cells, MemoryError, "limit"),
        (gun.to_numpy, ValueError, "limit"),
        (gun.animation, ValueError, "window"),
    ]:
        with pytest.raises(error, match=words):
            call()
    assert gun.picture().data.startswith(b"\x89PNG")
