"""The words that a list uses about its words: labels, languages' names, and articles."""

import re
import tomllib
from dataclasses import dataclass
from pathlib import Path

from pickpocket_dict.textfile import WESTERN

_FILE = tomllib.loads(Path(__file__).with_name("glossary.toml").read_text("utf-8"))
_REMARK = re.compile(r"\s*[(\[].*|[\s:*_]+$|^[\s*_]+")


@dataclass(frozen=True)
class Habits:
    """How lists in one language are written."""

    names: tuple[str, ...] = ()  # as they head a column
    articles: tuple[str, ...] = ()  # and whatever else a learner puts before a noun or a verb
    letters: tuple[str, ...] = ()  # beyond A to Z, with those of loanwords; none if not known
    code_pages: tuple[str, ...] = WESTERN  # what its files were saved in before Unicode


def _habits() -> dict[str, Habits]:
    found: dict[str, Habits] = {}
    for code, facts in _FILE["languages"].items():
        codes = [code, *facts.pop("also", "").split()]
        fields = {
            key: tuple(text if key == "letters" else text.split()) for key, text in facts.items()
        }
        found |= dict.fromkeys(codes, Habits(**fields))
    return found


HABITS = _habits()
SURE_WORD_LABELS: list[str] = _FILE["word_labels"].split()
WORD_LABELS: list[str] = SURE_WORD_LABELS + _FILE["loose_labels"].split()
MEANING_LABELS: list[str] = _FILE["meaning_labels"].split()
OTHER_LABELS = set(_FILE["other_labels"].split())
PART_LABELS = set(_FILE["part_labels"].split())
TAGS = set(_FILE["tags"].split())
ABOUT_LABELS = set(_FILE["about_labels"].split())
LANGUAGE_NAMES = {name for each in HABITS.values() for name in each.names}
ARTICLES = {article for each in HABITS.values() for article in each.articles}
LABELS = {*WORD_LABELS, *MEANING_LABELS, *OTHER_LABELS, *LANGUAGE_NAMES}


def habits(language: str) -> Habits:
    return HABITS.get(language, Habits())


def label(cell: str) -> str:
    """A heading as the glossary has it: "Word (en):" is word, and "French word" is french."""
    text = _REMARK.sub("", cell[:80].strip(' "').lower()).replace("\u0307", "")
    parts = re.split(r"[ _]", text)
    if len(parts) == 2 and set(parts) <= LABELS:
        for kind in (MEANING_LABELS, OTHER_LABELS, LANGUAGE_NAMES):
            if named := [part for part in parts if part in kind]:
                return named[0]
    return text
