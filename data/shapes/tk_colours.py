"""Prints tk-colours.txt: each colour name that Tk accepts, with the colour that Tk gives it.

It needs tkinter, a display and X11's list of names: `xvfb-run python3 tk_colours.py`.
"""

import tkinter
from pathlib import Path

X11_COLOURS = Path("/usr/share/X11/rgb.txt")
# Tk 8.6 has these from CSS, whether or not X11 does.
CSS_NAMES = ["aqua", "crimson", "fuchsia", "indigo", "lime", "olive", "silver", "teal"]
# Debian's own addition, which Tk on other systems lacks.
LEFT_OUT = {"debianred"}


def main() -> None:
    names = set(CSS_NAMES)
    for line in X11_COLOURS.read_text().splitlines():
        if not line.startswith("!"):
            names.add("".join(line.split()[3:]).lower())

    window = tkinter.Tk()
    for name in sorted(names - LEFT_OUT):
        red, green, blue = (level >> 8 for level in window.winfo_rgb(name))
        print(f"{name} #{red:02x}{green:02x}{blue:02x}")


if __name__ == "__main__":
    main()
