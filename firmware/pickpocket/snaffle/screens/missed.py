"""The review's first screen: the best plays that nobody made, as they are found."""

from pickpocket.snaffle.history import History
from pickpocket.snaffle.missed import Missed
from pickpocket.snaffle.rules import points
from pickpocket.ui.menu import Menu

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pickpocket.snaffle.rules import Claim, Game
    from pickpocket.snaffle.screens.lobby import Lobby
    from pickpocket.system.keys import Key

_LONGEST_LABEL = 26


class MissedPlays(Menu):
    hints = ("UPDOWN move", "ENTER choose", "LEFTRIGHT step", "BREAK back")

    def __init__(self, lobby: "Lobby", whole: "Game") -> None:
        super().__init__(lobby.app, lobby.say("missed_best"))
        self._lobby = lobby
        self._history = History(whole)
        self.missed = Missed(self._history, lobby.lexicon, lobby.finder)

    def uncovered(self) -> None:
        self.missed.interrupt()

    def work(self) -> bool:
        missed, steps = self.missed, self._history.steps
        at, plays = missed.at, missed.plays
        busy = missed.search(self.app.slice_us)
        if missed.at != at or missed.plays is not plays:
            self.note = "%d%%" % (10 * (steps - missed.at) // steps * 10) if missed.at else ""
            self.app.renderer.redraw()
        return busy

    def count(self) -> int:
        return len(self.missed.plays) or 1

    def row(self, index: int) -> "tuple[str, str]":
        if not self.missed.plays:
            return self.say("looking" if self.missed.at else "missed_none"), ""
        claim = self.missed.plays[index][2]
        label = claim.written() if len(claim.written()) <= _LONGEST_LABEL else claim.word
        return label[:_LONGEST_LABEL], "+%d" % points(claim.word)

    def key(self, key: "Key") -> None:
        if key.nav in ("LEFT", "RIGHT"):
            self.screens.soon(self._review, self._history.steps - (key.nav == "LEFT"), None)
        else:
            super().key(key)

    def choose(self, index: int) -> None:
        plays = self.missed.plays
        _, step, claim = plays[index] if plays else (0, self._history.steps, None)
        self.screens.soon(self._review, step, claim)

    def _review(self, step: int, claim: "Claim | None") -> None:
        from pickpocket.snaffle.screens.review import Review

        self.screens.push(Review(self._lobby, self._history, step, claim))
