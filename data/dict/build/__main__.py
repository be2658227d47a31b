"""Builds the tables in data/dict. Its README names the sources.

usage: python3 -m data.dict.build FREEDICT.dict.dz WORDFREQ_DATA NLTK_CORPORA
"""

import sys
from pathlib import Path

from . import everyday, links, lists, selection, sources, tables
from .forms import english, french, german, spanish
from .forms.paradigm import Paradigms, Slot
from .gender import Genders
from .lexicon import Candidates, Language, Lexicon

FOLDER = Path(__file__).parent.parent
# Larger blocks pack better, and a word takes longer to find.
DICTIONARY_BLOCK_BYTES = 24_000
FORMS_BLOCK_BYTES = 12_000

WRITTEN = {"en": "english.txt", "es": "spanish.txt"}
# A grammar word takes nearly all of its spelling's count: `para` is seldom a form of `parar`.
GRAMMAR_PRIOR = 30
# With no counts to go by, French and German endings rank so. The rest rank below these.
USUAL_WEIGHTS = {("x", "other"): 1, ("n", "plural"): 0.3, ("a", "other"): 0.2}


def usual_weight(part: str, slot: Slot) -> float:
    return USUAL_WEIGHTS.get((part, slot.inflection), 0.03 if slot.inflection == "command" else 0.1)


def language(
    code: str,
    candidates: Candidates,
    paradigms: Paradigms,
    spellings: dict[str, float],
    wordnet: sources.WordNet | None,
) -> Language:
    priors = selection.priors(candidates, wordnet)
    for entry in lists.written_entries(WRITTEN[code]):
        lemma = (entry.word, entry.part)
        if entry.base or not entry.glosses:
            priors.pop(lemma, None)
        elif entry.part == "x" and entry.is_first:
            priors[lemma] = GRAMMAR_PRIOR
        elif entry.part in "nvar":
            priors.setdefault(lemma, 1)
    return Language(code, spellings, paradigms, priors)


def lexicons(freedict: Path, wordfreq: Path, corpora: Path) -> tuple[Lexicon, Lexicon]:
    wordnet = sources.WordNet(corpora / "wordnet")
    strengths = links.gather(freedict, corpora, wordnet)
    spellings = {code: sources.frequencies(wordfreq, code) for code in WRITTEN}
    common_english = {word for word, frequency in spellings["en"].items() if frequency > 1e-7}
    paradigms = {"en": english.paradigms(corpora / "wordnet", common_english)}
    paradigms["es"] = spanish.paradigms()

    candidates = {}
    languages = {}
    for code, tagged in (("en", wordnet), ("es", None)):
        every = selection.facing(strengths, code, links.Decency())
        candidates[code] = selection.worth_keeping(code, every, paradigms[code], spellings[code])
        languages[code] = language(code, candidates[code], paradigms[code], spellings[code], tagged)

    from_english = Lexicon(candidates["en"], languages["en"], languages["es"])
    from_spanish = Lexicon(candidates["es"], languages["es"], languages["en"])
    pairs = list(everyday.pairs(strengths, languages["en"], languages["es"]))
    forward = [(pair.part, pair.english, pair.spanish) for pair in pairs]
    backward = [(pair.part, pair.spanish, pair.english) for pair in pairs]
    for lexicon, sides in ((from_english, forward), (from_spanish, backward)):
        common = everyday.entries(sides)
        written = list(lists.written_entries(WRITTEN[lexicon.own.code]))
        # The sources have `no` as a noun and `he` as helium.
        lexicon.drop({each.word for each in common + written if each.part == "x" and each.is_first})
        lexicon.write_over(common, keep_others=True)
        lexicon.write_over(written)

    genders = Genders()
    for entry in from_spanish.entries.values():
        if entry.part == "n" and not entry.base:
            entry.gender = genders.of(entry.word)
    return from_english, from_spanish


def write(from_english: Lexicon, from_spanish: Lexicon) -> None:
    forms = tables.analysis_rows("fr", french.paradigms(), usual_weight)
    forms |= tables.analysis_rows("de", german.paradigms(), usual_weight)
    for lexicon, name in ((from_english, "english"), (from_spanish, "spanish")):
        own = lexicon.own
        rows = tables.dictionary_rows(lexicon.entries.values())
        tables.write(FOLDER / f"{name}.table", rows, DICTIONARY_BLOCK_BYTES)
        forms |= tables.analysis_rows(own.code, own.paradigms, own.frequencies.against_base)
        forms |= tables.synthesis_rows(own.code, own.paradigms)
    tables.write(FOLDER / "forms.table", forms, FORMS_BLOCK_BYTES)


if __name__ == "__main__":
    write(*lexicons(*map(Path, sys.argv[1:])))
