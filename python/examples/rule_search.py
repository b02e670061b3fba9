"""Searches random rules between two for spaceships, and prints each with its speed and rule range."""

from collections.abc import Iterator

import lifeplane
from lifeplane import Identity, Rule, Universe

MIN_RULE, MAX_RULE = "B3aijn/S2ae3jnr", "B2in34eiqz5-n678/S234-k5678"
RULES = 40
SOUPS = 20


def search() -> Iterator[Identity]:
    """Yields each spaceship that the soups of some rule leave, unless it was seen before."""
    seen = set()
    for seed in range(RULES):
        rule = Rule.random_between(MIN_RULE, MAX_RULE, seed)
        # Many rules explode, so a soup is soon given up.
        found = lifeplane.census("ships", SOUPS, rule=rule, max_generations=1000, max_population=1000)
        for apgcode in found.objects:
            if apgcode.startswith("xq"):
                ship = lifeplane.identify(Universe(apgcode, rule))
                if (apgcode, ship.min_rule, ship.max_rule) not in seen:
                    seen.add((apgcode, ship.min_rule, ship.max_rule))
                    yield ship


if __name__ == "__main__":
    for ship in search():
        print(f"{ship.apgcode}: {ship.speed}, from {ship.min_rule} to {ship.max_rule}")
