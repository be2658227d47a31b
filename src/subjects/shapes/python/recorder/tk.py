"""Puts the stand-in where `import tkinter` will find it."""

from __future__ import annotations

import sys
import types
from collections.abc import Callable

from .canvas import Canvas, PhotoImage, TclError, Widget
from .run import Run

# What `from tkinter import *` gives, besides the canvas. Each constant is its name in lower case.
WIDGETS = (
    "Tk Toplevel Frame LabelFrame Label Button Checkbutton Radiobutton Entry Text Listbox Menu "
    "OptionMenu Scale Scrollbar Spinbox StringVar IntVar DoubleVar BooleanVar"
)
CONSTANTS = (
    "ALL BOTH BOTTOM BUTT CENTER DISABLED E END EW FLAT GROOVE HORIZONTAL LEFT N NE NONE NORMAL "
    "NS NSEW NW RAISED RIDGE RIGHT ROUND S SE SOLID SUNKEN SW TOP VERTICAL W X Y"
)
SILENT_MODULES = ["tkinter.colorchooser", "tkinter.filedialog", "tkinter.font", "tkinter.ttk"]


class StandInModule(types.ModuleType):
    """Any name that it lacks is a widget that does nothing."""

    def __getattr__(self, name: str) -> object:
        if name.startswith("_"):
            raise AttributeError(name)
        return name.lower() if name.isupper() else type(name, (Widget,), {})


def add_module(name: str, contents: dict[str, object]) -> None:
    module = StandInModule(name)
    vars(module).update(contents, __all__=list(contents), __path__=[])
    sys.modules[name] = module
    package, _, last = name.rpartition(".")
    if package:
        setattr(sys.modules[package], last, module)


def install(run: Run) -> None:
    Widget._run = run
    contents: dict[str, object] = {
        "Canvas": Canvas,
        "PhotoImage": PhotoImage,
        "TclError": TclError,
        "mainloop": Widget().mainloop,
    }
    contents.update({name: type(name, (Widget,), {}) for name in WIDGETS.split()})
    contents.update({name: name.lower() for name in CONSTANTS.split()})
    add_module("tkinter", contents)

    dialogs: dict[str, object] = {
        "askstring": lambda title, prompt, **options: run.answer(str(prompt)),
        "askfloat": number_dialog(run, float),
        "askinteger": number_dialog(run, int),
    }
    add_module("tkinter.simpledialog", dialogs)
    add_module("tkinter.messagebox", {"askyesno": yes_or_no_dialog(run)})
    # Games written on Windows beep through winsound.
    for name in [*SILENT_MODULES, "winsound"]:
        add_module(name, {})


def number_dialog(run: Run, read: Callable[[str], float]) -> Callable[..., float]:
    """As Tk's does, it asks again until the answer is a number within its bounds."""

    def ask(
        title: str,
        prompt: str,
        minvalue: float | None = None,
        maxvalue: float | None = None,
        **options: object,
    ) -> float:
        while True:
            try:
                number = read(run.answer(str(prompt)))
            except ValueError:
                continue
            is_too_low = minvalue is not None and number < minvalue
            is_too_high = maxvalue is not None and number > maxvalue
            if not is_too_low and not is_too_high:
                return number

    return ask


def yes_or_no_dialog(run: Run) -> Callable[..., bool]:
    def ask(title: str = "", message: str = "", **options: object) -> bool:
        return run.answer(str(message)).lower().startswith("y")

    return ask
