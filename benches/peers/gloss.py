"""Word-for-word translation as a beginner would write it: a dict and one regular expression."""

import re
import sys

WORD = re.compile(r"[A-Za-z]+(?:'[A-Za-z]+)?")

translations: dict[str, str] = {}
with open("pairs.tsv", encoding="utf-8") as pairs:
    for pair in pairs:
        word, translation = pair.split()
        translations[word] = translation


def translated(found: re.Match[str]) -> str:
    word = found.group()
    translation = translations.get(word.lower(), "[unknown]")
    return translation.capitalize() if word[0].isupper() else translation


with open("text.txt", encoding="utf-8") as text:
    for line in text:
        sys.stdout.write(WORD.sub(translated, line))
