"""Which English and Spanish words translate each other, and how strongly the sources say so."""

from collections import defaultdict
from difflib import SequenceMatcher
from pathlib import Path

from . import lists, sources
from .sources import Link, WordNet

# What a link is worth in each source, and the factor for each further source that has it.
WIKDICT_WORTH = 1.0
MCR_WORTH = 0.7
WIKTIONARY_WORTH = 0.6
AGREEMENT = 1.3
COGNATE = 1.2

INFINITIVE_ENDINGS = ("ar", "er", "ir", "ír")
OFFENSIVE_ENGLISH = Path(__file__).parents[2] / "words" / "offensive-words.txt"


class Decency:
    def __init__(self) -> None:
        listed = lists.sections("unfit.txt")
        english = " ".join(lists.lines_of(OFFENSIVE_ENGLISH)).split()
        self.never = {"en": listed["en never"] | set(english), "es": listed["es never"]}
        self.no_gloss = {"en": listed["en no gloss"], "es": listed["es no gloss"]}
        self.written_only = {"en": listed["en written only"], "es": listed["es written only"]}

    @staticmethod
    def holds_any(text: str, words: set[str]) -> bool:
        return not words.isdisjoint(text.lower().replace("-", " ").split())

    def allows_word(self, language: str, text: str) -> bool:
        """A word with an innocent meaning may be looked up, but a phrase with it may not."""
        if " " in text or "-" in text:
            return self.allows_gloss(language, text)
        return self.never[language].isdisjoint([text.lower(), text.removesuffix("se")])

    def allows_gloss(self, language: str, text: str) -> bool:
        if text in self.written_only[language]:
            return False
        text += " " + text.removesuffix("se")
        return not any(self.holds_any(text, each[language]) for each in (self.never, self.no_gloss))


def as_listed(link: Link) -> Link:
    """A noun with a capital is a name, whatever the source calls it."""
    if link.part in "np" and link.english[0].isupper() and link.spanish[0].isupper():
        return link._replace(part="p")
    if link.part == "p":
        return link._replace(part="n")
    return link


def is_well_formed(link: Link) -> bool:
    if link.spanish[0].isupper() and link.part != "p":
        return False
    # A chemical symbol.
    if link.english[0].isupper() and len(link.english) <= 2:
        return False
    first_word = link.spanish.split()[0].removesuffix("se")
    return link.part != "v" or first_word.endswith(INFINITIVE_ENDINGS)


def are_cognates(link: Link) -> bool:
    return SequenceMatcher(None, link.english.lower(), link.spanish).ratio() >= 0.72


def gather(wikdict: Path, corpora: Path, wordnet: WordNet) -> dict[Link, float]:
    from_wikdict = sources.wikdict_shares(wikdict)
    all_shares = [
        (WIKDICT_WORTH, from_wikdict),
        (MCR_WORTH, wordnet.shares(corpora / "omw-1.4/mcr/wn-data-spa.tab")),
        (WIKTIONARY_WORTH, wordnet.shares(corpora / "extended_omw/wikt/wn-wikt-spa.tab")),
    ]
    votes: dict[Link, list[float]] = defaultdict(list)
    for worth, shares in all_shares:
        for link, share in shares.items():
            if sources.is_plain(link) and is_well_formed(as_listed(link)):
                votes[as_listed(link)].append(worth * share)

    in_wikdict = {as_listed(link) for link in from_wikdict if sources.is_plain(link)}
    strengths = {}
    for link, worths in votes.items():
        # The wordnets have thousands of people and genera, and English words left untranslated.
        is_untranslated = link.english.lower() == link.spanish and len(worths) == 1
        if link not in in_wikdict and link.english[0].isupper() and link.part != "a":
            continue
        strengths[link] = sum(worths) * AGREEMENT ** (len(worths) - 1)
        if link not in in_wikdict and is_untranslated:
            strengths[link] /= 2
        elif are_cognates(link):
            strengths[link] *= COGNATE
    return strengths
