"""`check_step` on right and wrong solutions of the exercise."""

import pickle

import numpy as np
import pytest

import lifeplane

Rows = list[list[int]]


def next_rows(rows: Rows) -> Rows:
    def is_alive(y: int, x: int) -> bool:
        block = sum(sum(row[max(x - 1, 0) : x + 2]) for row in rows[max(y - 1, 0) : y + 2])
        return block == 3 or block == 4 and rows[y][x] == 1

    return [[int(is_alive(y, x)) for x in range(len(rows[0]))] for y in range(len(rows))]


@pytest.mark.parametrize("row_type", [list, lambda row: np.array(row, bool), lambda row: np.array(row, float)])
def test_right_code_passes_whatever_numbers_it_leaves(row_type) -> None:
    def right(rows: Rows) -> None:
        rows[:] = map(row_type, next_rows(rows))

    assert lifeplane.check_step(right) is None


def test_an_index_of_minus_one_wraps_around() -> None:
    def wraps(rows: Rows) -> None:
        old, height, width = [row[:] for row in rows], len(rows), len(rows[0])
        for y in range(height):
            for x in range(width):
                near = [(j, i) for j in (y - 1, y, y + 1) for i in (x - 1, x, x + 1)]
                block = sum(old[j][i] for j, i in near if j < height and i < width)
                rows[y][x] = int(block == 3 or block == 4 and old[y][x])

    wrong = lifeplane.check_step(wraps)
    assert (wrong.board, wrong.expected, wrong.actual) == ([[1]], [[0]], [[1]])
    assert "row 0, column 0 should be 0 but is 1" in str(wrong)
    assert pickle.loads(pickle.dumps(wrong)) == wrong


def test_a_result_that_is_only_returned_does_not_count() -> None:
    assert lifeplane.check_step(next_rows).actual == [[1]]


@pytest.mark.parametrize(("marker", "words"), [(-1, "is -1, a leftover"), ("D", "'D' in row 0"), (0.5, "0.5")])
def test_a_marker_is_named(marker: object, words: str) -> None:
    def marks(rows: list[list[object]]) -> None:
        rows[0][0] = rows[0][0] and marker

    wrong = lifeplane.check_step(marks)
    assert wrong.board == [[1]] and words in str(wrong)


def test_an_exception_is_reported_with_its_line() -> None:
    def needs_two_rows(rows: Rows) -> None:
        rows[1][0] = 0

    wrong = lifeplane.check_step(needs_two_rows)
    assert (wrong.board, wrong.actual) == ([[0]], None)
    line = needs_two_rows.__code__.co_firstlineno + 1
    assert "IndexError" in str(wrong) and f"test_check_step.py, line {line}" in str(wrong)


def test_an_interruption_is_raised_at_once() -> None:
    calls = []

    def interrupted(rows: Rows) -> None:
        calls.append(rows)
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        lifeplane.check_step(interrupted)
    assert len(calls) == 1


def test_a_board_in_place_of_the_function_is_refused() -> None:
    with pytest.raises(TypeError, match="function.*not list"):
        lifeplane.check_step([[0]])
