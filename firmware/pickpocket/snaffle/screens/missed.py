"""The review's first screen: the best plays that nobody made, as they are found."""

from pickpocket.snaffle.history import History
from pickpocket.snaffle.missed import Missed
from pickpocket.snaffle.rules import points
from pickpocket.system.ticks import elapsed
from pickpocket.ui.menu import Menu

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pickpocket.snaffle.rules import Claim, Game
    from pickpocket.snaffle.screens.lobby import Lobby
    from pickpocket.system.keys import Key

_LONGEST_LABEL = 26
_REDRAW_MS = 500


class MissedPlays(Menu):
    hints = ("UPDOWN move", "ENTER choose", "LEFTRIGHT step", "BREAK back")

    def __init__(self, lobby: "Lobby", whole: "Game") -> None:
        super().__init__(lobby.app, lobby.say("missed_best"))
        self._lobby = lobby
        self._whole = whole
        self._to_file = True  # once the list is in view, since it takes a moment
        self._shown = self.app.clock.now()
        self._history = History(whole)
        self._missed = Missed(self._history, lobby.lexicon, lobby.finder)
        self._plays = self._missed.plays  # as they are shown

    def uncovered(self) -> None:
        self._missed.interrupt()

    def back(self) -> None:
        self.screens.replace(self._lobby.show_winner, self._whole)

    def work(self) -> bool:
        if self._to_file:
            self._to_file = False
            self.screens.soon(self._lobby.file, self._whole)
            return True
        missed, steps, now = self._missed, self._history.steps, self.app.clock.now()
        busy = missed.search(self.app.slice_us)
        if busy and not (missed.at and elapsed(self._shown, now) < _REDRAW_MS):
            self._shown, self._plays = now, missed.plays
            self.note = "%d%%" % (100 * (steps - missed.at) // steps) if missed.at else ""
            self.app.renderer.redraw()
        return busy

    def count(self) -> int:
        return len(self._plays) or 1

    def row(self, index: int) -> "tuple[str, str]":
        if not self._plays:
            return self.say("looking" if self._missed.at else "missed_none"), ""
        claim = self._plays[index][2]
        label = claim.written() if len(claim.written()) <= _LONGEST_LABEL else claim.word
        return label[:_LONGEST_LABEL], "+%d" % points(claim.word)

    def key(self, key: "Key") -> None:
        if key.nav in ("LEFT", "RIGHT"):
            self.screens.soon(self._review, self._history.steps - (key.nav == "LEFT"), None)
        else:
            super().key(key)

    def choose(self, index: int) -> None:
        _, step, claim = self._plays[index] if self._plays else (0, self._history.steps, None)
        self.screens.soon(self._review, step, claim)

    def _review(self, step: int, claim: "Claim | None") -> None:
        from pickpocket.snaffle.screens.review import Review

        self.screens.push(
            Review(
                self._lobby, self._history, step, claim, self.screens.pop if claim else self.back
            )
        )
