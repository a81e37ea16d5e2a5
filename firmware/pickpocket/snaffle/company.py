"""What the device does by itself at the table: computer players, drawing, and hints."""

from pickpocket.snaffle.scout import ADVISER, Scout
from pickpocket.system.ticks import after, elapsed

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pickpocket.lexicon.reader import Lexicon
    from pickpocket.snaffle.rules import Game
    from pickpocket.system.chance import Random

_REACTION_MS = (0, 8000, 4500, 2200)  # by level; each time it takes up to twice as long
_COMPUTER_DRAW_MS = 2500
_STUCK_MS = 20000
_MOST_PLAYS = 400  # a full pool makes a hundred thousand


class Company:
    """`draw_ms` is the pause before each automatic letter, or 0 if people draw their own."""

    def __init__(
        self, game: "Game", lexicon: "Lexicon", random: "Random", draw_ms: int, hints: bool
    ) -> None:
        self._game = game
        self._random = random
        self._draw_ms = draw_ms
        self._hints = hints
        self.scout = Scout(lexicon)
        self.computers = [seat for seat, player in enumerate(game.players) if player.level]
        self.refused: list[str] = []  # the table said no to these, so they are not tried again
        self._due: dict[int, int] = {}

    def table_changed(self, now: int) -> None:
        self._since = now
        # One that has already seen a play is not put off by another letter.
        seen = {seat: due for seat, due in self._due.items() if seat in self.scout.best}
        self._due = {}
        for seat in self.computers:
            reaction = _REACTION_MS[self._game.players[seat].level]
            due = after(now, reaction + self._random.below(reaction))
            self._due[seat] = seen[seat] if seat in seen and elapsed(now, seen[seat]) > 900 else due
        self._advising = False
        self._search(self.computers, _MOST_PLAYS if self.computers else not self._game.left())

    def _search(self, seats: "list[int]", most: int) -> None:
        self.scout.start(self._game, seats, self.refused, self._random.below(26), most)
        self.searching = most > 0

    def advise(self) -> None:
        self._advising = True
        self._search(self.computers + [ADVISER], _MOST_PLAYS)

    def work(self, budget: int) -> "tuple[str, object, object] | None":
        """A slice of searching. At its end, perhaps a text for the table, with two values."""
        self.searching = self.scout.step(budget)
        claim = self.scout.best.get(ADVISER)
        if self.searching or not (self._advising or not (self._game.left() or self.scout.found)):
            return None
        if not claim:
            return "nothing_yet" if self._game.left() else "nothing_more", "", ""
        return (
            "hint_steal" if claim.old else "hint_word",
            claim.old or claim.word[0],
            len(claim.word),
        )

    def presses(self, until: int) -> "list[tuple[int, int]]":
        """The computers that have hit PICK by `until`, earliest first, each with its tick."""
        ready = [(elapsed(until, at), seat) for seat, at in self._due.items()]
        return [(s, self._due[s]) for ms, s in sorted(ready) if ms <= 0 and s in self.scout.best]

    def draws(self, now: int) -> bool:
        """Whether it is time to turn a letter. It also notices a table that is stuck."""
        waited, turn = elapsed(self._since, now), self._game.turn()
        if self._hints and waited >= _STUCK_MS and not self._advising:
            self.advise()
        pause = self._draw_ms or (_COMPUTER_DRAW_MS if turn in self.computers else 0)
        return turn >= 0 and 0 < pause <= waited
