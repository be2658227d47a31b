"""Python's turtle module, with its animation taken out and its moves counted.

Only the last frame is wanted, so nothing is redrawn until the run ends. This leans on a few of the
module's private names, which are the same from Python 3.8 to 3.13.
"""

from __future__ import annotations

import importlib
import math
from collections.abc import Callable
from typing import Any

from .items import Items
from .recording import shows_anything
from .run import Run

# One of the module's turtles, whose private parts have no declared types.
Turtle = Any

# A turtle this far beyond the window's edge may still show in it.
TURTLE_REACH = 50


class UncopiedItems:
    """Stands in for a turtle's list of items during a move.

    Each move copies that list, only so that `undo` can tell which items are newer. With a large
    drawing, that is nearly all of the time and memory. Ids only grow, so a range tells as much.
    """

    def __init__(self, items: list[int], last_id: int) -> None:
        self.append = items.append
        self.last_id = last_id

    def __getitem__(self, whole: slice) -> range:
        return range(self.last_id + 1)


class Turtles:
    def __init__(self, run: Run) -> None:
        self.run = run
        self.module = importlib.import_module("turtle")
        self.real_go_to = self.module.RawTurtle._goto
        self.real_rotate = self.module.RawTurtle._rotate
        self.real_clear = self.module.RawTurtle._clear
        self.real_update = self.module.TurtleScreen.update
        # Those that have moved, in that order. A screen forgets its turtles when it is cleared.
        self.movers: dict[int, Turtle] = {}

    def at_once(
        self, action: Callable[[Turtle, object], None], turtle: Turtle, amount: object
    ) -> None:
        self.run.count_move()
        speed = turtle._speed
        turtle._speed = 0
        try:
            action(turtle, amount)
        finally:
            turtle._speed = speed

    def go_to(self, turtle: Turtle, end: object) -> None:
        self.movers[id(turtle)] = turtle
        items = turtle.items
        turtle.items = UncopiedItems(items, self.run.items.last_id)
        try:
            self.at_once(self.real_go_to, turtle, end)
        finally:
            turtle.items = items

    def clear(self, turtle: Turtle) -> None:
        # In a window, a clone's first line has been drawn by now, and is never cleared.
        if turtle.screen._tracing == 1:
            turtle._update_data()
        self.real_clear(turtle)

    def settle(self) -> None:
        """Draws the lines that are still open, and the turtles themselves."""
        self.module.TurtleScreen._RUNNING = True
        self.module.TurtleScreen.update = self.real_update
        movers = list(self.movers.values())
        if movers:
            self.run.items.pose = pose_of(movers[0])
        for mover in movers:
            mover.screen._tracing = 0
            mover.screen._updatecounter = 0
            mover._update_data()

        screens = [self.module.Turtle._screen, *self.module.RawTurtle.screens]
        has_drawn = shows_anything(self.run.items)
        for screen in filter(None, screens):
            for turtle in screen.turtles():
                # Fitted to the page, the usual arrow alone would pass for a picture.
                is_all_there_is = not has_drawn and turtle.turtle.shapeIndex == "classic"
                if is_all_there_is or is_parked_out_of_sight(turtle, self.run.items):
                    turtle._shown = False
            screen.tracer(1)


def install(run: Run) -> None:
    turtles = Turtles(run)
    module = turtles.module
    module.RawTurtle._goto = lambda turtle, end: turtles.go_to(turtle, end)
    module.RawTurtle._rotate = lambda turtle, by: turtles.at_once(turtles.real_rotate, turtle, by)
    module.RawTurtle._clear = lambda turtle: turtles.clear(turtle)
    module.RawTurtle._update = lambda turtle: None
    module.TurtleScreen.update = lambda screen: run.count_frame()
    module._Screen.bye = lambda screen: run.stop("finished")
    module._Screen.exitonclick = lambda screen: run.stop("finished")
    run.settle = turtles.settle


def is_parked_out_of_sight(turtle: Turtle, items: Items) -> bool:
    """Games hide a piece by sending it far away, where it would shrink the fitted picture."""
    width, height = items.window_size
    if turtle.screen._mode == "world" or not width:
        return False
    x, y = turtle._position
    return bool(abs(x) > width / 2 + TURTLE_REACH or abs(y) > height / 2 + TURTLE_REACH)


def pose_of(turtle: Turtle) -> tuple[float, float, float]:
    x, y = turtle._position
    across, up = turtle._orient
    heading = math.degrees(math.atan2(across, up)) % 360
    return x * turtle.screen.xscale, -y * turtle.screen.yscale, heading
