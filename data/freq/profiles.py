"""Prints profiles.tsv from Lingua's language models. It needs the `brotli` program.

usage: profiles.py FOLDER    (which holds the four unpacked crates)
"""

import json
import subprocess
import sys
from fractions import Fraction
from pathlib import Path

LETTERS = {"English": "", "Spanish": "áéíñóúü", "French": "àâçèéêëîïôùûœ", "German": "äöüß"}
MILLION = 1_000_000


def chances(path: Path) -> dict[str, Fraction]:
    """The chance of each gram's last letter, given those before it."""
    model = json.loads(subprocess.run(["brotli", "-dc", path], check=True, capture_output=True).stdout)
    return {gram: Fraction(chance) for chance, grams in model["ngrams"].items() for gram in grams.split()}


def main() -> None:
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    for language, accented in LETTERS.items():
        models = Path(sys.argv[1]) / f"lingua-{language.lower()}-language-model-1.2.0" / "models"
        alphabet = set("abcdefghijklmnopqrstuvwxyz" + accented)
        letters = {gram: chance for gram, chance in chances(models / "unigrams.json.br").items() if gram in alphabet}
        following = chances(models / "bigrams.json.br")
        pairs = {gram: letters[gram[0]] * chance for gram, chance in following.items() if set(gram) <= alphabet}
        for unit, shares in (("letters", letters), ("bigrams", pairs)):
            total = sum(shares.values())
            counts = ((gram, round(share / total * MILLION)) for gram, share in sorted(shares.items()))
            capitals = (("".join(c if c == "ß" else c.upper() for c in gram), count) for gram, count in counts)
            print(language, unit, *(f"{gram}={count}" for gram, count in capitals if count > 0), sep="\t")


if __name__ == "__main__":
    main()
