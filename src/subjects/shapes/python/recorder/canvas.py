"""Stand-ins for Tk's widgets. Only the canvas does anything, and that is to keep its items."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable
from typing import Any, ClassVar, NoReturn

from .colours import colour_code
from .items import Item
from .run import Run

SCREEN_WIDTH = 1920
SCREEN_HEIGHT = 1080
CORNERS_OF_AN_OVAL = 60


class TclError(Exception):
    pass


class Widget:
    """Takes any call, and does nothing."""

    _run: ClassVar[Run]

    def __init__(self, master: object = None, *more: object, **options: object) -> None:
        self.tk = self
        self.master = master or self
        self._options = options

    def __getattr__(self, name: str) -> Callable[..., None]:
        if name.startswith("_"):
            raise AttributeError(name)
        return lambda *inputs, **options: None

    def __getitem__(self, option: str) -> object:
        return self.cget(option)

    def __setitem__(self, option: str, value: object) -> None:
        self.config(**{option: value})

    def cget(self, option: str) -> object:
        return self._options.get(option, 0)

    def config(self, **options: object) -> None:
        self._options.update(options)

    def configure(self, **options: object) -> None:
        self.config(**options)

    def geometry(self, size_and_place: str = "") -> None:
        width, _, height = size_and_place.replace("-", "+").split("+")[0].partition("x")
        if width.isdigit() and height.isdigit():
            self._run.items.window_size = (int(width), int(height))

    def winfo_toplevel(self) -> Widget:
        return Widget()

    def winfo_screenwidth(self) -> int:
        return SCREEN_WIDTH

    def winfo_screenheight(self) -> int:
        return SCREEN_HEIGHT

    def winfo_width(self) -> int:
        return self._run.items.window_size[0]

    def winfo_height(self) -> int:
        return self._run.items.window_size[1]

    def winfo_rgb(self, colour: str) -> tuple[int, ...]:
        code = colour_code(colour)
        if code is None:
            raise TclError(f'unknown color name "{colour}"')
        return tuple(level * 257 for level in bytes.fromhex(code[1:]))

    def after(self, delay: int, action: object = None, *inputs: object) -> None:
        if action is not None:
            self._run.awaits_events = True

    def after_idle(self, action: object, *inputs: object) -> None:
        self._run.awaits_events = True

    def mainloop(self, *inputs: object) -> NoReturn:
        self._run.stop("finished")


class PhotoImage(Widget):
    def __init__(self, *inputs: object, **options: object) -> None:
        super().__init__()
        if options.get("file") or options.get("data"):
            self._run.items.has_images = True


class Canvas(Widget):
    def __init__(self, master: object = None, **options: object) -> None:
        super().__init__(master)
        self.config(**options)

    def config(self, **options: object) -> None:
        background = options.get("bg") or options.get("background")
        if background:
            self.winfo_rgb(str(background))
            self._run.items.background = str(background)
        super().config(**options)

    def cget(self, option: str) -> object:
        if option in ("bg", "background"):
            return self._run.items.background
        return super().cget(option)

    def bind(self, *inputs: object, **options: object) -> None:
        self._run.awaits_events = True

    def tag_bind(self, *inputs: object, **options: object) -> None:
        self._run.awaits_events = True

    def _create(self, kind: str, coordinates: Iterable[Any], options: dict[str, object]) -> int:
        item = Item(kind, checked(options))
        self._run.items.place(item, flattened(coordinates))
        return self._run.items.add(item)

    def create_line(self, *coordinates: object, **options: object) -> int:
        return self._create("line", coordinates, {"fill": "black", **options})

    def create_polygon(self, *coordinates: object, **options: object) -> int:
        return self._create("polygon", coordinates, {"fill": "black", **options})

    def create_text(self, *coordinates: object, **options: object) -> int:
        return self._create("text", coordinates, {"fill": "black", **options})

    def create_image(self, *coordinates: object, **options: object) -> int:
        return self._create("image", coordinates, options)

    def create_rectangle(self, *box: object, **options: object) -> int:
        left, top, right, bottom = flattened(box)
        corners = [left, top, right, top, right, bottom, left, bottom]
        return self._create("polygon", corners, {"outline": "black", **options})

    def create_oval(self, *box: object, **options: object) -> int:
        left, top, right, bottom = flattened(box)
        corners = []
        for corner in range(CORNERS_OF_AN_OVAL):
            angle = math.tau * corner / CORNERS_OF_AN_OVAL
            corners.append(left + (right - left) * (1 + math.cos(angle)) / 2)
            corners.append(top + (bottom - top) * (1 + math.sin(angle)) / 2)
        return self._create("polygon", corners, {"outline": "black", **options})

    def _first(self, id_or_tag: object) -> Item | None:
        found = self._run.items.find(id_or_tag)
        return self._run.items.by_id[found[0]] if found else None

    def coords(self, id_or_tag: object, *coordinates: object) -> list[float]:
        item = self._first(id_or_tag)
        if item is None:
            return []
        if coordinates:
            self._run.items.place(item, flattened(coordinates))
        return list(item.coordinates)

    def itemconfigure(self, id_or_tag: object, **options: object) -> None:
        for found in self._run.items.find(id_or_tag):
            self._run.items.by_id[found].options.update(checked(options))

    def itemconfig(self, id_or_tag: object, **options: object) -> None:
        self.itemconfigure(id_or_tag, **options)

    def tag_raise(self, id_or_tag: object, above: object = None) -> None:
        by_id = self._run.items.by_id
        for found in self._run.items.find(id_or_tag):
            by_id[found] = by_id.pop(found)

    def tag_lower(self, id_or_tag: object, below: object = None) -> None:
        items = self._run.items
        lowered = {found: items.by_id[found] for found in items.find(id_or_tag)}
        items.by_id = {**lowered, **items.by_id}

    def delete(self, *ids_or_tags: object) -> None:
        for id_or_tag in ids_or_tags:
            for found in self._run.items.find(id_or_tag):
                self._run.items.remove(found)

    def find_all(self) -> tuple[int, ...]:
        return tuple(self._run.items.by_id)

    def type(self, id_or_tag: object) -> str | None:
        item = self._first(id_or_tag)
        return item.kind if item else None

    def bbox(self, id_or_tag: object) -> tuple[int, ...] | None:
        item = self._first(id_or_tag)
        return tuple(round(edge) for edge in item.box()) if item else None


def flattened(coordinates: Iterable[Any]) -> list[float]:
    numbers = []
    for each in coordinates:
        if isinstance(each, (tuple, list)):
            numbers.extend(flattened(each))
        else:
            numbers.append(float(each))
    return numbers


def checked(options: dict[str, Any]) -> dict[str, Any]:
    """Tk refuses a width that is no number as it is given, not when it is drawn."""
    if "width" in options:
        try:
            options["width"] = float(options["width"])
        except (TypeError, ValueError):
            raise TclError(f'bad screen distance "{options["width"]}"') from None
    return options
