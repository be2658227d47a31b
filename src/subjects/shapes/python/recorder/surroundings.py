"""What a program finds in place of a keyboard, a terminal and real time, and what watches it."""

from __future__ import annotations

import builtins
import contextlib
import io
import os
import sys
import time
from collections.abc import Callable
from typing import BinaryIO

from .run import Job, Run

if sys.platform != "win32":
    import resource

MEGABYTE = 1_000_000
BETWEEN_LOOKS = 0.02
# A program that waits uses no processor, so it is also stopped by the clock, this much later.
PATIENCE = 3
# The system's own limits are for what the watcher misses, and leave it room to report.
SPARE_SECONDS = 10
ADDRESS_SPACE_FACTOR = 4
MOST_DESCRIPTORS = 1024

real_sleep = time.sleep
real_clock = time.monotonic


def take_standard_output() -> BinaryIO:
    """Keeps it for the report alone, and closes any other file that was left open for us."""
    os.closerange(3, MOST_DESCRIPTORS)
    report_to = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)
    return report_to


def limit_resources(job: Job) -> None:
    if sys.platform == "win32":
        return
    limits = {
        resource.RLIMIT_CORE: 0,
        resource.RLIMIT_CPU: int(job["seconds"]) + SPARE_SECONDS,
        resource.RLIMIT_AS: job["megabytes"] * MEGABYTE * ADDRESS_SPACE_FACTOR,
    }
    for which, most in limits.items():
        # A lower limit may be in force already, and macOS takes none on address space.
        with contextlib.suppress(ValueError, OSError):
            resource.setrlimit(which, (most, most))


def peak_memory() -> int:
    if sys.platform == "win32":
        return 0
    unit = 1 if sys.platform == "darwin" else 1024
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * unit


def watch(run: Run) -> None:
    """Runs on a thread of its own, and stops a program that takes too much time or memory."""
    seconds = run.job["seconds"]
    last_processor_time = time.process_time() + seconds
    last_clock_time = real_clock() + seconds * PATIENCE
    most_memory = peak_memory() + run.job["megabytes"] * MEGABYTE
    while True:
        real_sleep(BETWEEN_LOOKS)
        if time.process_time() > last_processor_time or real_clock() > last_clock_time:
            run.stop("time")
        if peak_memory() > most_memory:
            run.stop("memory")


class Keyboard(io.TextIOBase):
    def __init__(self, run: Run) -> None:
        self.run = run

    def readline(self, size: int = -1) -> str:  # type: ignore[override]
        return self.run.answer("") + "\n"

    def ask(self, prompt: object = "") -> str:
        answer = self.run.answer(str(prompt))
        self.run.printed.write(f"{prompt}{answer}\n")
        return answer


class SkippedTime:
    """A sleep takes no time, but the clocks move on as if it had."""

    def __init__(self, run: Run) -> None:
        self.run = run
        self.seconds = 0.0

    def sleep(self, seconds: float) -> None:
        self.seconds += seconds
        self.run.count_frame()

    def added_to(self, clock: Callable[[], float]) -> Callable[[], float]:
        return lambda: clock() + self.seconds


def install(run: Run) -> None:
    keyboard = Keyboard(run)
    vars(builtins).update(input=keyboard.ask)
    vars(sys).update(stdin=keyboard, stdout=run.printed, stderr=run.printed)

    skipped = SkippedTime(run)
    vars(time).update(
        sleep=skipped.sleep,
        time=skipped.added_to(time.time),
        monotonic=skipped.added_to(time.monotonic),
        perf_counter=skipped.added_to(time.perf_counter),
    )
