"""Saying where a program stopped, and why, in terms of its author's own lines."""

from __future__ import annotations

import builtins
import traceback
from collections.abc import Iterable
from pathlib import Path
from types import FrameType
from typing import TypedDict


class Place(TypedDict):
    file: str
    line: int


class Ending(TypedDict):
    kind: str
    text: str
    place: Place | None
    suggestion: str | None


def place_in(folder: Path, innermost_first: Iterable[tuple[FrameType, int]]) -> Place | None:
    """The innermost line that is the program's own, and not one of Python's library."""
    for frame, line in innermost_first:
        place = own_place(folder, frame.f_code.co_filename, line)
        if place:
            return place
    return None


def own_place(folder: Path, file: str | None, line: int | None) -> Place | None:
    if not file or not line or folder not in Path(file).parents:
        return None
    return {"file": Path(file).relative_to(folder).as_posix(), "line": line}


def describe_mistake(error: BaseException, folder: Path) -> Ending:
    frames = list(traceback.walk_tb(error.__traceback__))
    place = place_in(folder, reversed(frames))
    detail = str(error)
    if isinstance(error, SyntaxError):
        place = own_place(folder, error.filename, error.lineno) or place
        detail = error.msg

    text = type(error).__name__
    if detail:
        text += ": " + detail.replace(str(folder), ".")
    return {
        "kind": kind_of(error),
        "text": text,
        "place": place,
        "suggestion": nearest_name(error, frames[-1][0]),
    }


def kind_of(error: BaseException) -> str:
    if isinstance(error, OSError):
        return "outside"
    if isinstance(error, ModuleNotFoundError):
        return "module"
    return "mistake"


def nearest_name(error: BaseException, frame: FrameType) -> str | None:
    """What a misspelt name may have meant. Before Python 3.10 an error does not hold the name."""
    # Only a failed run pays for loading it.
    import difflib

    name = getattr(error, "name", None)
    if not isinstance(name, str):
        return None
    if isinstance(error, AttributeError):
        known = dir(getattr(error, "obj", None))
    elif isinstance(error, NameError):
        known = [*frame.f_locals, *frame.f_globals, *dir(builtins)]
    else:
        return None
    public = [other for other in known if other != name and not other.startswith("_")]
    return next(iter(difflib.get_close_matches(name, public, n=1, cutoff=0.75)), None)
