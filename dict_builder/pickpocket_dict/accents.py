"""See that a list's accents came through, since a misread one would be packed as another word."""

import re
from itertools import islice

from pickpocket.errors import PickpocketError
from pickpocket_dict.aside import Aside
from pickpocket_dict.glossary import habits
from pickpocket_dict.tables import share
from pickpocket_dict.textfile import UNICODE, decode, encodings_of

_SAMPLE = 5000
_BEYOND_ASCII = re.compile(r"[^\0-\x7f]")
_PUNCTUATION = "’‘“”„«»–—…•·\xa0¿¡€£°©®™§×→¨´½²"
# What the two bytes of an accented letter in UTF-8 look like in Windows-1252.
_GARBLED = re.compile("Ã[\xa1-\xbf‰ˆ€‡–œŸ„]|Å[“’]|â€")


def _place(text: str, at: int, name: str) -> tuple[str, str]:
    """The line, and the word, that a character is in."""
    before = re.split(r"[ \t\n,;]", text[max(at - 20, 0) : at])[-1]
    after = re.split(r"[ \t\n,;]", text[at : at + 20])[0]
    line = text.count("\n", 0, at) + 1
    return f"{name}:{line}", before + after


def _is_misspelled(text: str, at: int, letters: str) -> bool:
    before, letter, after = text[max(at - 1, 0) : at], text[at], text[at + 1 : at + 2]
    if letter in _PUNCTUATION:
        inside = before.isalpha() and after.isalpha() and letter not in "’´–—·\xa0"
        return inside or (letter in "…·€" and before.isupper() != after.isupper())
    if not (letter in letters + letters.upper() if letters else letter.isalpha()):
        return True
    if letter.isupper():
        return before.islower()
    in_capitals = after.isupper() or re.fullmatch("[A-Z]{2}", text[max(at - 2, 0) : at])
    return bool(in_capitals) and letter != "ß"


def text_of(data: bytes, name: str, aside: Aside) -> str:
    """A few words may fit several code pages; only one that spells their language will do."""
    known = habits(aside.language)
    first, *_ = encodings = encodings_of(data, name, known.code_pages)
    text = decode(data, name, first)
    garbled = [found.start() for found in islice(_GARBLED.finditer(text), 100)]
    if len(garbled) >= min(1 + len(text) // 20_000, 100):  # a long list may have a few strays
        place, word = _place(text, garbled[0], name)
        raise PickpocketError(
            f"{place}: the accents are garbled, as in {word!r}: the file mixes two encodings, or "
            "was once opened in the wrong one; export it again as UTF-8"
        )
    if first in UNICODE or text.isascii():
        return text
    complaint = ""
    for encoding in (each for each in encodings if each not in UNICODE):
        text = decode(data, name, encoding)
        places = [found.start() for found in islice(_BEYOND_ASCII.finditer(text), _SAMPLE)]
        wrong = [at for at in places if _is_misspelled(text, at, "".join(known.letters))]
        place, word = _place(text, (wrong or places)[0], name)
        accented = share(not letter.isascii() for letter in text[:_SAMPLE] if letter.isalpha())
        if 20 * len(wrong) <= len(places) and accented <= 0.6:
            aside.notes.append(f"{place}: read as {encoding}: {word} (--encoding names another)")
            return text
        complaint = complaint or f"{place}: not Unicode, and as {encoding} it has {word!r}"
    unsaid = "its --language or " * (aside.language == Aside.language)
    raise PickpocketError(
        f"{complaint}, which is not how {aside.language} is spelled; give {unsaid}its "
        "--encoding, or save it as UTF-8"
    )
