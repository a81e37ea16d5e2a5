"""Our own English meanings, from the files meanings-*.txt. docs/dictionaries.md has their form."""

import re
from dataclasses import dataclass

from pickpocket.errors import PickpocketError
from pickpocket_dict.definitions import LONGEST
from pickpocket_dict.languages import FOLDER, WORDS
from pickpocket_dict.recipes.glosses import KINDS

_POINTER = re.compile(r"(plural|past|form|comparative|superlative) of [A-Z]+")


@dataclass(frozen=True)
class Sense:
    kind: int
    text: str
    shown: bool  # for the word itself, and not only for its forms

    @property
    def base(self) -> str:
        """The word that it says this one is a form of, if it does."""
        return self.text.rpartition(" ")[2] if _POINTER.fullmatch(self.text) else ""


def joined(senses: list[Sense]) -> str:
    return "; ".join(sense.text for sense in senses)


def parse(line: str) -> tuple[str, list[Sense]]:
    """A word and its senses. One with no senses is to have no meaning."""
    if not (match := re.fullmatch(r"([a-z]+) =((?: [nva] [^|]+(?: \|\|?(?= )|$))*)", line)):
        raise PickpocketError(f"a malformed meaning: {line}")
    senses = [
        Sense(KINDS[sense[0]], sense[2:], not later)
        for later, group in enumerate(match[2].strip().split(" || "))
        for sense in group.split(" | ")
        if sense
    ]
    shown = joined([sense for sense in senses if sense.shown])
    if max(map(len, [shown, *(sense.text for sense in senses)])) > LONGEST:
        raise PickpocketError(f"a meaning of over {LONGEST} characters: {line}")
    return match[1].upper(), senses


def load() -> dict[str, list[Sense]]:
    found: dict[str, list[Sense]] = {}
    for path in sorted((FOLDER / "en" / WORDS).glob("meanings-*.txt")):
        for line in path.read_text("utf-8").splitlines():
            if line and not line.startswith("#"):
                word, senses = parse(line)
                if found.setdefault(word, senses) is not senses:
                    raise PickpocketError(f"{path.name}: {word} has a meaning already")
    return found
