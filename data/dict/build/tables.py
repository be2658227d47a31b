"""Writes the three tables. Their formats are described where they are read:
src/subjects/dict/starter/entry.rs, rules/forms/table.rs and, for the packing,
src/subjects/words/built_in/table.rs. It needs the `zstd` program.
"""

import math
import subprocess
import unicodedata
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

from .forms.paradigm import Paradigms, Slot, rules_of
from .lists import Entry

PHRASE_MARK = "+"
# The forms that a gloss may be put in.
GLOSS_SLOTS = [
    Slot("plural"),
    Slot("present", 3),
    Slot("past"),
    Slot("past", 3),
    Slot("participle"),
    Slot("gerund"),
    Slot("adverb"),
]


def key(word: str) -> str:
    """As `spelling::key` does, for the words that are here."""
    letters = unicodedata.normalize("NFD", word.lower().replace("-", " "))
    plain = "".join(letter for letter in letters if not unicodedata.combining(letter))
    return plain.strip("'")


def level(frequency: float) -> int:
    """Five steps to each power of ten."""
    return round(5 * math.log10(frequency))


def entry_field(entry: Entry) -> str:
    commonness = chr(ord("A") + max(0, level(entry.frequency * 1e9)))
    head = entry.part + commonness + entry.gender.replace("mf", "b") + "!" * entry.is_first
    if entry.word != key(entry.word):
        head += "/" + entry.word
    if entry.base:
        head += "=" + entry.base
    return head + ":" + "|".join(entry.glosses)


def dictionary_rows(entries: Iterable[Entry]) -> dict[str, str]:
    fields = defaultdict(list)
    beginnings = set()
    for entry in sorted(entries, key=lambda each: (not each.is_first, -each.frequency, each.word)):
        words = key(entry.word).split()
        fields[" ".join(words)].append(entry_field(entry))
        beginnings |= {" ".join(words[:count]) for count in range(1, len(words))}
    for beginning in beginnings:
        fields[beginning].insert(0, PHRASE_MARK)
    return {name: "\t".join(values) for name, values in fields.items()}


def analysis_rows(
    code: str, paradigms: Paradigms, weight: Callable[[str, Slot], float]
) -> dict[str, str]:
    fields = defaultdict(list)
    for rule in rules_of(paradigms):
        slot = rule.slot
        head = [rule.base_ending, rule.part, slot.inflection, str(slot.person)]
        field = ",".join([*head, str(level(weight(rule.part, slot))), " ".join(rule.exceptions)])
        fields[f"{code}<{rule.form_ending[::-1]}"].append(field)
    return {name: "\t".join(dict.fromkeys(values)) for name, values in fields.items()}


def synthesis_rows(code: str, paradigms: Paradigms) -> Iterator[tuple[str, str]]:
    for (part, ending), forms in paradigms.items():
        wanted = [f"{slot.inflection},{forms[slot]}" for slot in GLOSS_SLOTS if slot in forms]
        if wanted:
            yield f"{code}>{part}{ending[::-1]}", "\t".join(wanted)


def write(path: Path, rows: dict[str, str], block_size: int) -> None:
    blocks = [bytearray()]
    for name in sorted(rows, key=str.encode):
        if len(blocks[-1]) >= block_size:
            blocks.append(bytearray())
        blocks[-1] += f"{name}\t{rows[name]}\n".encode()

    directory = b""
    body = b""
    for block in blocks:
        command = ["zstd", "-19", "--no-check", f"--stream-size={len(block)}"]
        body += subprocess.run(command, input=block, check=True, capture_output=True).stdout
        directory += block.split(b"\t")[0] + f"\t{len(body)}\n".encode()
    path.write_bytes(len(directory).to_bytes(4, "little") + directory + body)
    print(f"{path.name}: {len(rows):,} keys, {path.stat().st_size:,} bytes")
