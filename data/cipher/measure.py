"""Measures `cipher crack` on quotations from Debian's `fortunes`.

The model was neither trained nor tuned on them.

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
from typing import NamedTuple

FILES = ("art", "food", "law", "medicine", "men-women", "politics", "science", "sports")
AFFINE_MULTIPLIERS = [3, 5, 7, 9, 11, 15, 17, 19, 21, 23, 25]


class Row(NamedTuple):
    """One line of the results: a kind of cipher, and the sort of message that it is tried on."""

    kind: str
    spaced: bool
    letters: int


class Attempt(NamedTuple):
    solved: bool
    confidence: str
    cpu_seconds: float


ROWS = [
    Row("caesar", spaced=False, letters=20),
    Row("affine", spaced=False, letters=20),
    Row("vigenere", spaced=False, letters=50),
    Row("vigenere", spaced=False, letters=100),
    *(Row("substitution", spaced=True, letters=letters) for letters in (30, 50, 75, 150)),
    *(Row("substitution", spaced=False, letters=letters) for letters in (30, 50, 75, 150)),
]


def long_passages(folder: Path) -> list[str]:
    """The longer quotations, as words in capitals and without the line that names the author."""
    passages = []
    for name in FILES:
        for quotation in (folder / name).read_text("latin-1").split("\n%\n"):
            body = re.split(r"\n\s*-- ", quotation)[0]
            words = re.findall("[A-Z]+", body.upper().replace("'", ""))
            passage = " ".join(words)
            if len(passage) > 200:
                passages.append(passage)
    return passages


def opening(passage: str, row: Row) -> str:
    """The passage's first letters. With spaces, it runs on to the end of the word."""
    found = re.match(rf"(?: ?[A-Z]){{{row.letters}}}[A-Z]*", passage)
    assert found
    if row.spaced:
        return found[0]
    return found[0].replace(" ", "")[: row.letters]


def linear_alphabet(multiplier: int, draw: random.Random) -> str:
    shift = draw.randrange(26)
    return "".join(ascii_uppercase[(multiplier * letter + shift) % 26] for letter in range(26))


def encrypted(plain: str, kind: str, draw: random.Random) -> str:
    # A key of every kind is drawn each time. The published figures rest on this order of draws.
    keys = {
        "caesar": [linear_alphabet(1, draw)],
        "affine": [linear_alphabet(draw.choice(AFFINE_MULTIPLIERS), draw)],
        "vigenere": [linear_alphabet(1, draw) for _ in range(draw.randint(3, 12))],
        "substitution": ["".join(draw.sample(ascii_uppercase, 26))],
    }
    alphabets = keys[kind]
    message = ""
    for position, character in enumerate(plain):
        if character == " ":
            message += character
        else:
            alphabet = alphabets[position % len(alphabets)]
            message += alphabet[ascii_uppercase.index(character)]
    return message


def cpu_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def is_solved(plain: str, guess: str) -> bool:
    """Whether at most one letter in twenty is wrong."""
    wrong = sum(right != guessed for right, guessed in zip(plain, guess))
    return wrong * 20 <= len(plain.replace(" ", ""))


def crack(homeroom: str, message: str, plain: str) -> Attempt:
    command = [homeroom, "--db", ":memory:", "--format", "json", "cipher", "crack", message]
    before = cpu_seconds()
    output = subprocess.run(command, check=True, capture_output=True).stdout
    seconds = cpu_seconds() - before
    best = json.loads(output)[0]
    return Attempt(is_solved(plain, best["plaintext"]), best["confidence"], seconds)


def print_row(row: Row, attempts: list[Attempt]) -> None:
    spaces = "with spaces" if row.spaced else "no spaces"
    solved = sum(attempt.solved for attempt in attempts)
    times = [attempt.cpu_seconds for attempt in attempts]
    print(
        f"{row.kind}, {spaces}, {row.letters}: {solved}/{len(attempts)}, "
        f"mean {sum(times) / len(times):.2f} s, most {max(times):.2f} s"
    )


def print_confidences(attempts: list[Attempt]) -> None:
    said = Counter(attempt.confidence for attempt in attempts)
    right = Counter(attempt.confidence for attempt in attempts if attempt.solved)
    print(", ".join(f"{word}: {right[word]}/{said[word]}" for word in said))


def main() -> None:
    if len(sys.argv) < 3:
        sys.exit(__doc__)
    homeroom = sys.argv[1]
    passages = long_passages(Path(sys.argv[2]))
    messages_for_each_row = int(sys.argv[3]) if len(sys.argv) > 3 else 100

    draw = random.Random(1)
    all_attempts = []
    for row in ROWS:
        attempts = []
        for passage in draw.sample(passages, messages_for_each_row):
            plain = opening(passage, row)
            attempts.append(crack(homeroom, encrypted(plain, row.kind, draw), plain))
        print_row(row, attempts)
        all_attempts.extend(attempts)
    print_confidences(all_attempts)


if __name__ == "__main__":
    main()
