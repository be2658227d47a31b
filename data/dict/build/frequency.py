"""From how common each spelling is, to how common each word and each of its endings is."""

from collections import defaultdict

from .forms.paradigm import Paradigms, Slot, inflect

# A base form and its part of speech.
Lemma = tuple[str, str]

BASE = Slot("base")
ROUNDS = 8
# The forms of a verb that are seldom anything else.
TELLING_SLOTS = (BASE, Slot("gerund"), Slot("past", 3), Slot("past", 3, "imperfect"))
MOST_PER_TELLING_FORM = 12
# Forms that few words have, and that would otherwise take the count of whatever is spelt so.
MOST_SHARE = {
    ("n", "feminine"): 0.01,
    ("n", "feminine-plural"): 0.003,
    ("n", "diminutive"): 0.002,
    ("a", "diminutive"): 0.001,
    ("a", "comparative"): 0.02,
    ("a", "adverb"): 0.02,
    ("a", "other"): 0.3,
}


class Frequencies:
    """Shares each spelling's count among the words that it may be a form of, over and over."""

    def __init__(
        self, spellings: dict[str, float], paradigms: Paradigms, priors: dict[Lemma, float]
    ) -> None:
        """A prior, from 0 to 1, says how sure it is that a word is used so."""
        self.readings: dict[str, list[tuple[Lemma, Slot]]] = defaultdict(list)
        for lemma in priors:
            word, part = lemma
            forms = inflect(paradigms, word, part) if " " not in word else {}
            for slot, form in {BASE: word, **forms}.items():
                if form.lower() in spellings and (slot == BASE or form != word):
                    self.readings[form.lower()].append((lemma, slot))

        self.of_lemma: dict[Lemma, float] = dict.fromkeys(priors, 1.0)
        self.of_slot: dict[tuple[str, Slot], float] = defaultdict(lambda: 0.1)
        for part in "narxp":
            self.of_slot[part, BASE] = 1
        for _ in range(ROUNDS):
            self.share_out(spellings, priors)

    def share_out(self, spellings: dict[str, float], priors: dict[Lemma, float]) -> None:
        of_lemma: dict[Lemma, float] = defaultdict(float)
        forms: dict[Lemma, dict[Slot, float]] = defaultdict(dict)
        for form, readings in self.readings.items():
            weights = [
                priors[lemma] * self.of_lemma[lemma] ** 0.8 * self.of_slot[lemma[1], slot]
                for lemma, slot in readings
            ]
            total = sum(weights)
            for (lemma, slot), weight in zip(readings, weights):
                forms[lemma][slot] = spellings[form] * weight / total
                of_lemma[lemma] += forms[lemma][slot]

        # By the square root, so that `ser` and `haber` do not set the pattern for every verb.
        of_slot: dict[tuple[str, Slot], float] = defaultdict(float)
        of_part: dict[str, float] = defaultdict(float)
        for lemma, counts in forms.items():
            of_part[lemma[1]] += of_lemma[lemma] ** 0.5
            for slot, count in counts.items():
                of_slot[lemma[1], slot] += count / of_lemma[lemma] ** 0.5

        # Without this, the rare `timar` would be credited with every `time`.
        for lemma, counts in forms.items():
            if lemma[1] == "v":
                telling = sum(count for slot, count in counts.items() if slot in TELLING_SLOTS)
                of_lemma[lemma] = min(of_lemma[lemma], MOST_PER_TELLING_FORM * telling + 1e-9)

        self.of_lemma = of_lemma
        self.of_slot = defaultdict(lambda: 1e-4)
        for (part, slot), count in of_slot.items():
            most = MOST_SHARE.get((part, slot.inflection), 1)
            self.of_slot[part, slot] = min(most, max(1e-4, count / of_part[part]))

    def of_base_form(self, lemma: Lemma) -> float:
        return self.of_lemma.get(lemma, 0) * self.of_slot[lemma[1], BASE]

    def against_base(self, part: str, slot: Slot) -> float:
        return self.of_slot[part, slot] / self.of_slot[part, BASE]

    def inflections(self, form: str) -> list[tuple[Lemma, Slot]]:
        """What a spelling may be an inflection of, the likeliest first."""
        found = [each for each in self.readings.get(form.lower(), []) if each[1] != BASE]
        return sorted(
            found, key=lambda each: -self.of_lemma[each[0]] * self.of_slot[each[0][1], each[1]]
        )
