"""Chooses each word's glosses, in one direction."""

from collections.abc import Iterable

from .forms.paradigm import Paradigms
from .frequency import Frequencies, Lemma
from .lists import Entry

# Of all running words. A word that is rarer than the lists of frequencies go is taken to be so.
UNSEEN = 3e-9
# A phrase is taken to be so much rarer than its rarest word.
PHRASE_RARITY = 0.02
GRAMMAR_FREQUENCY = 1e-5

# A word has a second gloss, and a third, only if it is so common.
FREQUENCY_FOR_GLOSSES = [0, 4e-7, 2e-5]
LEAST_SHARE_OF_BEST = 0.22

# A word's translations in one part of speech, each with the strength of its link.
Candidates = dict[Lemma, dict[str, float]]


class Language:
    def __init__(
        self,
        code: str,
        spellings: dict[str, float],
        paradigms: Paradigms,
        priors: dict[Lemma, float],
    ) -> None:
        self.code = code
        self.spellings = spellings
        self.paradigms = paradigms
        self.priors = priors
        self.frequencies = Frequencies(spellings, paradigms, priors)

    def frequency(self, word: str, part: str) -> float:
        """Of all its forms."""
        words = word.replace("-", " ").lower().split()
        if len(words) > 1:
            rarest = min(self.spellings.get(each, 0) for each in words)
            return max(UNSEEN, min(rarest, 1e-4) * PHRASE_RARITY)
        own = self.frequencies.of_lemma.get((word, part), 0)
        if part == "v" and word.endswith("rse"):
            own += self.frequencies.of_lemma.get((word[:-2], part), 0) / 5
        return max(UNSEEN, own)

    def frequency_of_base_form(self, word: str, part: str) -> float:
        if " " in word or "-" in word:
            return self.frequency(word, part)
        return max(UNSEEN, self.frequencies.of_base_form((word, part)))


def best_glosses(
    lemma: Lemma, candidates: dict[str, float], own: Language, other: Language
) -> list[str]:
    """A gloss gains by being common, but not by being far commoner than the word."""
    word, part = lemma
    frequency = own.frequency(word, part)

    def score(gloss: str) -> float:
        commonness = other.frequency(gloss, part)
        fit = min(2 * frequency, commonness) ** 0.45 * commonness**0.08
        return float(candidates[gloss] ** 1.5 * fit)

    ranked = sorted(candidates, key=lambda gloss: (-score(gloss), gloss))
    most = sum(frequency >= least for least in FREQUENCY_FOR_GLOSSES)
    least_score = LEAST_SHARE_OF_BEST * score(ranked[0])
    return [gloss for gloss in ranked[:most] if score(gloss) >= least_score]


class Lexicon:
    def __init__(self, candidates: Candidates, own: Language, other: Language) -> None:
        self.own = own
        self.entries: dict[Lemma, Entry] = {}
        for lemma, strengths in candidates.items():
            glosses = best_glosses(lemma, strengths, own, other)
            # A word that the sources barely list should not beat a form of a sure one.
            sureness = min(1.0, 2 * max(strengths.values()))
            frequency = own.frequency_of_base_form(*lemma) * sureness
            self.entries[lemma] = Entry(*lemma, glosses, frequency)

    def drop(self, words: set[str]) -> None:
        self.entries = {
            lemma: each for lemma, each in self.entries.items() if each.word not in words
        }

    def write_over(self, written: Iterable[Entry], keep_others: bool = False) -> None:
        """Puts entries in place of the sources', or with `keep_others` their glosses in front."""
        firsts = set()
        for entry in written:
            lemma = (entry.word, entry.part)
            old = self.entries.pop(lemma, None)
            if not entry.glosses:
                continue
            if old and keep_others:
                others = [gloss for gloss in old.glosses if gloss not in entry.glosses]
                entry.glosses += others[:1]
            entry.frequency = self.frequency_of_written(entry)
            if entry.is_first:
                firsts.add(lemma)
            entry.is_first |= bool(old and old.is_first)
            self.entries[lemma] = entry

        first_words = {word for word, _ in firsts}
        for lemma, entry in self.entries.items():
            if entry.word in first_words and lemma not in firsts:
                entry.is_first = False

    def frequency_of_written(self, entry: Entry) -> float:
        if entry.base or entry.part not in "nvar":
            return self.own.spellings.get(entry.word.lower(), GRAMMAR_FREQUENCY)
        least = self.own.spellings.get(entry.word.lower(), 0) / 30
        return max(least, self.own.frequency_of_base_form(entry.word, entry.part))
