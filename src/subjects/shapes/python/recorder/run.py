"""One run of a program: its budget, and the one way in which it ends."""

from __future__ import annotations

import io
import json
import os
import sys
import threading
import traceback
from collections.abc import Callable
from pathlib import Path
from typing import BinaryIO, NoReturn, TypedDict

from .items import Items
from .mistakes import Ending, place_in
from .recording import recording_of

MOST_CHARACTERS_KEPT = 100_000
# A program may be stopped at the very bottom of its stack.
CALLS_TO_FINISH = 200


class Job(TypedDict):
    program: str
    answers: list[str]
    seed: int
    seconds: float
    megabytes: int
    moves: int
    idle_frames: int
    ink: int


class Printed(io.TextIOBase):
    """What the program prints. A runaway's is cut to its start."""

    encoding = "utf-8"

    def __init__(self) -> None:
        self.parts: list[str] = []
        self.length = 0

    def write(self, text: str) -> int:
        room = MOST_CHARACTERS_KEPT - self.length
        if room > 0 and text:
            self.parts.append(text[:room])
        self.length += len(text)
        return len(text)

    def reconfigure(self, **settings: object) -> None:
        """There is no encoding or buffering to change."""

    def text(self) -> str:
        cut = "\n[and more]\n" if self.length > MOST_CHARACTERS_KEPT else ""
        return "".join(self.parts) + cut


class Run:
    def __init__(self, job: Job, report_to: BinaryIO) -> None:
        self.job = job
        self.folder = Path(job["program"]).parent
        self.items = Items()
        self.printed = Printed()
        self.awaits_events = False
        # Puts on the canvas whatever the turtles have not drawn yet.
        self.settle: Callable[[], None] = lambda: None
        self._report_to = report_to
        self._moves = 0
        self._idle_frames = 0
        self._most_items = 0
        self._ending = threading.Lock()

    def count_move(self) -> None:
        self._moves += 1
        if self._moves > self.job["moves"] or self._ending.locked():
            self.stop("moves")
        if self.items.ink > self.job["ink"]:
            self.stop("ink")

    def count_frame(self) -> None:
        """A game or a clock shows frame after frame, but its picture stops growing."""
        self._idle_frames += 1
        if len(self.items.by_id) > self._most_items:
            self._most_items = len(self.items.by_id)
            self._idle_frames = 0
        if self._idle_frames > self.job["idle_frames"]:
            self.stop("animation")

    def answer(self, question: str) -> str:
        if not self.job["answers"]:
            self.stop("question", question)
        return self.job["answers"].pop(0)

    def stop(self, kind: str, text: str = "") -> NoReturn:
        """Ends the run at the line that the program has reached."""
        sys.setrecursionlimit(sys.getrecursionlimit() + CALLS_TO_FINISH)
        frame = sys._current_frames().get(threading.main_thread().ident or 0)
        place = place_in(self.folder, traceback.walk_stack(frame))
        self.end({"kind": kind, "text": text, "place": place, "suggestion": None})

    def end(self, ending: Ending) -> NoReturn:
        """Reports and leaves. It raises nothing, which a bare `except` could swallow."""
        # Any other thread that comes here waits until the process has gone.
        self._ending.acquire()
        try:
            self._report(ending)
        except BaseException:  # noqa: BLE001
            traceback.print_exc(file=sys.__stderr__)
        os._exit(0)

    def _report(self, ending: Ending) -> None:
        self.settle()
        report = {
            "recording": recording_of(self.items),
            "printed": self.printed.text(),
            "ending": ending,
            "awaits_events": self.awaits_events,
            "has_images": self.items.has_images,
        }
        self._report_to.write(json.dumps(report, ensure_ascii=False).encode("utf-8", "replace"))
        self._report_to.flush()
