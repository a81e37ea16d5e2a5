"""Turn a language's spelling into the 26 letters that the keyboard has."""

import re
import unicodedata

# Letters that Unicode does not take apart into a plain letter and an accent.
_EVERYWHERE = {
    "ẞ": "SS", "Œ": "OE", "Æ": "AE", "Ĳ": "IJ", "Ø": "O", "Ł": "L",
    "Đ": "D", "Ð": "D", "Þ": "TH", "Ħ": "H", "Ŀ": "L",
}  # fmt: skip
_DANISH = {"Ø": "OE", "Å": "AA"}
_SPELLED_OUT = {
    "de": {"Ä": "AE", "Ö": "OE", "Ü": "UE"},
    "da": _DANISH,
    "nb": _DANISH,
    "nn": _DANISH,
    "no": _DANISH,
}
_DEFAULT = str.maketrans(_EVERYWHERE)
_TABLES = {code: str.maketrans(_EVERYWHERE | own) for code, own in _SPELLED_OUT.items()}
_ACCENTS = re.compile("(?<=[A-Z])[\u0300-\u036f]+")


def fold(text: str, language: str) -> str:
    """`text` in upper case, spelled as the tiles spell it: élève is ELEVE, German Tür is TUER.

    Characters with no spelling in A-Z stay as they are, for the caller to refuse.
    """
    text = text.upper()
    if text.isascii():
        return text
    text = unicodedata.normalize("NFC", text).translate(_TABLES.get(language, _DEFAULT))
    text = _ACCENTS.sub("", unicodedata.normalize("NFD", text))
    return text if text.isascii() else unicodedata.normalize("NFC", text)
