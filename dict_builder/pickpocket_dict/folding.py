"""Turn a language's spelling into the letters that its tiles have."""

import re
import unicodedata
from functools import cache

from pickpocket_dict.languages import about

# Letters that Unicode does not take apart into a plain letter and an accent.
_EVERYWHERE = {
    "ẞ": "SS", "Œ": "OE", "Æ": "AE", "Ĳ": "IJ", "Ø": "O", "Ł": "L",
    "Đ": "D", "Ð": "D", "Þ": "TH", "Ħ": "H", "Ŀ": "L",
}  # fmt: skip
_ACCENTS = re.compile("(?<=[A-Z])[\u0300-\u036f]+")
_SHELTER = 0xF0000  # code points for private use, which normalising leaves alone


@cache
def _tables(language: str, own: str) -> tuple[dict[int, str], dict[int, str]]:
    """To apply before the accents are dropped, and after."""
    sheltered = {letter: chr(_SHELTER + index) for index, letter in enumerate(own)}
    before = _EVERYWHERE | about(language).spelled_out | sheltered
    return str.maketrans(before), {ord(place): letter for letter, place in sheltered.items()}


def fold(text: str, language: str, own: str = "") -> str:
    """`text` in upper case, spelled as the tiles spell it: élève is ELEVE, German Tür is TUER.

    The letters in `own` stay as they are. So do characters with no spelling in A-Z, for the caller
    to refuse.
    """
    text = text.upper()
    if text.isascii():
        return text
    before, after = _tables(language, own)
    text = unicodedata.normalize("NFC", text).translate(before)
    text = _ACCENTS.sub("", unicodedata.normalize("NFD", text))
    return text if text.isascii() else unicodedata.normalize("NFC", text).translate(after)
