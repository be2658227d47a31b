"""Heighway's dragon of order 18 on the turtle module's navigator, which draws nothing."""

import sys
from types import ModuleType

# The turtle module wants tkinter only for its window.
tkinter = ModuleType("tkinter")
for name in ("Frame", "Tk", "Canvas", "simpledialog"):
    setattr(tkinter, name, type(name, (), {}))
sys.modules["tkinter"] = tkinter

from turtle import TNavigator


def dragon(turtle: TNavigator, depth: int, angle: int) -> None:
    if depth == 0:
        turtle.forward(1)
    else:
        dragon(turtle, depth - 1, 90)
        turtle.right(angle)
        dragon(turtle, depth - 1, -90)


dragon(TNavigator("logo"), 18, 90)
