"""Analysis and pictures. The figures are the Life Lexicon's and lifelib's."""

import pickle
from pathlib import Path

import pytest

import lifeplane
from lifeplane import Census, Universe

DATA = Path(__file__).parents[2] / "tests/analysis/data"


def test_identify():
    glider = lifeplane.identify("glider")
    assert glider == lifeplane.Identity(
        "spaceship", 0, 4, (1, 1), "c/4 diagonal", "xq4_153", "glider", {}, None, None
    )
    assert lifeplane.check_period(Universe("glider"), 4 * 10**15) == glider
    gun = lifeplane.identify("gosper-gun")
    assert (gun.kind, gun.period, gun.emits, gun.growth) == ("gun", 30, {"xq4_153": 1}, "linear")
    for limit, value in [("generations", 50), ("period", 14), ("population", 5)]:
        source = "acorn" if limit == "generations" else "pentadecathlon"
        assert lifeplane.identify(source, **{f"max_{limit}": value}).reason == limit


def test_statistics():
    pulsar = lifeplane.statistics("pulsar")
    assert (round(pulsar.heat, 1), round(pulsar.volatility, 2)) == (42.7, 0.73)
    assert (pulsar.rotor, pulsar.stator, pulsar.least_population, pulsar.most_population) == (64, 24, 48, 72)
    assert (pulsar.mod_period, len(pulsar.envelope)) == (3, 88)


def test_settle_and_find():
    fate = lifeplane.settle("r-pentomino")
    ash, cells = fate.ash, Universe("r-pentomino").advanced(1103)
    assert (fate.kind, ash.generation, ash.population, ash.counts["xq4_153"]) == ("settles", 1103, 116, 6)
    assert {cell for part in ash.objects for cell in part.pattern} == set(cells)
    gliders = {(part.bounds, part.displacement) for part in ash.objects if part.name == "glider"}
    assert {(at.bounds, at.displacement) for at in lifeplane.find(cells, "glider", any_phase=True)} == gliders
    assert len({pickle.loads(pickle.dumps(fate)), fate, lifeplane.settle("gosper-gun")}) == 2
    assert lifeplane.settle("gosper-gun").kind == "grows"
    assert lifeplane.settle("acorn", max_generations=9).identity.reason == "generations"


def test_census():
    rows = (line.split("\t") for line in (DATA / "census-demo-2000.tsv").read_text().splitlines()[1:])
    found = lifeplane.census("demo", 2000)
    assert {code: tally.total for code, tally in found.objects.items()} == {code: int(n) for code, n in rows}
    assert found.growing == found.unsettled == (0, [])
    record = found.longest_lived[0]
    assert lifeplane.settle(found.soup(record.soup)).ash.generation == record.generations

    saved = Census.from_json((DATA / "census-format-1.json").read_text())
    saved.search(10)
    assert pickle.loads(pickle.dumps(saved)) == lifeplane.census("demo", 30)
    with pytest.raises(ValueError, match="twice"):
        saved.merge(saved)


def test_own_and_symmetric_soups():
    symmetric, own = lifeplane.census("demo", 20, symmetry="D8_1"), Census("mine")
    assert symmetric == Census.from_json((DATA / "census-format-2.json").read_text())
    own.search_own(map(symmetric.soup, range(5)))
    own.search_own(map(symmetric.soup, range(5, 20)))
    assert (own.soups, own.objects) == (20, symmetric.objects)
    with pytest.raises(ValueError, match="own soups"):
        own.soup(0)


def test_pictures(tmp_path):
    gun = Universe("gosper-gun")
    for life in [gun, gun.advanced(2**40), Universe()]:
        assert life._repr_png_().startswith(b"\x89PNG")
    size = gun.picture(window=(0, 0, 10, 4), zoom=3).data[16:24]
    assert size == (30).to_bytes(4, "big") + (12).to_bytes(4, "big")
    animation = gun.animation()
    assert (
        animation.data.count(b"\x21\xf9\x04") == 30 and "image/gif;base64,R0lGOD" in animation._repr_html_()
    )
    plot = gun.plot(2**30, log=True)
    plot.save(tmp_path / "plot.png")
    assert (tmp_path / "plot.png").read_bytes() == plot.data and gun.generation == 0
    with pytest.raises(ValueError, match="gif"):
        animation.save(tmp_path / "gun.png")


def test_settle_all_gives_what_settle_does():
    sources = [*map(Census("demo").soup, range(50)), "gosper-gun", [[1]], Universe("acorn", "HighLife")]
    amounts, expected = [], [lifeplane.settle(source) for source in sources]
    assert lifeplane.settle_all(iter(sources), progress=amounts.append) == expected
    assert sum(amounts) == len(sources) and lifeplane.settle_all([]) == []
    assert pickle.loads(pickle.dumps(lifeplane.settle_all(sources, threads=1))) == expected
    assert lifeplane.settle_all(["acorn"], max_generations=9)[0].identity.reason == "generations"
    for bad in ["3x!", Universe("glider", "Life:T9")]:
        with pytest.raises(ValueError, match="pattern 1: "):
            lifeplane.settle_all(["glider", bad])
    with pytest.raises(TypeError, match="list"):
        lifeplane.settle_all("glider")


def test_a_census_keeps_the_soups_of_a_rare_object():
    found = lifeplane.census("demo", 200)
    fates = lifeplane.settle_all(map(found.soup, range(200)))
    for apgcode in found.objects:
        assert (
            found.samples(apgcode) == [n for n, fate in enumerate(fates) if apgcode in fate.ash.counts][:10]
        )


def test_the_results_of_an_earlier_release_still_unpickle():
    identity, fate, match, image, census = pickle.loads(
        Path(__file__).with_name("results.pickle").read_bytes()
    )
    assert (identity, fate) == (lifeplane.identify("glider"), lifeplane.settle("blinker"))
    assert (match, census) == (lifeplane.find("glider", "glider")[0], lifeplane.census("demo", 3))
    assert (identity.min_rule, identity.streams, match.lane, image.window) == (None, (), None, None)
