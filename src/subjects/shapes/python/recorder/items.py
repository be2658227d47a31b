"""What is on the canvas. As in Tk, y points down."""

from __future__ import annotations

import re
from typing import Any

PIXELS_IN_A_POINT = 96 / 72
USUAL_FONT_POINTS = 10
# As shares of a font's size, for a face such as Arial. The true ones differ from machine to machine.
LETTER_WIDTH = 0.55
LINE_HEIGHT = 1.15


class Item:
    __slots__ = ("coordinates", "kind", "options")

    def __init__(self, kind: str, options: dict[str, Any]) -> None:
        self.kind = kind
        self.options = options
        # An x and a y for each point.
        self.coordinates: list[float] = []

    def text_lines(self) -> list[str]:
        return str(self.options.get("text", "")).expandtabs().split("\n")

    def font_pixels(self) -> float:
        """A font is `("Arial", 12, "bold")` or `"Arial 12 bold"`. A negative size is in pixels."""
        font = self.options.get("font", "")
        words = font if isinstance(font, (tuple, list)) else str(font).split()
        sizes = [float(word) for word in words[1:] if re.fullmatch(r"-?\d+(\.\d*)?", str(word))]
        size = sizes[0] if sizes and sizes[0] else USUAL_FONT_POINTS
        return -size if size < 0 else size * PIXELS_IN_A_POINT

    def box(self) -> tuple[float, float, float, float]:
        """Left, top, right and bottom."""
        if self.kind != "text":
            across = self.coordinates[0::2]
            down = self.coordinates[1::2]
            return min(across), min(down), max(across), max(down)

        lines = self.text_lines()
        width = max(map(len, lines)) * LETTER_WIDTH * self.font_pixels()
        height = len(lines) * LINE_HEIGHT * self.font_pixels()
        left = self.coordinates[0] - width * self.share_before("w", "e")
        top = self.coordinates[1] - height * self.share_before("n", "s")
        return left, top, left + width, top + height

    def share_before(self, near_side: str, far_side: str) -> float:
        """How much of a text lies before its point, going from one side to the other."""
        anchor = self.options.get("anchor", "center").replace("center", "")
        if near_side in anchor:
            return 0
        return 1 if far_side in anchor else 0.5


class Items:
    def __init__(self) -> None:
        # From the bottom of the stack to the top.
        self.by_id: dict[int, Item] = {}
        self.background = "white"
        self.window_size = (0, 0)
        # How many points the items have between them.
        self.ink = 0
        self.has_images = False
        # Where the first turtle ended, and its heading in degrees clockwise from up.
        self.pose = (0.0, 0.0, 90.0)
        self.last_id = 0

    def add(self, item: Item) -> int:
        self.last_id += 1
        self.by_id[self.last_id] = item
        return self.last_id

    def place(self, item: Item, coordinates: list[float]) -> None:
        self.ink += (len(coordinates) - len(item.coordinates)) // 2
        item.coordinates = coordinates

    def remove(self, item_id: int) -> None:
        self.place(self.by_id.pop(item_id), [])

    def find(self, id_or_tag: object) -> list[int]:
        if isinstance(id_or_tag, int):
            return [id_or_tag] if id_or_tag in self.by_id else []
        if id_or_tag == "all":
            return list(self.by_id)
        return [key for key, item in self.by_id.items() if id_or_tag in tags_of(item)]


def tags_of(item: Item) -> list[object]:
    tags = item.options.get("tags", "")
    return list(tags.split() if isinstance(tags, str) else tags)
