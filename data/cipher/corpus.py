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


def strings_of(vector: bytes) -> Iterator[str]:
    """The strings of a serialised R vector.

    The vector and each string begin with four bytes of type and four of length.
    """
    header_size = 8
    string_vector_type = b"\x00\x00\x00\x10"
    position = vector.index(string_vector_type) + header_size
    while position < len(vector):
        start = position + header_size
        # A missing string has the length -1.
        length = max(0, int.from_bytes(vector[start - 4 : start], "big", signed=True))
        position = start + length
        yield vector[start:position].decode("utf-8", "replace")


def novels(rdb: Path) -> Iterator[str]:
    """An R lazy-load file is a run of zlib streams, each after its size. A novel is one vector."""
    packed = rdb.read_bytes()
    while packed:
        stream = zlib.decompressobj()
        yield from strings_of(stream.decompress(packed[4:]))
        packed = stream.unused_data


def wordnet(folder: Path) -> Iterator[str]:
    """Every example and every second definition, for everyday and modern words."""
    for part in ("noun", "verb", "adj", "adv"):
        lines = (folder / f"data.{part}").read_text(encoding="utf-8").splitlines()
        for number, line in enumerate(lines):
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
