"""The gender of a Spanish noun, from its ending and a list of those that differ."""

from . import lists

# The first that fits holds. No gender is given where an ending shows none.
ENDINGS = [
    ("mf", "ista iatra nauta terapeuta"),
    ("f", "a ción sión xión gión nión tión dad tad tud umbre itis sis eza ez triz edad"),
    ("m", "o or aje ón án én ín ún és ú í é á al el il ol ul ar er ete ote ambre ismo x t m k p"),
]
SURE_MASCULINE_MA = ("grama", "ema", "oma", "isma", "asma", "gma")


class Genders:
    def __init__(self) -> None:
        listed = lists.sections("genders.txt")
        self.listed = {word: gender for gender, words in listed.items() for word in words}

    def of(self, noun: str) -> str:
        head = noun.split()[0].lower()
        if head in self.listed:
            return self.listed[head].replace("-", "")
        if head.endswith("ma"):
            return "m" if head.endswith(SURE_MASCULINE_MA) else "f"
        for gender, endings in ENDINGS:
            if head.endswith(tuple(endings.split())):
                return gender
        return ""
