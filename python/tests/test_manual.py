"""Runs the manual's code and the examples."""

import doctest
import re
import runpy
from pathlib import Path

import pytest

import lifeplane

PACKAGE = Path(__file__).parents[1]


@pytest.mark.parametrize("page", ["docs/python.md", "README.md"])
def test_the_manual_is_true(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    code = "\n".join(re.findall(r"```pycon\n(.*?)```", (PACKAGE.parent / page).read_text(), re.DOTALL))
    outcome = doctest.DocTestRunner().run(doctest.DocTestParser().get_doctest(code, {}, page, None, None))
    assert outcome.attempted > 0 and outcome.failed == 0


def test_the_package_docstring_is_true():
    assert doctest.testmod(lifeplane) == (0, 3)


def test_there_are_71_collisions(capsys):
    runpy.run_path(PACKAGE / "examples/collisions.py", run_name="__main__")
    assert capsys.readouterr().out.endswith(" 71  collisions in all\n")


def test_the_catalysts_are_those_that_lifelib_finds(capsys):
    runpy.run_path(PACKAGE / "examples/catalysts.py", run_name="__main__")
    assert len(re.findall(r"^\w+: ", capsys.readouterr().out, re.MULTILINE)) == 157


def test_each_ship_of_the_rule_search_flies_in_both_its_rules(capsys):
    runpy.run_path(PACKAGE / "examples/rule_search.py", run_name="__main__")
    ships = re.findall(r"^(xq(\d+)_\w+): .*c.*, from (\S+) to (\S+)$", capsys.readouterr().out, re.MULTILINE)
    assert len(ships) >= 3
    for apgcode, period, *rules in ships:
        least, greatest = (lifeplane.Universe(apgcode, rule).advanced(int(period)) for rule in rules)
        assert least == greatest and least.offset_from(lifeplane.Universe(apgcode)) not in (None, (0, 0))


def test_the_streams_that_are_lined_up_cancel(capsys, tmp_path, monkeypatch):
    monkeypatch.setattr("sys.argv", ["streams.py", str(tmp_path / "streams.rle")])
    runpy.run_path(PACKAGE / "examples/streams.py", run_name="__main__")
    assert capsys.readouterr().out.endswith("oscillator, with period 30\n")
    with pytest.warns(UserWarning, match="history"):
        saved = lifeplane.load(tmp_path / "streams.rle")
    assert saved.advanced(30) == saved and saved.count("glider", any_phase=True) > 4
