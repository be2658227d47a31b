"""English verbs, nouns and adjectives. The lists are model-written."""

from pathlib import Path

from .paradigm import NO_FORM, WORD_START, Forms, Paradigms, Slot, anchored

# The base, the past and, if it differs from the past, the participle.
IRREGULAR_VERBS = """
    arise arose arisen, awake awoke awoken, be was been, bear bore borne, beat beat beaten,
    become became become, befall befell befallen, beget begot begotten, begin began begun,
    behold beheld, bend bent, beseech besought, bet bet, bid bade bidden, bind bound,
    bite bit bitten, bleed bled, blow blew blown, break broke broken, breed bred, bring brought,
    broadcast broadcast, build built, burst burst, buy bought, cast cast, catch caught,
    choose chose chosen, cling clung, come came come, cost cost, creep crept, cut cut, deal dealt,
    dig dug, do did done, draw drew drawn, drink drank drunk, drive drove driven, dwell dwelt,
    eat ate eaten, fall fell fallen, feed fed, feel felt, fight fought, find found, flee fled,
    fling flung, fly flew flown, forbid forbade forbidden, foresee foresaw foreseen,
    foretell foretold, forget forgot forgotten, forgive forgave forgiven, forsake forsook forsaken,
    freeze froze frozen, get got, give gave given, go went gone, grind ground, grow grew grown,
    hang hung, have had, hear heard, hide hid hidden, hit hit, hold held, hurt hurt, keep kept,
    kneel knelt, know knew known, lay laid, lead led, leave left, lend lent, let let, light lit,
    lose lost, make made, mean meant, meet met, mislead misled, mistake mistook mistaken,
    misunderstand misunderstood, overcome overcame overcome, overhear overheard,
    overtake overtook overtaken, overthrow overthrew overthrown, pay paid, put put, quit quit,
    read read, rebuild rebuilt, repay repaid, rid rid, ride rode ridden, ring rang rung,
    rise rose risen, run ran run, say said, see saw seen, seek sought, sell sold, send sent, set set,
    sew sewed sewn, shake shook shaken, shed shed, shine shone, shoot shot, show showed shown,
    shrink shrank shrunk, shut shut, sing sang sung, sink sank sunk, sit sat, slay slew slain,
    sleep slept, slide slid, sling slung, slit slit, smite smote smitten, sow sowed sown,
    speak spoke spoken, speed sped, spend spent, spin spun, spit spat, split split, spread spread,
    spring sprang sprung, stand stood, steal stole stolen, stick stuck, sting stung,
    stink stank stunk, stride strode stridden, strike struck, string strung, strive strove striven,
    swear swore sworn, sweep swept, swell swelled swollen, swim swam swum, swing swung,
    take took taken, teach taught, tear tore torn, tell told, think thought, throw threw thrown,
    thrust thrust, tread trod trodden, undergo underwent undergone, understand understood,
    undertake undertook undertaken, undo undid undone, uphold upheld, upset upset, wake woke woken,
    wear wore worn, weave wove woven, weep wept, win won, wind wound, withdraw withdrew withdrawn,
    withhold withheld, withstand withstood, wring wrung, write wrote written"""
BRITISH_PASTS = "burn:burnt dream:dreamt lean:leant leap:leapt learn:learnt smell:smelt"
IRREGULAR_PLURALS = """man:men woman:women child:children person:people foot:feet tooth:teeth
    goose:geese mouse:mice louse:lice ox:oxen leaf:leaves loaf:loaves thief:thieves half:halves
    calf:calves wolf:wolves shelf:shelves self:selves elf:elves scarf:scarves hoof:hooves
    life:lives wife:wives knife:knives hero:heroes potato:potatoes tomato:tomatoes echo:echoes
    volcano:volcanoes mosquito:mosquitoes phenomenon:phenomena criterion:criteria
    bacterium:bacteria stomach:stomachs monarch:monarchs gas:gases lens:lenses human:humans grandchild:grandchildren
    German:Germans Roman:Romans"""
WITH_NO_PLURAL = """sheep fish deer people information advice furniture luggage equipment knowledge
    homework money hair bread rice weather music research evidence cattle police clothing progress
    trash garbage rubbish darkness happiness sadness gossip laughter applause scum aircraft data"""

PLURAL = Slot("plural")
THIRD = Slot("present", 3)
PAST = Slot("past")
PARTICIPLE = Slot("participle")
GERUND = Slot("gerund")

# A base ending, and what takes its place before `s` and before `ed`.
SPELLINGS = {
    "": ("", ""),
    "e": ("e", ""),
    "y": ("ie", "i"),
    **{end: (end, end) for end in ("ay", "ey", "oy", "uy")},
    **{end: (end + "e", end) for end in ("s", "x", "z", "ch", "sh")},
}


def verb(third: str, past: str, gerund: str) -> Forms:
    return {THIRD: third, PAST: past, PARTICIPLE: past, GERUND: gerund}


def doubling_words(wordnet: Path, name: str, ending: str) -> list[str]:
    """Those whose last letter WordNet doubles before an ending."""
    words = []
    for line in (wordnet / name).read_text().splitlines():
        form, base = line.split()[:2]
        if base.isalpha() and form == base + base[-1] + ending:
            words.append(base)
    return words


def verbs(wordnet: Path, known: set[str]) -> Paradigms:
    paradigms: Paradigms = {}
    for end, (before_s, before_ed) in SPELLINGS.items():
        gerund = end.removesuffix("e") + "ing"
        paradigms["v", end] = verb(before_s + "s", before_ed + "ed", gerund)
        paradigms["v", end][Slot("present", 3, "old")] = before_ed + "eth"
    paradigms["v", "ee"] = {GERUND: "eeing"}
    paradigms["v", "ie"] = {GERUND: "ying"}
    paradigms["v", "o"] = {THIRD: "oes"}
    paradigms["v", "ic"] = verb("ics", "icked", "icking")

    def whole(base: str) -> Forms:
        return paradigms.setdefault(("v", WORD_START + base), {})

    for base in doubling_words(wordnet, "verb.exc", "ing"):
        if base in known:
            stem = base + base[-1]
            # Only British spelling doubles the last letter of `travel`.
            variant = "British" if base.endswith(("el", "al")) and "pel" not in base else ""
            doubled = {"past": stem + "ed", "participle": stem + "ed", "gerund": stem + "ing"}
            whole(base).update(
                anchored({Slot(name, 0, variant): doubled[name] for name in doubled})
            )
    for parts in IRREGULAR_VERBS.split(","):
        base, past, *participle = parts.split()
        whole(base).update(anchored({PAST: past, PARTICIPLE: (participle or [past])[0]}))
    for form in BRITISH_PASTS.split():
        base, past = form.split(":")
        whole(base).update(anchored({Slot("past", 0, "British"): past}))
    whole("get").update(anchored({Slot("participle", 0, "American"): "gotten"}))
    whole("lie").update(anchored({Slot("participle", 0, "strong"): "lain"}))
    whole("have").update(anchored({THIRD: "has"}))
    whole("be").update(anchored({THIRD: "is", GERUND: "being", Slot("present", 1): "am"}))
    whole("be").update(anchored({Slot("present", 2): "are", Slot("past", 2): "were"}))
    whole("can").update(anchored(verb("can", "could", "being able") | {PARTICIPLE: "been able"}))
    whole("must").update(anchored(verb("must", "had to", "having to")))
    return paradigms


def nouns() -> Paradigms:
    paradigms: Paradigms = {("n", end): {PLURAL: to + "s"} for end, (to, _) in SPELLINGS.items()}
    for end, plural in {"s": NO_FORM, "ss": "sses", "us": "uses", "sis": "ses"}.items():
        paradigms["n", end] = {PLURAL: plural}
    paradigms["n", "man"] = {PLURAL: "men"}
    for pair in IRREGULAR_PLURALS.split():
        singular, plural = pair.split(":")
        paradigms["n", WORD_START + singular] = {PLURAL: WORD_START + plural}
    for ending in ("wolf", "wife", "knife", "shelf"):
        paradigms["n", ending] = {PLURAL: ending.removesuffix("e")[:-1] + "ves"}
    for noun in WITH_NO_PLURAL.split():
        paradigms["n", WORD_START + noun] = {PLURAL: NO_FORM}
        paradigms["n", WORD_START + noun][Slot("plural", 0, "rare")] = f"{WORD_START}{noun}s"
    paradigms["n", WORD_START + "person"][Slot("plural", 0, "rare")] = WORD_START + "persons"
    return paradigms


def adjectives(wordnet: Path, known: set[str]) -> Paradigms:
    def compared(stem: str) -> Forms:
        return {Slot("comparative"): stem + "er", Slot("superlative"): stem + "est"}

    paradigms: Paradigms = {("a", end): compared(to) for end, (_, to) in SPELLINGS.items()}
    for base in doubling_words(wordnet, "adj.exc", "er"):
        if base in known:
            paradigms["a", WORD_START + base] = anchored(compared(base + base[-1]))
    adverbs = {"": "ly", "y": "ily", "ble": "bly", "ple": "ply", "ic": "ically", "ll": "lly"}
    for end, adverb in adverbs.items():
        paradigms.setdefault(("a", end), {})[Slot("adverb")] = adverb
    return paradigms


def paradigms(wordnet: Path, known: set[str]) -> Paradigms:
    """Takes WordNet's folder, and the words whose exceptions are worth their room."""
    return verbs(wordnet, known) | nouns() | adjectives(wordnet, known)
