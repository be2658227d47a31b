"""Reads the published sources, and gathers what each says for a pair of words."""

import gzip
import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

import msgpack  # type: ignore[import-not-found, import-untyped, unused-ignore]


class Link(NamedTuple):
    english: str
    part: str
    spanish: str


@dataclass
class Sense:
    translations: list[str]
    definitions: list[str] = field(default_factory=list)


WIKDICT_PARTS = {"n": "n", "v": "v", "adj": "a", "adv": "r", "pn": "p"} | dict.fromkeys(
    ["interjection", "preposition", "numeral", "pronoun", "conjunction", "determiner"], "x"
)
HEADWORD = re.compile(r"([^/]+?) (?:/.*/ )?<(\w+)>")
PLAIN_TEXT = re.compile(r"[^\W\d_]+(?:[ -][^\W\d_]+){0,3}")
SPANISH_LETTERS = set("abcdefghijklmnopqrstuvwxyzáéíóúüñ -")
OFFENSIVE = re.compile(r"vulgar|derogatory|offensive|slur|pejorative|\bsex\b|sexual|obscen")
UNUSUAL = re.compile(r"obsolete|archaic|dated|rare|slang|dialect|historical|nonstandard|Internet")
GRAMMAR = re.compile(r"(ambi|in)?transitive|(un)?countable|usually|often|chiefly|or|_|US|UK")
PERSONAL_NAME = re.compile(r"given name|surname|diminutive of")
# What the definition of a name must speak of. A person's name is better left as it is.
PLACE_OR_FEAST = re.compile(
    r"country|city|capital|continent|region|state|province|island|river|ocean|sea\b|mountain"
    r"|planet|language|holiday|festival|month|day of the week|territory|peninsula|desert|lake"
)

WORDNET_FILES = {"n": "noun", "v": "verb", "a": "adj", "r": "adv"}
WORDNET_PARTS = {"1": "n", "2": "v", "3": "a", "4": "r", "5": "a"}
# The synsets that mark a usage: ethnic slur, disparagement and obscenity.
OFFENSIVE_USAGES = (";u 06718862", ";u 06717170", ";u 07124340")


def frequencies(folder: Path, language: str) -> dict[str, float]:
    """From wordfreq, whose file lists the words in steps of a hundredth of a power of ten."""
    packed = (folder / f"large_{language}.msgpack.gz").read_bytes()
    _header, *steps = msgpack.unpackb(gzip.decompress(packed))
    return {word: 10 ** (-step / 100) for step, words in enumerate(steps) for word in words}


def wikdict_entries(path: Path) -> Iterator[tuple[str, str, list[Sense]]]:
    head = None
    senses: list[Sense] = []
    for line in gzip.decompress(path.read_bytes()).decode().splitlines():
        if found := HEADWORD.fullmatch(line):
            if head:
                yield head[1], head[2], senses
            head = found
            senses = []
        elif re.search(r" /.*/$", line):
            # An entry with no part of speech.
            senses.append(Sense([]))
        elif not senses or re.match(r"\d+\. ", line):
            listed = re.sub(r"^\d+\. | \d+\.$", "", line)
            senses.append(Sense(listed.split(", ")))
        elif not re.fullmatch(r" \d+\.", line):
            senses[-1].definitions.append(line)


def definition_worth(definition: str) -> float:
    """0 if it is offensive or a person's name, and 1 if no label restricts it."""
    found = re.match(r"\(([^)]*)\)", definition)
    labels = found[1] if found else ""
    if OFFENSIVE.search(labels) or PERSONAL_NAME.search(definition):
        return 0
    if UNUSUAL.search(labels):
        return 0.25
    is_general = all(GRAMMAR.fullmatch(label) for label in labels.split(", ") if label)
    return 1 if is_general else 0.6


def wikdict_shares(path: Path) -> dict[Link, float]:
    """The order of a word's senses says nothing, but that of a sense's translations does."""
    shares: dict[Link, float] = defaultdict(float)
    for english, label, senses in wikdict_entries(path):
        if label not in WIKDICT_PARTS:
            continue
        if label == "pn":
            senses = [each for each in senses if PLACE_OR_FEAST.search(" ".join(each.definitions))]
        worths = [sum(map(definition_worth, sense.definitions or [""])) ** 0.5 for sense in senses]
        total = max(1.0, sum(worths)) ** 0.7
        for sense, worth in zip(senses, worths):
            for place, spanish in enumerate(sense.translations):
                if worth:
                    link = Link(english, WIKDICT_PARTS[label], spanish)
                    shares[link] += worth / total / (1 + place / 2)
    return shares


class WordNet:
    def __init__(self, folder: Path) -> None:
        # How often the tagged texts use a word, by its part of speech.
        self.uses: dict[str, Counter[str]] = defaultdict(Counter)
        # For each synset, its words with the share of each word's uses that it has.
        self.members: dict[str, dict[str, float]] = defaultdict(dict)

        written = dict(self.written_words(folder))
        weights: dict[tuple[str, str], dict[str, float]] = defaultdict(dict)
        for line in (folder / "index.sense").read_text().splitlines():
            key, offset, number, count = line.split()
            lemma, rest = key.split("%")
            part = WORDNET_PARTS[rest[0]]
            word = written.get((f"{offset}-{part}", lemma))
            if word:
                self.uses[word][part] += int(count)
                weights[word, part][f"{offset}-{part}"] = int(count) + 1 / int(number)
        for (word, _), synsets in weights.items():
            for synset, weight in synsets.items():
                self.members[synset][word] = weight / sum(synsets.values())

    @staticmethod
    def written_words(folder: Path) -> Iterator[tuple[tuple[str, str], str]]:
        """Each word of each inoffensive synset, as it is written, by the synset and its key."""
        for part, name in WORDNET_FILES.items():
            for line in (folder / f"data.{name}").read_text().splitlines():
                if line.startswith(" ") or any(usage in line for usage in OFFENSIVE_USAGES):
                    continue
                offset, _, _, count, *rest = line.split()
                for word in rest[: 2 * int(count, 16) : 2]:
                    word = word.split("(")[0]
                    yield (f"{offset}-{part}", word.lower()), word.replace("_", " ")

    def shares(self, spanish_wordnet: Path) -> dict[Link, float]:
        spanish_words: dict[str, list[str]] = defaultdict(list)
        for line in spanish_wordnet.read_text().splitlines()[1:]:
            synset, kind, *word = line.split("\t")
            if kind.endswith("lemma"):
                spanish_words[synset.replace("-s", "-a")].append(word[0].strip())

        shares: dict[Link, float] = defaultdict(float)
        for synset, words in spanish_words.items():
            for english, share in self.members.get(synset, {}).items():
                crowd = (len(words) * len(self.members[synset])) ** 0.3
                for spanish in words:
                    shares[Link(english, synset[-1], spanish)] += share**0.7 / crowd
        return shares


def is_plain(link: Link) -> bool:
    """Without abbreviations, formulas, affixes and long phrases."""
    for text in (link.english, link.spanish):
        if not PLAIN_TEXT.fullmatch(text) or len(text) < 2 or text.isupper():
            return False
    return link.english.isascii() and SPANISH_LETTERS.issuperset(link.spanish.lower())
