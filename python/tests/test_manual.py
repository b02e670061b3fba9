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
