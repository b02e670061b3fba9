"""What the wheel holds besides the code."""

from importlib.metadata import files
from pathlib import Path


def test_the_wheel_has_both_licences():
    shipped = {file.name: file.read_text() for file in files("lifeplane") if "licenses" in file.parts}
    root = Path(__file__).parents[2]
    assert shipped == {name: (root / name).read_text() for name in ["LICENSE-APACHE", "LICENSE-MIT"]}
