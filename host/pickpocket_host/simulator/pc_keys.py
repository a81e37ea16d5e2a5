"""What a PC's keys stand for on the handheld."""

from pickpocket.system.keys import SHARED_KEYS
from pickpocket_dict.folding import fold
from pickpocket_host.simulator.picture import pygame

# Each key means the first of its codes that the board has.
_NAMED = {
    pygame.K_RETURN: ("ENTER",),
    pygame.K_KP_ENTER: ("ENTER",),
    pygame.K_SPACE: ("SPACE",),
    pygame.K_BACKSPACE: ("DELETE",),
    pygame.K_DELETE: ("DELETE",),
    pygame.K_ESCAPE: ("BREAK",),
    pygame.K_TAB: ("STORED",),
    pygame.K_END: ("END",),
    pygame.K_PAUSE: ("PAUSE",),
    pygame.K_LEFT: ("LEFT",),
    pygame.K_RIGHT: ("RIGHT",),
    pygame.K_UP: ("UP",),
    pygame.K_DOWN: ("DOWN",),
    pygame.K_F1: ("F1", "LEFT"),
    pygame.K_F2: ("F2", "UP"),
    pygame.K_F3: ("F3", "DOWN"),
    pygame.K_F4: ("F4", "RIGHT"),
}
_SIGNS = {"+": "+", "=": "=", "?": "HELP", "/": "HINT"}
_CAPS_DIGITS = ("END", "STORED", "UNDO", "PAUSE", "LEFT", "DOWN", "UP", "RIGHT", "HINT", "DELETE")
_SYM_LETTERS = {pygame.K_k: "+", pygame.K_l: "=", pygame.K_h: "HELP"}
_SYM_LETTERS |= {pygame.K_n: "Ñ", pygame.K_a: "Å", pygame.K_e: "Ä", pygame.K_o: "Ö"}
# For a keyboard that lacks these letters. A browser keeps Ctrl+N and the like for itself.
LETTER_SIGNS = {";": "Ñ", "[": "Å", "]": "Ä", "\\": "Ö"}
# What the hints on the screen call them.
LABELS = {
    "ENTER": "Enter", "SPACE": "Space", "DELETE": "Bksp", "BREAK": "Esc", "PAUSE": "Esc",
    "STORED": "Tab", "END": "End", "UNDO": "Ctrl+Z", "HELP": "?", "HINT": "/", "+": "+", "=": "=",
    "UPDOWN": "↑↓", "LEFTRIGHT": "←→",
} | {letter: sign for sign, letter in LETTER_SIGNS.items()}  # fmt: skip


def meaning(event: pygame.Event, known: set[str], language: str, own: str = "") -> list[str]:
    """The codes for a KEYDOWN: usually one, but a German Ä is two letters.

    The character typed counts before the key's place, so that + and = work on any layout.
    """
    if event.key in _NAMED:
        return [code for code in _NAMED[event.key] if code in known][:1]
    if event.mod & pygame.KMOD_CTRL and event.key == pygame.K_z:
        return ["UNDO"]
    if event.mod & (pygame.KMOD_CTRL | pygame.KMOD_LALT | pygame.KMOD_GUI):
        return [_SYM_LETTERS[event.key]] if _SYM_LETTERS.get(event.key) in known else []
    if event.unicode in _SIGNS:
        return [_SIGNS[event.unicode]]
    if letter := LETTER_SIGNS.get(event.unicode):
        return [letter] if any(SHARED_KEYS.get(each, each) == letter for each in own) else []
    place = event.scancode - pygame.KSCAN_1
    if 0 <= place < 10 and not event.unicode.isdigit():
        return [_CAPS_DIGITS[place] if event.mod & pygame.KMOD_SHIFT else str((place + 1) % 10)]
    return [code for code in fold(event.unicode, language, own) if code in known and code.isalnum()]
