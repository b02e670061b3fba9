"""Checks `lifeplane identify` against lifelib on the periodic patterns of the Life Lexicon.

Usage: python scripts/compare_identify.py target/release/lifeplane [LEXICON_FOLDER]

Needs `python-lifelib`, and the Lexicon where Debian's `golly` package puts it. Every phase of
each object is tried, turned and moved at random. The script fails if any answer differs.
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
MAX_PERIOD = 4096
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


def differences(program: str, pattern: Any, chance: random.Random) -> Iterator[dict[str, Any]]:
    """Yields, for each phase, the keys on which lifeplane and lifelib differ."""
    pattern = pattern(chance.choice(ORIENTATIONS))(chance.randrange(-999, 999), chance.randrange(-999, 999))
    code = pattern.apgcode
    expected = {
        "kind": KINDS["x" + code.removeprefix("ov_").removeprefix("x")[0]],
        "period": pattern.period,
        "displacement": list(pattern.displacement),
        "generation": "0",
    } | ({} if code.startswith("ov_") else {"apgcode": code})
    for phase in range(pattern.period):
        answer = identify(program, pattern[phase])
        yield {key: (answer[key], value) for key, value in expected.items() if answer[key] != value}


def main(program: str, folder: str = LEXICON) -> int:
    tree = lifelib.load_rules("b3s23").lifetree()
    chance = random.Random(1)
    objects = phases = differing = 0
    for name, rle in lexicon_patterns(Path(folder)):
        pattern = tree.pattern(rle)
        if not is_periodic(pattern):
            continue
        objects += 1
        for phase, wrong in enumerate(differences(program, pattern, chance)):
            if wrong:
                print(f"{name}, phase {phase}: (lifeplane, lifelib) {wrong}")
            phases += 1
            differing += bool(wrong)
    print(f"{phases} phases of {objects} objects compared, {differing} differ")
    return int(differing > 0 or phases == 0)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
