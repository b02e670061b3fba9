"""NumPy in and out, and the cross-check. Expected cells come from NumPy."""

import numpy as np
import pytest

import lifeplane
from lifeplane import Universe

ARRAY = np.random.default_rng(1).integers(0, 2, (70, 131), dtype=np.uint8)


@pytest.mark.parametrize("dtype", ["bool", "uint8", "int8", ">i4", "int64", "uint64", "float16", "float64"])
@pytest.mark.parametrize("view", [lambda a: a, np.transpose, lambda a: a[::-2, 1::3]])
def test_arrays_come_back_whatever_their_type_and_layout(dtype, view):
    array = view(ARRAY.astype(dtype))
    life = Universe(array)
    assert np.array_equal(life.to_numpy((0, 0, *array.shape[::-1])), array)
    assert np.array_equal(life.cells(), np.argwhere(array)[:, ::-1])
    assert Universe.from_cells(np.argwhere(array)[:, ::-1]) == life


def test_booleans_may_be_stored_as_255(tmp_path):
    array = (ARRAY * 255).view(bool)
    np.save(tmp_path / "a.npy", array)
    assert Universe(array) == Universe(array.T).transformed("transpose") == Universe(ARRAY)
    assert lifeplane.load(tmp_path / "a.npy") == Universe(ARRAY)


def test_masked_entries_are_refused_by_name():
    masked = np.ma.array([[1, 1], [0, 1]], mask=[[0, 1], [0, 0]])
    life = Universe()
    for use in [
        Universe,
        Universe.from_cells,
        lambda array: Universe(list(array)),
        lambda array: life.__setitem__((slice(0, 2), slice(0, 2)), array),
    ]:
        with pytest.raises(ValueError, match="masked"):
            use(masked)
    assert Universe(np.ma.array(ARRAY)) == Universe(ARRAY)


def test_a_universe_is_an_array():
    glider = Universe("glider").translated(-5, 9)
    assert np.asarray(glider).tolist() == [[0, 1, 0], [0, 0, 1], [1, 1, 1]]
    assert np.array(glider, dtype=float).dtype == float
    with pytest.raises(ValueError, match="copy"):
        glider.__array__(copy=False)


def test_a_picture_on_a_dark_ground(tmp_path):
    path = tmp_path / "a.png"
    path.write_bytes(Universe("glider").picture(zoom=1).data)
    with pytest.warns(UserWarning, match="dark_ground"):
        lifeplane.load(path)
    assert lifeplane.load(path, dark_ground=True).normalized() == Universe("glider")


def test_windows_and_empty_arrays():
    assert np.array_equal(Universe(ARRAY).to_numpy((-2, -1, 135, 72)), np.pad(ARRAY, [(1, 1), (2, 2)]))
    assert (Universe().to_numpy().shape, Universe().cells().shape) == ((0, 0), (0, 2))
    assert Universe([]) == Universe(np.zeros((0, 5))) == Universe.from_cells(np.array([])) == Universe()


def test_an_array_covers_a_grid_of_its_size():
    around = sum(np.roll(ARRAY, (dy, dx), (0, 1)) for dy in (-1, 0, 1) for dx in (-1, 0, 1))
    expected = (around == 3) | (around == 4) & (ARRAY == 1)
    assert np.array_equal(Universe(ARRAY, "Life:T131,70").advanced(1).to_numpy(), expected)


@pytest.mark.parametrize(
    ("array", "words"),
    [
        ([[0, 1], [1]], "row 1"),
        ([[0, 1], [1, 2]], "row 1, column 1"),
        (np.array([[0, 255]], dtype=np.uint8), "row 0, column 1.*255"),
        (np.array([[0, 0.5]]), "row 0, column 1.*0.5"),
        (np.array([[np.nan]]), "nan"),
        (np.array([[2**64 - 1]], dtype=np.uint64), "64 bits"),
        (np.zeros(3), "2 dimensions"),
        ([["a"]], "numbers"),
    ],
)
def test_a_bad_array_is_refused_at_its_place(array, words):
    with pytest.raises(ValueError, match=words):
        Universe(array)


def step_numpy(array):
    padded = np.pad(array, 1)
    around = sum(np.roll(padded, (dy, dx), (0, 1)) for dy in (-1, 0, 1) for dx in (-1, 0, 1))[1:-1, 1:-1]
    array[:] = (around == 3) | (around == 4) & (array == 1)


def step_forgetting_the_past(rows):
    """The classic mistake: it counts neighbours that it has already changed."""
    for y, row in enumerate(rows):
        for x, cell in enumerate(row):
            around = sum(sum(near[max(x - 1, 0) : x + 2]) for near in rows[max(y - 1, 0) : y + 2]) - cell
            row[x] = int(around == 3 or around == 2 and cell)


def test_cross_check_names_the_first_wrong_cell():
    assert lifeplane.cross_check(ARRAY, 10, step_numpy) is None
    assert lifeplane.cross_check(ARRAY, 10, step_numpy, "unbounded").row == -1
    blinker = [[0, 0, 0], [1, 1, 1], [0, 0, 0]]
    wrong = lifeplane.cross_check(blinker, 2, step_forgetting_the_past)
    assert (wrong.generation, wrong.row, wrong.column, wrong.alive_in_array) == (1, 0, 2, True)
    assert "row 0, column 2" in str(wrong) and blinker[0] == [0, 0, 0]
    with pytest.raises(ZeroDivisionError):
        lifeplane.cross_check(blinker, 1, lambda rows: 1 / 0)
