"""What is particular to each language. docs/languages.md describes the files."""

import tomllib
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

import pickpocket

FOLDER = Path(pickpocket.__file__).with_name("languages")
WORDS = "words"  # within a language's folder: what the builder needs, and no device does
_OTHERS = Path(__file__).with_name("spellings.toml")


@dataclass(frozen=True)
class Language:
    code: str
    names: list[str] = field(default_factory=list)  # that a user may type for the code
    own_letters: str = ""  # those beyond A to Z that get tiles
    spelled_out: dict[str, str] = field(default_factory=dict)
    apart: str | None = None  # the letters that are more than accents; None if that is not known
    capitalised_nouns: bool = False
    # Only for a bundled language:
    place: int = 0  # in lists of languages, from place.txt
    frequencies: list[int] = field(default_factory=list)  # fixed, since seeds depend on them
    hunspell: list[str] = field(default_factory=list)  # a Debian package, its version and its .dic
    transparent: list[str] = field(default_factory=list)  # endings that seldom end a word by chance
    no_halves: list[str] = field(default_factory=list)  # words that often do, unlike a compound's
    infinitives: list[str] = field(default_factory=list)  # their endings, in lower case
    doubles_consonants: bool = False  # after a short vowel, before an ending


@cache
def known() -> dict[str, Language]:
    facts = tomllib.loads(_OTHERS.read_text("utf-8"))
    for path in FOLDER.glob(f"*/{WORDS}/language.toml"):
        place = int((path.parents[1] / "place.txt").read_text())
        facts[path.parents[1].name] = tomllib.loads(path.read_text("utf-8")) | {"place": place}
    return {code: Language(code, **fields) for code, fields in facts.items()}


def about(code: str) -> Language:
    return known().get(code) or Language(code)


def bundled() -> tuple[str, ...]:
    placed = sorted((each.place, code) for code, each in known().items() if each.place)
    return tuple(code for _, code in placed)
