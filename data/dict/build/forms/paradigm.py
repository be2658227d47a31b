"""Paradigms, and the rules that take a form back to its base.

A paradigm serves every base that ends as it does, and gives the forms of that ending: `ar` has
`o`, `as` and so on. `^` stands for the start of a word. Where a longer ending has its own form for
a slot, that one holds, so `^poder` has `^puedo` and no `podo`.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

WORD_START = "^"
NO_FORM = "-"


class Slot(NamedTuple):
    # One of the names of `Inflection` in src/subjects/dict/rules/forms.rs.
    inflection: str
    # 1 to 3 in the singular and 4 to 6 in the plural, where the form shows it.
    person: int = 0
    # Tells apart slots that the translator treats alike, such as two past tenses.
    variant: str = ""


Forms = dict[Slot, str]
# By part of speech and base ending.
Paradigms = dict[tuple[str, str], Forms]


@dataclass
class Rule:
    form_ending: str
    base_ending: str
    part: str
    slot: Slot
    # The longer base endings that do otherwise.
    exceptions: list[str] = field(default_factory=list)


def persons(inflection: str, forms: str, variant: str = "", stem: str = "") -> Forms:
    """Takes the six persons in order, with spaces between."""
    return {
        Slot(inflection, person, variant): form if form == NO_FORM else stem + form
        for person, form in enumerate(forms.split(), start=1)
    }


def anchored(forms: Forms) -> Forms:
    return {slot: form if form == NO_FORM else WORD_START + form for slot, form in forms.items()}


def endings_of(word: str) -> Iterator[str]:
    """The longest first, down to the empty one."""
    for start in range(len(word) + 1):
        yield word[start:]


def inflect(paradigms: Paradigms, base: str, part: str) -> Forms:
    marked = WORD_START + base
    forms: Forms = {}
    for ending in endings_of(marked):
        for slot, form in paradigms.get((part, ending), {}).items():
            stem = marked.removesuffix(ending)
            forms.setdefault(slot, form if form == NO_FORM else (stem + form)[1:])
    return {slot: form for slot, form in forms.items() if form != NO_FORM}


def rules_of(paradigms: Paradigms) -> list[Rule]:
    """Only for the forms that a shorter ending would not give."""
    rules: dict[tuple[str, str, Slot], Rule] = {}
    for part, ending in sorted(paradigms, key=lambda key: len(key[1])):
        for slot, form in paradigms[part, ending].items():
            shorter = (rules.get((part, end, slot)) for end in endings_of(ending))
            general = next((rule for rule in shorter if rule), None)
            if general:
                if ending.removesuffix(general.base_ending) + general.form_ending == form:
                    continue
                general.exceptions.append(ending)
            rules[part, ending, slot] = Rule(form, ending, part, slot)
    return [rule for rule in rules.values() if is_worth_keeping(rule)]


def is_worth_keeping(rule: Rule) -> bool:
    """A participle may be spelt as its base is: `has come`, and `gekommen` without its `ge`."""
    if rule.form_ending == rule.base_ending:
        return rule.slot.inflection == "participle"
    return rule.form_ending != NO_FORM
