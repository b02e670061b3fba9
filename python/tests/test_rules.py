"""`Rule`, and rule ranges."""

import copy
import pickle
import random

import pytest

import lifeplane
from lifeplane import Census, Rule, Universe


def test_a_rule_parses_compares_lists_and_changes():
    life, highlife = Rule(), Rule("highlife")
    assert (str(highlife), repr(life)) == ("B36/S23", "Rule('B3/S23')")
    assert len({life, Rule("23/3"), Rule(life), pickle.loads(pickle.dumps(life)), copy.copy(life)}) == 1
    assert life < highlife and life <= "B3/S23" <= life and highlife >= life and life != highlife
    assert not (life < Rule() or life <= "B2/S" or life >= "B2/S")
    assert life | "B6" == highlife and highlife - "B6" == life == highlife & "B38/S238"
    assert Rule("B2-aceik/S8").transitions == ["B2n", "S8"]
    assert "B3a" in life and "B6a" not in life


def test_whatever_takes_a_rules_text_takes_a_rule():
    seeds, life = Rule("Seeds"), Universe("glider")
    life.rule = seeds
    assert life.rule == Universe("glider", seeds).rule == Universe.from_cells([], seeds).rule == "B2/S"
    assert Census("demo", rule=seeds) == lifeplane.census("demo", 0, rule="B2/S")


def test_the_glider_flies_in_random_rules_of_its_range():
    glider = lifeplane.identify("glider")
    assert (glider.min_rule, glider.max_rule) == ("B3aijn/S2ae3jnr", "B2ikn34-r5-n678/S0234-k5678")
    random.seed(1)
    rules = [Rule.random_between(glider.min_rule, glider.max_rule) for _ in range(20)]
    assert len(set(rules)) == 20
    for rule in rules:
        assert glider.min_rule <= rule <= glider.max_rule
        assert Universe("glider", rule).advanced(4) == Universe("glider").translated(1, 1)
    random.seed(1)
    assert Rule.random_between(glider.min_rule, glider.max_rule) == rules[0]


def test_refusals_name_their_cause():
    gun = lifeplane.identify("gosper-gun")
    assert gun.min_rule is gun.max_rule is None and "gun" in gun.no_rule_range
    for call, error, cause in [
        (lambda: Rule("B9/S"), ValueError, "digit 9"),
        (lambda: Rule() | "B2x", ValueError, "`x`"),
        (lambda: Rule() <= 3, TypeError, "not int"),
        (lambda: Rule("B2/S34H").transitions, ValueError, "not isotropic"),
        (lambda: Rule.random_between("HighLife", "Life"), ValueError, "B6a"),
    ]:
        with pytest.raises(error, match=cause):
            call()
