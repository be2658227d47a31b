"""The canvas as the text of a recording, whose y points up. `docs/python.md` gives the format."""

from __future__ import annotations

import re
from collections.abc import Iterator

from .colours import colour_code
from .items import LINE_HEIGHT, Item, Items

# How far a line's baseline is below its top, as a share of the font's size.
ASCENT = 0.92
# homeroom's font is wider than Arial, so it is drawn smaller to take the same room.
FONT_SCALE = 0.9
FARTHEST = 1e15


def recording_of(items: Items) -> str:
    x, y, heading = items.pose
    lines = [f"background {colour_code(items.background) or '#ffffff'}"]
    # The list is a copy, as the program's own thread may still be running.
    for item in list(items.by_id.values()):
        if is_within_reach(item.coordinates):
            lines.extend(lines_of(item))
    if is_within_reach([x, y, heading]):
        lines.append(f"turtle {points([x, y])} {number(heading)}")
    return "\n".join(lines)


def shows_anything(items: Items) -> bool:
    return any(any(lines_of(item)) for item in list(items.by_id.values()) if item.coordinates)


def is_within_reach(numbers: list[float]) -> bool:
    return len(numbers) >= 2 and all(abs(each) < FARTHEST for each in numbers)


def lines_of(item: Item) -> Iterator[str]:
    fill = colour_code(item.options.get("fill", ""))
    outline = colour_code(item.options.get("outline", ""))
    width = number(min(abs(float(item.options.get("width", 1))), FARTHEST))
    if item.kind == "text" and fill:
        yield from text_lines(item, fill)
    elif item.kind == "line" and fill and len(item.coordinates) >= 4:
        yield f"line {fill} {width} {points(item.coordinates)}"
    elif item.kind == "polygon" and len(item.coordinates) >= 6:
        if fill:
            yield f"fill {fill} {points(item.coordinates)}"
        if outline:
            yield f"outline {outline} {width} {points(item.coordinates)}"


def text_lines(item: Item, colour: str) -> Iterator[str]:
    left, top, _, _ = item.box()
    size = item.font_pixels()
    lines = item.text_lines()
    x = item.coordinates[0]
    side = {0: "left", 0.5: "center", 1: "right"}[item.share_before("w", "e")]
    # Several lines share a left edge, wherever the block is anchored.
    if sum(1 for line in lines if line.strip()) > 1:
        x = left
        side = "left"

    for row, line in enumerate(lines):
        baseline = top + size * (row * LINE_HEIGHT + ASCENT)
        shown = re.sub(r"[\x00-\x1f]", " ", line)
        if shown.strip() and is_within_reach([x, baseline]):
            at = points([x, baseline])
            yield f"text {colour} {number(size * FONT_SCALE)} {side} {at} {shown}"


def points(coordinates: list[float]) -> str:
    pairs = zip(coordinates[0::2], coordinates[1::2])
    return " ".join([f"{number(x)} {number(-y)}" for x, y in pairs])


def number(value: float) -> str:
    return f"{value:.7f}".rstrip("0").rstrip(".") if abs(value) > 5e-8 else "0"
