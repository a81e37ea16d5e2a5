"""The letters that tiles can have: A to Z, and those of a language's own that the fonts hold.

A word is a str with its real letters. Where one byte must stand for each, it is `narrow`.
"""

ALPHABET = "ABCDEFGHIJKLMNOPQRSTUVWXYZ"
OWN_LETTERS = "ÄÅÆÑÖØ"

_LEAD = b"\xc3"  # in UTF-8, each of OWN_LETTERS is this and one byte more
_EVERY_LETTER = (ALPHABET + OWN_LETTERS).encode()


def is_letters(text: str) -> bool:
    """Whether there is a tile for each of its characters, in one language or another."""
    return not text.encode().strip(_EVERY_LETTER)


def narrow(text: str) -> bytes:
    return text.encode().replace(_LEAD, b"")


def widen(letters: "bytes | bytearray") -> str:
    """The reverse of `narrow`."""
    wide = bytearray()
    for code in letters:
        if code > 127:
            wide.extend(_LEAD)
        wide.append(code)
    return wide.decode()
