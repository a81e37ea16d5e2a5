"""Keeps keys that were meant for one screen from acting on the next."""

from pickpocket.system.ticks import elapsed

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pickpocket.system.keys import Key

PAUSE_MS = 2000  # with no key for this long, even a child has stopped typing a word
_REACTION_MS = 700  # for a change to be seen; and for the next word to be begun after ENTER
_ECHO_MS = 1500
_MOST_ALIKE = 2  # no word has more of one letter in a row, so the third is meant


class StrayKeys:
    """After an `interrupt`, the rest of whatever was being typed is dropped."""

    def __init__(self) -> None:
        self._last: Key | None = None
        self._alike = 0
        self._answer: Key | None = None
        self._since = 0
        self.lift()

    def interrupt(self, now: int, pause_ms: int = PAUSE_MS) -> None:
        """The screen has changed by itself, or has begun to mean something else."""
        self._since, self._pause_ms = now, pause_ms

    def lift(self) -> None:
        self._pause_ms = 0

    def answered(self, key: "Key") -> None:
        """An answer given twice, by one player or by two, counts once."""
        self._answer = key

    def swallows(self, key: "Key", in_race: bool) -> bool:
        """Told of every press. One that is `in_race` is dropped only in the middle of a word."""
        answer = self._answer
        if answer and answer.code == key.code and 0 <= elapsed(answer.at, key.at) < _ECHO_MS:
            return True
        self._answer = None
        last, self._last = self._last, key
        self._alike = self._alike + 1 if last and last.code == key.code else 1
        if not self._pause_ms or (in_race and not key.is_letter()):
            return False
        if key.is_typing() and self._alike <= _MOST_ALIKE:
            pause = _REACTION_MS if last and last.code == "ENTER" else self._pause_ms
            if last and 0 <= elapsed(last.at, key.at) < pause:
                return True
            if not in_race and elapsed(self._since, key.at) < _REACTION_MS:
                return True
        self.lift()
        return False
