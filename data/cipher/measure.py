"""Measures `cipher crack` on quotations from Debian's `fortunes`, which the model was neither trained nor tuned on.

usage: measure.py HOMEROOM FORTUNES_FOLDER [MESSAGES_FOR_EACH_ROW]
"""

import json
import random
import re
import resource
import subprocess
import sys
from collections import Counter
from pathlib import Path
from string import ascii_uppercase

FILES = ("art", "food", "law", "medicine", "men-women", "politics", "science", "sports")
# The kind, whether the spaces are kept, and the number of letters.
ROWS = [("caesar", False, 20), ("affine", False, 20), ("vigenere", False, 50), ("vigenere", False, 100)] + [
    ("substitution", spaced, letters) for spaced in (True, False) for letters in (30, 50, 75, 150)
]


def passages(folder: Path) -> list[str]:
    quotations = [text for name in FILES for text in (folder / name).read_text("latin-1").split("\n%\n")]
    bodies = (re.split(r"\n\s*-- ", text)[0].upper().replace("'", "") for text in quotations)
    return [text for text in (" ".join(re.findall("[A-Z]+", body)) for body in bodies) if len(text) > 200]


def start(passage: str, spaced: bool, letters: int) -> str:
    found = re.match(rf"(?: ?[A-Z]){{{letters}}}[A-Z]*", passage)
    assert found
    return found[0] if spaced else found[0].replace(" ", "")[:letters]


def encrypted(plain: str, kind: str, draw: random.Random) -> str:
    def linear(times: int) -> str:
        plus = draw.randrange(26)
        return "".join(ascii_uppercase[(times * letter + plus) % 26] for letter in range(26))

    alphabets = {
        "caesar": [linear(1)],
        "affine": [linear(draw.choice([3, 5, 7, 9, 11, 15, 17, 19, 21, 23, 25]))],
        "vigenere": [linear(1) for _ in range(draw.randint(3, 12))],
        "substitution": ["".join(draw.sample(ascii_uppercase, 26))],
    }[kind]
    return "".join(c if c == " " else alphabets[at % len(alphabets)][ord(c) - 65] for at, c in enumerate(plain))


def cpu_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def main() -> None:
    if len(sys.argv) < 3:
        sys.exit(__doc__)
    homeroom, pool, count = sys.argv[1], passages(Path(sys.argv[2])), int((sys.argv[3:] or ["100"])[0])
    draw, said, right = random.Random(1), Counter[str](), Counter[str]()
    for kind, spaced, letters in ROWS:
        solved, times = 0, list[float]()
        for passage in draw.sample(pool, count):
            plain, before = start(passage, spaced, letters), cpu_seconds()
            command = [homeroom, "--db", ":memory:", "--format", "json", "cipher", "crack", encrypted(plain, kind, draw)]
            best = json.loads(subprocess.run(command, check=True, capture_output=True).stdout)[0]
            times.append(cpu_seconds() - before)
            is_solved = sum(a != b for a, b in zip(plain, best["plaintext"])) * 20 <= len(plain.replace(" ", ""))
            solved += is_solved
            said[best["confidence"]] += 1
            right[best["confidence"]] += is_solved
        spaces = "with spaces" if spaced else "no spaces"
        print(f"{kind}, {spaces}, {letters}: {solved}/{count}, mean {sum(times) / count:.2f} s, most {max(times):.2f} s")
    print(", ".join(f"{word}: {right[word]}/{said[word]}" for word in said))


if __name__ == "__main__":
    main()
