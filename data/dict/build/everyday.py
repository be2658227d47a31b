"""Turns the everyday list, which gives no parts of speech, into entries."""

from collections.abc import Iterator
from typing import NamedTuple

from . import lists
from .lexicon import Language
from .links import INFINITIVE_ENDINGS
from .lists import Entry
from .sources import Link

# The list opens with grammar words and set phrases, up to this word.
FIRST_CONTENT_WORD = "be"


class Side(NamedTuple):
    word: str
    # Empty, unless the word is a form of another.
    base: str = ""


class EverydayPair(NamedTuple):
    part: str
    english: Side
    spanish: Side


def likeliest_base(language: Language, word: str, part: str) -> str:
    for (base, its_part), slot in language.frequencies.inflections(word.removeprefix("se ")):
        # `niña` and `derecha` are words of their own.
        if its_part == part and (part != "n" or slot.inflection == "plural"):
            return base
    return ""


def classified(
    english: str, spanish: str, strengths: dict[Link, float], en: Language, es: Language
) -> EverydayPair:
    """The part of speech and the bases in which the sources link the two most strongly."""
    options = []
    for part in "nvarp":
        en_base = likeliest_base(en, english, part)
        es_base = likeliest_base(es, spanish, part)
        for one in (Side(english), Side(english, en_base)):
            for other in (Side(spanish), Side(spanish, es_base)):
                strength = strengths.get(Link(one.base or english, part, other.base or spanish), 0)
                options.append((strength, EverydayPair(part, one, other)))
    strength, best = max(options, key=lambda option: option[0])
    if strength:
        return best

    if spanish.split()[0].removesuffix("se").endswith(INFINITIVE_ENDINGS):
        return EverydayPair("v", Side(english), Side(spanish))
    for part in "vn":
        en_base = likeliest_base(en, english, part)
        es_base = likeliest_base(es, spanish, part)
        if en_base and (es_base or " " in spanish):
            return EverydayPair(part, Side(english, en_base), Side(spanish, es_base))
    if es_base := likeliest_base(es, spanish, "v"):
        return EverydayPair("v", Side(english), Side(spanish, es_base))
    part = max("xnar", key=lambda part: en.frequencies.of_lemma.get((english, part), 0))
    return EverydayPair(part, Side(english), Side(spanish))


def pairs(strengths: dict[Link, float], en: Language, es: Language) -> Iterator[EverydayPair]:
    is_grammar = True
    for english, spanish in lists.everyday_pairs():
        is_grammar = is_grammar and english != FIRST_CONTENT_WORD
        if is_grammar and english != "morning":
            yield EverydayPair("x", Side(english), Side(spanish))
        else:
            yield classified(english, spanish, strengths, en, es)


def entries(sides: list[tuple[str, Side, Side]]) -> list[Entry]:
    """Takes each pair's part of speech, word and gloss. A word's earliest pair comes first."""
    found: dict[tuple[str, str], Entry] = {}
    seen = set()
    for part, side, gloss in sides:
        entry = Entry(side.word, part, [], is_first=side.word not in seen, base=side.base)
        found.setdefault((side.word, part), entry).glosses.append(gloss.word)
        seen.add(side.word)
    return list(found.values())
