"""Reads a job from standard input, runs it, and writes a report to standard output."""

from __future__ import annotations

import json
import random
import sys
import threading
import types
from pathlib import Path

from . import surroundings, tk, turtles
from .mistakes import describe_mistake
from .run import Job, Run

# The calls that this package adds to the stack are not taken from the program's allowance.
SPARE_CALLS = 50


def execute(program: Path) -> None:
    """Runs a file as `python FILE` would."""
    module = types.ModuleType("__main__")
    module.__file__ = str(program)
    sys.modules["__main__"] = module
    sys.argv = [program.name]
    # Last, so that a neighbour named turtle.py or random.py can't hide Python's own.
    sys.path.append(str(program.parent))

    code = compile(program.read_text("utf-8"), str(program), "exec", dont_inherit=True)
    exec(code, module.__dict__)  # noqa: S102


def wait_for_threads() -> None:
    for thread in threading.enumerate():
        if thread is not threading.current_thread() and not thread.daemon:
            thread.join()


def main() -> None:
    job: Job = json.loads(sys.stdin.buffer.read())
    run = Run(job, surroundings.take_standard_output())
    surroundings.limit_resources(job)
    surroundings.install(run)
    tk.install(run)
    turtles.install(run)
    random.seed(job["seed"])
    sys.setrecursionlimit(sys.getrecursionlimit() + SPARE_CALLS)
    threading.Thread(target=surroundings.watch, args=[run], daemon=True).start()

    try:
        execute(Path(job["program"]))
    except SystemExit as leaving:
        if isinstance(leaving.code, str):
            run.printed.write(leaving.code + "\n")
    except MemoryError:
        run.stop("memory")
    except BaseException as error:  # noqa: BLE001
        run.end(describe_mistake(error, run.folder))
    wait_for_threads()
    run.stop("finished")


main()
