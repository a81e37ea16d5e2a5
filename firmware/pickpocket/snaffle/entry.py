"""What the winner of a race is typing."""

from pickpocket.lexicon.alphabet import is_letters

LONGEST_WORD = 40
_MOST_DOUBTS = 5


class Entry:
    """A PICK letter pressed just after the race is kept out of `text`, since it is most likely a
    loser's. But it may be the M of MAPLE, typed at speed, so `doubts` has it with its place.

    The press that won may itself have been the M of MIND, typed by anybody who forgot to PICK.
    `lead` has its letter, after any that drew a tile just before.
    """

    def __init__(self, seat: int, lead: str = "") -> None:
        self.seat = seat
        self.lead = lead
        self.text = ""
        self.doubts: list[tuple[int, str]] = []

    def doubt(self, letter: str) -> None:
        doubt = len(self.text), letter
        if letter and len(self.doubts) < _MOST_DOUBTS and self.doubts.count(doubt) < 2:
            self.doubts.append(doubt)

    def type(self, code: str) -> None:
        if code == "DELETE":
            self.text = self.text[:-1]
            self.doubts = []
        elif len(code) == 1 and (is_letters(code) or code in "+=") and self._has_room(code):
            self.text += code

    def _has_room(self, code: str) -> bool:
        if len(self.text) < LONGEST_WORD:
            return True
        side = self.text.rpartition("=")[2]
        room = len(side) < LONGEST_WORD + ("+" in side) or code == "="
        return room and len(self.text) < 2 * LONGEST_WORD + 2
