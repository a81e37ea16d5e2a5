"""The reference word lists, made from Debian's. They are for measuring only: two are GPL."""

import re
import sys
import unicodedata
from pathlib import Path

DEBIAN = Path("/usr/share/dict")
FILES = {"en": "american-english-large", "fr": "french", "nl": "dutch", "de": "ngerman"}
_LIGATURES = str.maketrans({"ß": "ss", "œ": "oe", "æ": "ae", "ĳ": "ij"})


def words(language: str, folder: Path) -> list[str]:
    """Lower-case entries of three letters or more, folded; English drops those with accents."""
    path = folder / FILES[language]
    if not path.exists():
        sys.exit(f"{path} is missing: apt install wamerican-large wfrench wdutch wngerman")
    text = path.read_text(encoding="utf-8").translate(_LIGATURES)
    if language != "en":
        text = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFD", text))
    return sorted({word.upper() for word in re.findall("^[a-z]{3,}$", text, re.MULTILINE)})
