"""Sources, running, set algebra, indexing and files. Expected cells come from Python's own sets."""

import copy
import itertools
import operator
import pickle
import random
from pathlib import Path

import numpy as np
import pytest

import lifeplane
from lifeplane import Universe

GLIDER = {(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)}
ROWS = [[0, 1, 0], [0, 0, 1], [1, 1, 1]]


def soup(seed):
    chance = random.Random(seed)
    return {(chance.randrange(-70, 70), chance.randrange(-9, 9)) for _ in range(900)}


@pytest.mark.parametrize("source", ["glider", "Glider", "bo$2bo$3o!", ".O.\n..O\nOOO", ROWS, np.array(ROWS)])
def test_every_source_gives_the_same_cells(source):
    assert set(Universe(source)) == GLIDER


def test_apgcodes_pairs_and_rules():
    assert Universe("xq4_153").digest() == Universe.from_cells(iter(GLIDER)).digest()
    assert Universe("x = 1, y = 1, rule = B36/S23\no!").rule == "B36/S23"
    assert Universe("glider", rule="highlife").rule == "B36/S23"
    assert not Universe() and Universe().bounds is None
    assert all(Universe(name) for name in lifeplane.names())


def test_published_runs():
    life = Universe("r-pentomino")
    life.step()
    later = life.advanced(1102)
    assert (life.generation, later.generation, later.population) == (1, 1103, 116)
    glider = Universe("glider").advanced(4 << 58)
    assert glider.bounds == (1 << 58, 1 << 58, 3, 3)
    assert glider.offset_from(Universe("glider")) == (1 << 58, 1 << 58)
    assert Universe("block").advanced(10**30).generation == 10**30
    assert Universe("glider").rewound(4) == Universe("glider").translated(-1, -1)


@pytest.mark.parametrize("name", ["or", "and", "xor", "sub"])
def test_operators_are_those_of_sets(name):
    plain, in_place = getattr(operator, f"__{name}__"), getattr(operator, f"__i{name}__")
    a, b = soup(1), soup(2)
    life = Universe.from_cells(a)
    assert set(plain(life, Universe.from_cells(b))) == plain(a, b) and set(life) == a
    assert in_place(life, Universe.from_cells(b)) is life and set(life) == plain(a, b)
    assert set(in_place(life, life)) == plain(plain(a, b), plain(a, b))
    with pytest.raises(TypeError):
        plain(life, b)


def test_moving_and_comparing():
    life = Universe("glider")
    assert set(life.transformed("rotate90").translated(5, -7)) == {(5 - y, x - 7) for x, y in GLIDER}
    assert [len(Universe(name).orientations()) for name in ["block", "beehive", "glider"]] == [1, 2, 8]
    assert len({turned.canonical().to_text() for turned in life.orientations()}) == 1
    assert life.translated(3, 4).normalized() == life != "glider"
    assert (1, 0) in life and (0, 0) not in life and "x" not in life and (10**30, 0) not in life
    assert life[:2, :].is_subset(life) and life[:2, :].is_disjoint(life[2:, :])


def test_iteration_is_lazy_and_outlives_changes():
    gun = Universe("gosper-gun").advanced(2**40)
    cells, before = iter(gun), gun.copy()
    del gun[:, :]
    assert all(cell in before for cell in itertools.islice(cells, 100))
    assert (len(gun), len(before)) == (0, 183_251_938_004)


def test_slices_read_and_assign():
    cells, other = soup(3), soup(4)
    inside = set(itertools.product(range(-5, 66), range(-3, 2)))
    life = Universe.from_cells(cells)
    assert set(life[-5:66, -3:2]) == cells & inside and not life[5:-5, :]
    life[-5:66, -3:2] = Universe.from_cells(other)
    assert set(life) == cells - inside | other & inside
    life[-5:66, -3:2] = 1
    life[:0, :] = life
    assert set(life) == cells | inside
    life[:, :] = 0
    life[10:13, -2:1] = ROWS
    life[0, 0] = np.True_
    assert set(life) == {(x + 10, y - 2) for x, y in GLIDER} | {(0, 0)}
    assert life[0, 0] is True and life[np.array([1, 0])] is False


@pytest.mark.parametrize("clone", [copy.copy, copy.deepcopy, lambda life: pickle.loads(pickle.dumps(life))])
@pytest.mark.parametrize("rule", ["B3/S23", "B36/S23:T99,80", "B03/S23"])
@pytest.mark.parametrize("source", [None, "glider"])
def test_copies_keep_everything(clone, rule, source):
    life = Universe(source, rule).advanced(7)
    life.name, life.threads, life.memory_budget = "two\nlines", 1, 1 << 28
    twin = clone(life)
    facts = operator.attrgetter("rule", "generation", "name", "threads", "memory_budget", "engine")
    assert twin == life and facts(twin) == facts(life)
    twin[20, 20] = 1
    assert twin != life


def test_a_stored_pickle_loads():
    life = pickle.loads((Path(__file__).parent / "glider.pickle").read_bytes())
    assert (set(life), life.generation) == ({(x + 1, y + 1) for x, y in GLIDER}, 4)


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize("extension", ["rle", "mc", "mc.gz", "cells", "lif", "json", "csv", "npy"])
def test_files_keep_the_cells(tmp_path, extension):
    Universe("glider").save(tmp_path / f"glider.{extension}")
    assert set(lifeplane.load(tmp_path / f"glider.{extension}").normalized()) == GLIDER


def test_what_a_format_loses_is_a_warning(tmp_path):
    with pytest.warns(UserWarning, match="rule"):
        Universe("glider", "HighLife").save(tmp_path / "glider.csv")


def assign(key, value):
    Universe("glider")[key] = value


def starve():
    life = Universe("acorn", "B2/S")
    life.memory_budget = 1 << 17
    life.advance(10_000)


@pytest.mark.parametrize(
    ("call", "error", "words"),
    [
        (lambda: Universe("gosper-gnu"), ValueError, "names"),
        (lambda: Universe("x = 3, y = 1\n2o?o!"), ValueError, "line 2"),
        (lambda: Universe("glider", "B9/S"), ValueError, "9"),
        (lambda: Universe(3), TypeError, "not int"),
        (lambda: Universe(Path("a.rle")), TypeError, "load"),
        (lambda: Universe("glider").transformed("twist"), ValueError, "rotate90"),
        (lambda: Universe("glider").advance(-1), OverflowError, "negative"),
        (lambda: Universe("glider").advance(2**1100), OverflowError, "2\\^1100"),
        (lambda: Universe.from_cells([(2**1100, 0)]), OverflowError, "2\\^1100"),
        (lambda: Universe("glider")[0], TypeError, "life"),
        (lambda: Universe("glider")[::2, :], ValueError, "step"),
        (lambda: assign(np.s_[0:3, 0:3], "glider"), TypeError, "translated"),
        (lambda: assign((0, 0), 2), ValueError, "0 or 1"),
        (lambda: assign(np.s_[0:3, 0:2], ROWS), ValueError, "shape"),
        (lambda: lifeplane.load("no-such-file.rle"), FileNotFoundError, "no-such-file"),
        (lambda: Universe("gosper-gun").advanced(2**40).to_numpy(), ValueError, "limit"),
        (lambda: Universe("gosper-gun").advanced(2**40).cells(), MemoryError, "slice"),
        (starve, MemoryError, "budget"),
    ],
)
def test_errors_name_their_cause(call, error, words):
    with pytest.raises(error, match=words):
        call()


def test_a_table_with_birth_on_0_is_warned_of():
    with pytest.warns(UserWarning, match="Golly"):
        Universe("glider", "@TABLE\nn_states:2\nneighborhood:Moore\nsymmetries:none\n0000000001")
