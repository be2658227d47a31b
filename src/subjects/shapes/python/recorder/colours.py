"""Colours as Tk reads them."""

from __future__ import annotations

import re
from pathlib import Path

CODE = re.compile(r"#(?:[0-9a-f]{3}){1,4}")
TABLE = Path(__file__).with_name("tk-colours.txt").read_text("ascii")
NAMED = dict(line.split() for line in TABLE.splitlines())


def colour_code(colour: object) -> str | None:
    """As `#rrggbb`. None if Tk would refuse it, or it is empty, which means unseen."""
    text = str(colour).lower()
    if not CODE.fullmatch(text):
        return NAMED.get(text.replace(" ", ""))
    digits = len(text) // 3
    levels = [text[start : start + digits] for start in range(1, len(text), digits)]
    return "#" + "".join((level * 2)[:2] for level in levels)
