"""How often the first translation of a common English word is an everyday German one.

python3 measure.py HOMEROOM DICTIONARY_FILE [--reverse] [--misses LIST]
"""

import argparse
import json
import subprocess
import tempfile
from pathlib import Path

LISTS: tuple[str, ...] = ("tuning", "held-out")


def answers(name: str) -> dict[str, list[str]]:
    lines = (Path(__file__).parent / f"{name}.tsv").read_text(encoding="utf-8").splitlines()
    return {word: right for word, *right in (line.split("\t") for line in lines)}


def first_translation(homeroom: list[str], word: str, flags: list[str]) -> str:
    command = [*homeroom, "--format", "json", "dict", "lookup", word, *flags]
    done = subprocess.run(command, capture_output=True, check=False)
    if done.returncode != 0:
        return "[unknown]"
    return str(json.loads(done.stdout)[0]["translation"])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("homeroom", help="the program to measure")
    parser.add_argument("dictionary", help="an English-German dictionary")
    parser.add_argument(
        "--reverse", action="store_true", help="English is on the right, as in Ding"
    )
    parser.add_argument("--misses", choices=LISTS, help="print one list's wrong answers")
    args = parser.parse_args()
    flags = ["--reverse"] if args.reverse else []
    with tempfile.TemporaryDirectory() as folder:
        homeroom = [args.homeroom, "--db", str(Path(folder) / "measure.db")]
        subprocess.run(
            [*homeroom, "import", args.dictionary], check=True, stdout=subprocess.DEVNULL
        )
        for name in LISTS:
            wanted = answers(name)
            misses = []
            for word, right in wanted.items():
                first = first_translation(homeroom, word, flags)
                if first not in right:
                    misses.append(f"{word}: {first}")
            print(f"{name}: {len(wanted) - len(misses)} of {len(wanted)}")
            if name == args.misses:
                print("\n".join(misses))


if __name__ == "__main__":
    main()
