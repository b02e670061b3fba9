"""Components, matching, replacing, lanes and envelopes."""

import gzip
from fractions import Fraction

import pytest

import lifeplane
from lifeplane import Universe


def test_components_come_in_reading_order_and_keep_their_place():
    parts = [Universe(name).translated(x, y) for name, x, y in [("pond", 90, -70), ("long boat", -5, 0)]]
    life = Universe(parts[1] | parts[0], "HighLife")
    life.generation = 2**200
    assert life.components() == parts and Universe().components() == []
    assert {(part.rule, part.generation) for part in life.components()} == {("B36/S23", 2**200)}
    assert [len(Universe("pulsar").components(reach)) for reach in (1, 2)] == [12, 1]
    huge = Universe("gosper-gun").advanced(2**40)
    huge.memory_budget = 2**22
    with pytest.raises(MemoryError, match="budget"):
        huge.components()


def test_a_billion_matches_are_counted_extracted_and_replaced():
    gun = Universe("gosper-gun").advanced(30 * 10**9)
    assert gun.count("glider", any_phase=True) == 10**9
    assert gun.extract("glider", any_phase=True) == gun - Universe("gosper-gun")
    assert gun.replace("glider", "!", any_phase=True) == Universe("gosper-gun") != gun


def test_only_the_dead_cells_that_are_given_matter():
    # A block is the corner of the slab, and has two free sides, in four places.
    slab, corner = Universe("3o$3o$3o!"), Universe("3o$o$o!").translated(-1, -1)
    assert [slab.count("block", dead=dead) for dead in (None, "!", corner)] == [0, 4, 4]
    assert len(lifeplane.find("4o$4o$4o!", "block", dead=corner)) == 4
    assert len(slab.replace("block", "!", dead="!")) == 5


def test_a_stream_has_one_lane_and_timings_a_period_apart():
    gun = Universe("gosper-gun").transformed("flip-y")
    assert lifeplane.identify(gun).streams == (("xq4_153", "NE", (1, -1), 1),)
    early, late = (lifeplane.find(gun.advanced(n), "glider", any_phase=True) for n in (150, 301))
    assert len({(ship.heading, ship.lane) for ship in early + late}) == 1
    timings = sorted(ship.timing for ship in late)
    assert timings == list(range(timings[0], timings[0] + 300, 30))
    assert sorted(ship.timing for ship in early) == timings[:5]


def test_envelopes_are_saved_and_drawn(tmp_path):
    amounts = []
    assert len(Universe("acorn").envelope(5206, progress=amounts.append)) == 57659 and sum(amounts) == 5206
    blinker = Universe("blinker")
    envelope = blinker.envelope(1)
    text = blinker.to_text(envelope=envelope)
    assert text.endswith("rule = LifeHistory\n.B$3A$.B!\n") and blinker.generation == 0
    blinker.save(tmp_path / "a.rle.gz", envelope=envelope)
    assert gzip.decompress((tmp_path / "a.rle.gz").read_bytes()).decode() == text
    assert blinker.picture(envelope=envelope).window == envelope.picture().window != blinker.picture().window
    with pytest.raises(ValueError, match="cannot hold an envelope"):
        blinker.save(tmp_path / "a.mc", envelope=envelope)
    with pytest.raises(ValueError, match="no envelope"):
        Universe("blinker", "B0/S").envelope(1)


@pytest.mark.parametrize("generations", [0, 10**5, 2**40, 2**100])
def test_a_picture_fits_a_size_and_says_its_scale_and_place(generations):
    gun = Universe("gosper-gun").advanced(generations)
    image = gun.picture(size=(300, 200))
    width, height = (int.from_bytes(image.data[at : at + 4], "big") for at in (16, 20))
    x, y, across, down = image.window
    assert (across * image.scale, down * image.scale) == (width, height)
    assert isinstance(image.scale, Fraction) and width <= 300 and height <= 200
    assert (width > 150 or height > 100) and gun[x : x + across, y : y + down] == gun
