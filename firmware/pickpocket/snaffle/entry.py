"""What the winner of a race is typing."""

from pickpocket.lexicon.alphabet import is_letters
from pickpocket.snaffle.rules import Misfit

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pickpocket.lexicon.reader import Lexicon
    from pickpocket.snaffle.rules import Claim, Game

LONGEST_WORD = 40
_MOST_DOUBTS = 5


class Entry:
    """A PICK letter pressed just after the race is kept out of `text`, since it is most likely a
    loser's. But it may be the M of MAPLE, typed at speed, so `claims` tries it in its place too.
    """

    def __init__(self, seat: int) -> None:
        self.seat = seat
        self.text = ""
        self._doubts: list[tuple[int, str]] = []

    def doubt(self, letter: str) -> None:
        doubt = len(self.text), letter
        if letter and len(self._doubts) < _MOST_DOUBTS and self._doubts.count(doubt) < 2:
            self._doubts.append(doubt)

    def type(self, code: str) -> None:
        if code == "DELETE":
            self.text = self.text[:-1]
            self._doubts = []
        elif len(code) == 1 and (is_letters(code) or code in "+=") and self._has_room(code):
            self.text += code

    def _has_room(self, code: str) -> bool:
        if len(self.text) < LONGEST_WORD:
            return True
        side = self.text.rpartition("=")[2]
        room = len(side) < LONGEST_WORD + ("+" in side) or code == "="
        return room and len(self.text) < 2 * LONGEST_WORD + 2

    def claims(self, game: "Game", lexicon: "Lexicon", quick: bool) -> "list[Claim]":
        """The readings to choose from, the default first. Raises Misfit if there is none."""
        others: list[Claim] = []
        tried = [self.text]
        for chosen in range(1, 1 << len(self._doubts)):
            text = self.text
            for index in range(len(self._doubts) - 1, -1, -1):
                place, letter = self._doubts[index]
                if chosen >> index & 1:
                    text = text[:place] + letter + text[place:]
            if self.text and text not in tried and lexicon.lookup(text.rpartition("=")[2]):
                tried.append(text)
                try:
                    others += game.claims(self.seat, text, quick)
                except Misfit:
                    pass
        try:
            shown = game.claims(self.seat, self.text, quick)
        except Misfit:
            if not others:
                raise
            return others
        return shown + others if lexicon.lookup(shown[0].word) or not others else others
