"""Reads the model-written lists, which data/dict/README.md describes."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

FOLDER = Path(__file__).parent.parent / "lists"
FIRST_MARK = "!"


@dataclass
class Entry:
    word: str
    part: str
    glosses: list[str]
    # How often a text has the word in this form and part of speech, as a share of all words.
    frequency: float = 0
    # It beats every other reading of its spelling, unless a neighbour says otherwise.
    is_first: bool = False
    # The word of which it is a form, if it is one.
    base: str = ""
    gender: str = ""


def lines_of(path: Path) -> Iterator[str]:
    for line in path.read_text(encoding="utf-8").splitlines():
        if line and not line.startswith("#"):
            yield line


def written_entries(name: str) -> Iterator[Entry]:
    """`poder v: can, be able to`. With no glosses, it takes the sources' entry out."""
    for line in lines_of(FOLDER / name):
        head, glosses = line.split(":")
        word, part = head.removeprefix(FIRST_MARK).rsplit(" ", 1)
        part, _, base = part.partition("=")
        listed = [gloss.strip() for gloss in glosses.split(",") if gloss.strip()]
        yield Entry(word, part, listed, is_first=head.startswith(FIRST_MARK), base=base)


def everyday_pairs() -> Iterator[tuple[str, str]]:
    for line in lines_of(FOLDER / "everyday.tsv"):
        english, *translations = line.split("\t")
        for spanish in translations:
            yield english, spanish


def sections(name: str) -> dict[str, set[str]]:
    """The words under each `[heading]`."""
    found: dict[str, set[str]] = {}
    words: set[str] = set()
    for line in lines_of(FOLDER / name):
        if line.startswith("["):
            words = found.setdefault(line.strip("[]"), set())
        else:
            words.update(line.split())
    return found
