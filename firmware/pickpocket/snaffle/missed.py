"""The best plays of a finished game that nobody made."""

from pickpocket.snaffle.play_picker import ADVISER, FAMILIAR_WORTH, PlayPicker

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pickpocket.lexicon.finder import Finder
    from pickpocket.lexicon.reader import Lexicon
    from pickpocket.snaffle.history import History
    from pickpocket.snaffle.rules import Claim

_MOST_MISSED = 5
_EVERY_PLAY = 1 << 29


class Missed(PlayPicker):
    """`plays` has the best so far, each of another word: its worth, its step and the claim.

    A draw or a miss takes no play away, so only the last table and those before a word was taken
    are searched, from the end. `at` is the step in hand, and 0 once all is done.
    """

    def __init__(self, history: "History", lexicon: "Lexicon", finder: "Finder | None") -> None:
        super().__init__(lexicon, finder)
        self._history = history
        self.plays: list[tuple[int, int, Claim]] = []
        self.at = history.steps
        self.interrupt()

    def interrupt(self) -> None:
        """The history or the finder has been put to another use."""
        self._begun = False

    def search(self, budget: int) -> bool:
        """A slice of it. True while there is more."""
        history = self._history
        if not self.at:
            return False
        if self._begun:
            bar = self._worth[ADVISER]
            if not self.step(budget):
                self._begun, self.at = False, self.at - 1
            elif bar < FAMILIAR_WORTH <= self._worth[ADVISER]:
                self.interrupt()  # to start again with only the everyday words, which are a fifth
        elif history.step != self.at:
            history.go(history.step + (1 if history.step < self.at else -1))
        elif self.at == history.steps or history.move(self.at + 1)[-1] == "Y":
            # A word that somebody claimed, sooner or later, was not missed.
            self.start(history.game, {ADVISER: None}, history, 0, _EVERY_PLAY)
            self._raise_bar()
            self._begun = True
        else:
            self.at -= 1
        return True

    def _raise_bar(self) -> None:
        if len(self.plays) == _MOST_MISSED:
            self._worth[ADVISER] = self.plays[-1][0]

    def _keep(self, seat: int, worth: int, claim: "Claim") -> None:
        better = [play for play in self.plays if play[0] >= worth]
        if claim.word not in [play[2].word for play in better]:
            worse = [play for play in self.plays[len(better) :] if play[2].word != claim.word]
            self.plays = (better + [(worth, self.at, claim)] + worse)[:_MOST_MISSED]
            self._raise_bar()
