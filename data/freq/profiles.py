"""Prints profiles.tsv from Lingua's language models. It needs the `brotli` program.

usage: profiles.py FOLDER    (which holds the four unpacked crates)
"""

import json
import subprocess
import sys
from fractions import Fraction
from pathlib import Path
from string import ascii_lowercase

ACCENTED_LETTERS = {
    "English": "",
    "Spanish": "áéíñóúü",
    "French": "àâçèéêëîïôùûœ",
    "German": "äöüß",
}
MILLION = 1_000_000


def chances(path: Path, alphabet: set[str]) -> dict[str, Fraction]:
    """For each gram of the alphabet, the chance of its last letter, given those before it."""
    unpacked = subprocess.run(["brotli", "-dc", path], check=True, capture_output=True).stdout
    found = {}
    for chance, grams in json.loads(unpacked)["ngrams"].items():
        for gram in grams.split():
            if set(gram) <= alphabet:
                found[gram] = Fraction(chance)
    return found


def in_capitals(gram: str) -> str:
    """Python would make ß into SS, which is two letters."""
    return "".join(letter if letter == "ß" else letter.upper() for letter in gram)


def print_profile(language: str, unit: str, shares: dict[str, Fraction]) -> None:
    total = sum(shares.values())
    cells = [language, unit]
    for gram, share in sorted(shares.items()):
        count = round(share / total * MILLION)
        if count > 0:
            cells.append(f"{in_capitals(gram)}={count}")
    print("\t".join(cells))


def main() -> None:
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    for language, accented in ACCENTED_LETTERS.items():
        models = Path(sys.argv[1]) / f"lingua-{language.lower()}-language-model-1.2.0" / "models"
        alphabet = set(ascii_lowercase + accented)
        letters = chances(models / "unigrams.json.br", alphabet)
        following = chances(models / "bigrams.json.br", alphabet)
        pairs = {gram: letters[gram[0]] * chance for gram, chance in following.items()}
        print_profile(language, "letters", letters)
        print_profile(language, "bigrams", pairs)


if __name__ == "__main__":
    main()
