"""Checks `lifeplane identify` against lifelib on the periodic patterns of the Life Lexicon.

Usage: python scripts/compare_identify.py target/release/lifeplane [LEXICON_FOLDER]

Needs `python-lifelib`, and the Lexicon where Debian's `golly` package puts it. Each object is
advanced, turned and moved at random first. The script fails if any answer differs.
"""

import html
import json
import random
import re
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import lifelib

LEXICON = "/usr/share/golly/Help/Lexicon"
MAX_PERIOD = 1024
ORIENTATIONS = ["identity", "rccw", "rcw", "rot180", "flip_x", "flip_y", "swap_xy", "swap_xy_flip"]
KINDS = {"xs": "still-life", "xp": "oscillator", "xq": "spaceship"}


def lexicon_patterns(folder: Path) -> Iterator[tuple[str, str]]:
    """Yields the name and the RLE of every diagram."""
    for page in sorted(folder.glob("lex_*.htm")):
        for entry in page.read_text(errors="replace").split("<p><a name=")[1:]:
            title = re.search(r"<b>(.*?)</b>", entry, re.DOTALL)
            for picture in re.findall(r'"lexpatt:">\s*([.O\s]+)</a>', entry):
                rle = "$".join(picture.split()).replace(".", "b").replace("O", "o")
                yield html.unescape(title.group(1)) if title else "", rle + "!"


def is_periodic(pattern: Any) -> bool:
    """Whether the pattern itself, and not a successor, recurs within MAX_PERIOD."""
    digest = pattern.digest()
    for _ in range(MAX_PERIOD):
        pattern = pattern[1]
        if pattern.digest() == digest:
            return True
    return False


def identify(program: str, pattern: Any) -> dict[str, Any]:
    command = [program, "identify", "-", "--json"]
    run = subprocess.run(command, input=pattern.rle_string(), capture_output=True, text=True, check=True)
    answer: dict[str, Any] = json.loads(run.stdout)
    return answer


def main(program: str, folder: str = LEXICON) -> int:
    tree = lifelib.load_rules("b3s23").lifetree()
    chance = random.Random(1)
    compared = differences = 0
    for name, rle in lexicon_patterns(Path(folder)):
        pattern = tree.pattern(rle)
        if not is_periodic(pattern):
            continue
        pattern = pattern[chance.randrange(1000)](chance.choice(ORIENTATIONS))
        pattern = pattern(chance.randrange(-999, 999), chance.randrange(-999, 999))
        expected = {
            "kind": KINDS[pattern.apgcode[:2]],
            "period": pattern.period,
            "displacement": list(pattern.displacement),
            "apgcode": pattern.apgcode,
            "generation": "0",
        }
        answer = identify(program, pattern)
        wrong = {key: (answer[key], value) for key, value in expected.items() if answer[key] != value}
        if wrong:
            print(f"{name}: (lifeplane, lifelib) {wrong}")
        compared += 1
        differences += bool(wrong)
    print(f"{compared} objects compared, {differences} differ")
    return int(differences > 0 or compared == 0)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
