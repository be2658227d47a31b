"""Prints the English that the cipher model is trained on. README.md has the sources.

usage: corpus.py SOTU_DATA MOBY_DICK_DATA AUSTEN_RDB WORDNET_FOLDER
"""

import re
import sys
import zlib
from collections.abc import Iterator
from pathlib import Path


def addresses(folder: Path) -> Iterator[str]:
    """Every second one: all of them would outweigh the rest."""
    for path in sorted(folder.glob("*.txt"))[::2]:
        yield path.read_text(encoding="utf-8")


def moby_dick(folder: Path) -> Iterator[str]:
    for path in sorted(folder.glob("chapter_*.txt")):
        yield path.read_text(encoding="utf-8").partition("\n")[2]


def novels(rdb: Path) -> Iterator[str]:
    """An R lazy-load file is a run of zlib streams. Each novel is one vector of strings, a line each."""
    packed = rdb.read_bytes()
    while packed:
        stream = zlib.decompressobj()
        vector, packed = stream.decompress(packed[4:]), stream.unused_data
        at = vector.index(b"\x00\x00\x00\x10") + 8
        while at < len(vector):
            length = max(0, int.from_bytes(vector[at + 4 : at + 8], "big", signed=True))
            yield vector[at + 8 : at + 8 + length].decode("utf-8", "replace")
            at += 8 + length


def wordnet(folder: Path) -> Iterator[str]:
    """Every example and every second definition, for everyday and modern words."""
    for part in ("noun", "verb", "adj", "adv"):
        for number, line in enumerate((folder / f"data.{part}").read_text(encoding="utf-8").splitlines()):
            gloss = line.partition(" | ")[2]
            yield from re.findall(r'"([^"]+)"', gloss)
            if number % 2 == 0:
                yield gloss.partition('"')[0]


def main() -> None:
    if len(sys.argv) != 5:
        sys.exit(__doc__)
    for read, path in zip((addresses, moby_dick, novels, wordnet), sys.argv[1:]):
        for text in read(Path(path)):
            print(text)


if __name__ == "__main__":
    main()
