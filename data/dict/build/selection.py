"""Which of the sources' words are worth their room, and safe to match in a text."""

from collections import defaultdict

from .forms.paradigm import Paradigms, inflect
from .frequency import Lemma
from .lexicon import Candidates
from .links import Decency
from .sources import Link, WordNet

# Of all running words: the rarest word that is kept, and the rarest name.
LEAST_FREQUENCY = {"en": 3e-8, "es": 1e-8}
LEAST_NAME_FREQUENCY = 1.5e-6
# The rarest that a word of a phrase may be.
LEAST_FREQUENCY_IN_PHRASE = 3e-6
LEAST_PHRASE_STRENGTH = 1.2
# A word that is spelt as a form of a sure and common word needs a link that is so strong.
LEAST_AS_A_FORM = 1.0
SURE_STRENGTH = 1.2
COMMON_FREQUENCY = 5e-6

PARTICLES = {"up", "out", "off", "down", "away", "back"}
# A phrase that starts or ends with one of these is too often just two words side by side.
SMALL_WORDS = {
    "en": "a an the of to in on at by for with and or as be have do it no not one all",
    "es": "a al el la lo los las un una de del en por para con sin y o que se no su",
}


def facing(strengths: dict[Link, float], code: str, decency: Decency) -> Candidates:
    other = "es" if code == "en" else "en"
    found: Candidates = defaultdict(dict)
    for link, strength in strengths.items():
        word, gloss = (link.english, link.spanish) if code == "en" else (link.spanish, link.english)
        if decency.allows_gloss(other, gloss):
            found[word, link.part][gloss] = strength
    if code == "es":
        add_bare_verbs(found)
    return {
        lemma: glosses for lemma, glosses in found.items() if decency.allows_word(code, lemma[0])
    }


def add_bare_verbs(candidates: Candidates) -> None:
    """A text has `se quejó`, so `quejar` must be known as well as `quejarse`."""
    for (word, part), glosses in list(candidates.items()):
        if part == "v" and word.endswith("rse") and " " not in word:
            bare = candidates[word[:-2], part]
            for gloss, strength in glosses.items():
                bare[gloss] = bare.get(gloss, 0) + strength / 2


def without_forms(
    candidates: Candidates, paradigms: Paradigms, spellings: dict[str, float]
) -> Candidates:
    """Drops the forms that the sources list as words, such as `ojos` and `using`, but not `gafas`."""
    plain_forms = set()
    forms_of_sure_words = set()
    for (word, part), glosses in candidates.items():
        is_sure = max(glosses.values()) >= SURE_STRENGTH
        for slot, form in inflect(paradigms, word, part).items():
            if form == word or spellings.get(form, 0) > 8 * spellings.get(word, 0):
                continue
            if slot.inflection.endswith("plural") or (part, slot.inflection) == ("a", "feminine"):
                plain_forms.add((form, part))
            is_derived = slot.inflection.startswith(("diminutive", "adverb"))
            if is_sure and not is_derived and spellings.get(word, 0) >= COMMON_FREQUENCY:
                forms_of_sure_words.add(form)

    kept = {}
    for lemma, glosses in candidates.items():
        is_doubtful = lemma[0] in forms_of_sure_words and max(glosses.values()) < LEAST_AS_A_FORM
        if lemma not in plain_forms and not (is_doubtful and lemma[1] != "v"):
            kept[lemma] = glosses
    return kept


def is_safe_phrase(code: str, lemma: Lemma, strength: float, spellings: dict[str, float]) -> bool:
    words = lemma[0].replace("-", " ").lower().split()
    if min(spellings.get(word, 0) for word in words) < LEAST_FREQUENCY_IN_PHRASE:
        return False
    if strength < LEAST_PHRASE_STRENGTH and lemma[1] != "p":
        return False
    if lemma[1] == "v":
        return code == "en" and len(words) == 2 and words[1] in PARTICLES and words[0] != "be"
    return {words[0], words[-1]}.isdisjoint(SMALL_WORDS[code].split())


def is_in_use(code: str, lemma: Lemma, paradigms: Paradigms, spellings: dict[str, float]) -> bool:
    word, part = lemma
    is_abbreviation = len(word) <= 2 or set(word.lower()).isdisjoint("aeiouyáéíóú")
    if is_abbreviation and word not in ("ox", "ax", "as", "fe", "ir"):
        return False
    if part == "p":
        return spellings.get(word.lower(), 0) >= LEAST_NAME_FREQUENCY
    if part == "v" and word.endswith("rse") and code == "es":
        return spellings.get(word, 0) >= 1e-6
    forms = [word, *inflect(paradigms, word, part).values()] if part == "v" else [word, word + "s"]
    return sum(spellings.get(form.lower(), 0) for form in set(forms)) >= LEAST_FREQUENCY[code]


def worth_keeping(
    code: str, candidates: Candidates, paradigms: Paradigms, spellings: dict[str, float]
) -> Candidates:
    kept = {}
    for lemma, glosses in without_forms(candidates, paradigms, spellings).items():
        if " " in lemma[0] or "-" in lemma[0]:
            is_kept = is_safe_phrase(code, lemma, max(glosses.values()), spellings)
        else:
            is_kept = is_in_use(code, lemma, paradigms, spellings)
        if is_kept:
            kept[lemma] = glosses
    return kept


def priors(candidates: Candidates, wordnet: WordNet | None) -> dict[Lemma, float]:
    """WordNet's tagged texts show which part of speech an English word mostly is."""
    found = {}
    for (word, part), glosses in candidates.items():
        prior = min(1.0, sum(glosses.values()) / 2)
        if wordnet and part in "nvar":
            uses = wordnet.uses[word]
            prior = prior**0.3 * ((uses[part] + 0.5) / (max(uses.values(), default=0) + 0.5)) ** 0.5
        if part == "p":
            prior /= 10
        found[word, part] = prior**0.5 if not wordnet else prior
    return found
