"""Key events, as screens see them on every keyboard."""

ARROWS = ("LEFT", "DOWN", "UP", "RIGHT")
SHARED_KEYS = {"Æ": "Ä", "Ø": "Ö"}  # letters that are typed with another's key
_LAST_ASCII = "~"


def is_own_letter(text: str) -> bool:
    """Whether it starts with one of a language's letters beyond Z, which lie past all of ASCII."""
    return text > _LAST_ASCII


class Key:
    """A press or a release.

    `code` is what it means: a capital, a digit, a sign, or a name: ENTER, SPACE, DELETE, BREAK,
    HELP, END, STORED, UNDO, PAUSE, F1 to F4 or one of ARROWS; or, from a pointer, TILE and a
    number. `base` is the key that moved, whatever the shifts, and
    `at` the tick of its first contact. `nav` is what it means where nothing is being
    typed, so that a Spectrum's arrows work in menus without CAPS SHIFT.
    """

    shifted = False
    repeat = False

    def __init__(self, code: str, base: str, at: int, down: bool = True) -> None:
        self.code = code
        self.base = base
        self.at = at
        self.down = down
        self.nav = code

    def repeated(self, at: int) -> "Key":
        again = Key(self.code, self.base, at)
        again.nav, again.shifted, again.repeat = self.nav, self.shifted, True
        return again

    def is_letter(self) -> bool:
        return len(self.code) == 1 and ("A" <= self.code <= "Z" or is_own_letter(self.code))

    def is_typing(self) -> bool:
        """Whether it could be part of typing a word or a claim."""
        return self.is_letter() or self.code in ("ENTER", "SPACE", "DELETE", "+", "=")
