"""A round of Lattice that everybody plays at once, each on their own phone, against one clock."""

import json

from pickpocket.lattice.grid import points
from pickpocket.lattice.rules import LONGEST_WORD, Round
from pickpocket.lexicon.alphabet import is_letters
from pickpocket.lexicon.reader import EVERYDAY, OFFENSIVE
from pickpocket.party import MOST_LETTERS
from pickpocket.party.room import have_told_all
from pickpocket.system.storage import checked
from pickpocket.system.ticks import after, elapsed

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable
    from typing import IO, Any

    from pickpocket.lexicon.reader import Lexicon
    from pickpocket.party.guests import Guest

PAUSED, READY, PLAYING, BUZZED, OVER = range(5)
READY_MS = 3000
GRACE_MS = 2000  # the longest wait for words that were on their way at the buzzer
_MOST_REPLIES = 8
_MOST_LONGEST = 120
_SHAPE = {
    "number": int, "mark": int, "words": str, "letters": str, "size": int, "code": str,
    "shortest": int, "seconds": range(1, 3601), "ms": int, "names": [str], "guests": [int],
    "bonus": [int], "lists": [[str]],
}  # fmt: skip


def read_contest(file: "IO[bytes]", lexicon: "Lexicon") -> "Contest":
    fields = checked(json.load(file), _SHAPE)
    if {len(fields[name]) for name in ("names", "guests", "bonus")} != {len(fields["lists"]) or -1}:
        raise ValueError
    return Contest(fields, lexicon)


class Contest:
    """Its `fields` are as they are saved. A guest's seat is their number's place there."""

    stage = PAUSED
    starts = ends = 0  # the ticks of the clock's last start, and of the buzzer
    unsaved = True

    def __init__(self, fields: "dict[str, Any]", lexicon: "Lexicon") -> None:
        self.fields = fields
        self.number: int = fields["number"]
        self.mark: int = fields["mark"]  # by which phones tell it from any other party's rounds
        rest = {"qu": False, "built": False, "name": "", "helped": False, "turn": 0}
        rest.update(fields)
        self.game = Round(rest, lexicon)
        self.game.room = (MOST_LETTERS + LONGEST_WORD + 3) * len(self.game.lists)
        self.replies: list[list[tuple[int, str, str, int]]] = [[] for _ in self.game.lists]
        self._longest: tuple[list[str], list[str]] = [], []  # everyday words, and the others

    def saved(self) -> "dict[str, Any]":
        self.unsaved = False
        self.fields["ms"] = self.game.ms  # its lists are the round's own
        return self.fields

    def seat_of(self, guest: "Guest") -> int:
        numbers: list[int] = self.fields["guests"]
        return numbers.index(guest.number) if guest.number in numbers else -1

    def resume(self, now: int) -> None:
        self.stage, self.starts = READY, after(now, READY_MS)
        self.ends = after(self.starts, self.game.ms_left() or 0)

    def pause(self) -> None:
        if self.stage in (READY, PLAYING):
            self.stage, self.unsaved = PAUSED, True

    def stop(self, now: int) -> None:
        self.stage, self.ends = BUZZED, now

    def advance(self, guests: "Iterable[Guest]", now: int) -> None:
        game = self.game
        if self.stage == READY and elapsed(self.starts, now) >= 0:
            self.stage = PLAYING
        if self.stage == PLAYING:
            game.ms = min(game.seconds * 1000, game.seconds * 1000 - elapsed(now, self.ends))
            if game.is_over():
                self.stop(self.ends)
        elif self.stage == BUZZED:
            all_in = have_told_all(guests, after(self.ends, GRACE_MS // 4), now)
            if all_in or elapsed(self.ends, now) >= GRACE_MS:
                self.stage = OVER

    def submit(self, seat: int, number: int, word: str) -> None:
        """The reply has the phone's own `number`; the word; why it was refused; and its points.

        In a pause there is none, and the phone sends it again.
        """
        game = self.game
        if self.stage not in (PLAYING, BUZZED):
            return
        if len(word) > LONGEST_WORD or not is_letters(word):
            refusal = "off_board"
        elif sum(map(len, game.lists[seat].chunks)) >= MOST_LETTERS:
            refusal = "found_before" if word in game.lists[seat] else "no_room"
        else:
            refusal = game.submit(word, seat)
        self.unsaved = self.unsaved or not refusal
        echo = word if not refusal or (is_letters(word) and game.may_echo(word)) else ""
        reply = number, echo[:LONGEST_WORD], refusal, 0 if refusal else self.worth(seat, word)
        self.replies[seat] = self.replies[seat][1 - _MOST_REPLIES :] + [reply]

    def worth(self, seat: int, word: str) -> int:
        return points(len(word)) + self.game.bonus[seat]

    def note_hidden(self, word: str, marks: int, path: object) -> None:
        """For the solver to call. Only the longest are kept."""
        if not marks & OFFENSIVE:
            words = self._longest[0 if marks & EVERYDAY else 1]
            words.append(word)
            if len(words) > 2 * _MOST_LONGEST:
                words[:] = _longest_first(words)[:_MOST_LONGEST]

    def longest(self) -> "list[str]":
        """Of the everyday words, unless the lattice has none."""
        return _longest_first(self._longest[0] or self._longest[1])[:_MOST_LONGEST]

    def words_of(self, guest: "Guest") -> "tuple[list[str], list[str]]":
        """Those that nobody else found, and those that are struck out."""
        own: list[str] = []
        struck: list[str] = []
        for word, marks, share in self.game.lists[self.seat_of(guest)].compared():
            (struck if share else own).append(self.game.shown(word, marks))
        return own, struck

    def struck(self) -> "list[str]":
        """The words that several found, each once."""
        found = set()
        for words in self.game.lists:
            for word, marks, share in words.compared():
                if share:
                    found.add(self.game.shown(word, marks))
        return _longest_first(found)


def _longest_first(words: "Iterable[str]") -> "list[str]":
    return sorted(words, key=lambda word: (-len(word), word))
