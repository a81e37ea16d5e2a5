"""What the device does by itself at the table: computer players, drawing, and hints."""

from pickpocket.snaffle.play_picker import HINTER, PlayPicker
from pickpocket.snaffle.skill import Skill, strength_of
from pickpocket.system.ticks import after, elapsed

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from pickpocket.lexicon.finder import Finder
    from pickpocket.lexicon.reader import Lexicon
    from pickpocket.snaffle.rules import Claim, Game
    from pickpocket.system.chance import Random

_COMPUTER_DRAW_MS = 2500
_STUCK_MS = 20000
_MOST_REFUSED = 16
_UNHURRIED_MS = 900
_MOST_PLAYS = 400  # a full pool makes a hundred thousand


class Opponents:
    def __init__(
        self, game: "Game", lexicon: "Lexicon", random: "Random", finder: "Finder | None" = None
    ) -> None:
        self._game = game
        self._random = random
        self._skills: dict[int, Skill | None] = {}
        self.picker = PlayPicker(lexicon, finder)
        self.computers = [seat for seat, player in enumerate(game.players) if player.level]
        self._refused: list[str] = []
        self._due: dict[int, int] = {}

    def avoid(self, word: str) -> None:
        """The table said no to it, so it is not tried again."""
        self._refused = self._refused[1 - _MOST_REFUSED :] + [word]

    def table_changed(self, now: int) -> None:
        self._since = now
        for seat in self.computers:
            skill = self._skills[seat] = self.skill_of(seat)
            reaction = skill.reaction_ms + self._random.below(skill.spread_ms)
            due = after(now, self._game.lag_ms(seat) + reaction)
            # One that has already seen a play is not put off by another letter.
            if seat not in self.picker.best or elapsed(now, self._due[seat]) <= _UNHURRIED_MS:
                self._due[seat] = due
        self._advising = False
        # With no computer, one play is enough to tell whether an empty store has ended the game.
        self._search(self._skills, _MOST_PLAYS if self.computers else 0 if self._game.left() else 1)

    def skill_of(self, seat: int) -> Skill:
        skill, strength = self._skills.get(seat), strength_of(self._game, seat)
        return skill if skill and skill.strength == strength else Skill(strength)

    def _search(self, skills: "dict[int, Skill | None]", most: int) -> None:
        self.picker.start(self._game, skills, self._refused, self._random.below(26), most)
        self.searching = most > 0

    def advise(self) -> None:
        self._advising = True
        skills = dict(self._skills)
        skills[HINTER] = None
        self._search(skills, _MOST_PLAYS)

    def search(self, budget: int) -> bool:
        """A slice of it. True if it has ended with something to tell the table: see `hint`."""
        self.searching = self.picker.step(budget)
        return not self.searching and (
            self._advising or not (self._game.left() or self.picker.found)
        )

    def hint(self) -> "Claim | None":
        return self.picker.best.get(HINTER)

    def presses(self, until: int) -> "Sequence[tuple[int, int]]":
        """The computers that have hit PICK by `until`, earliest first, each with its tick."""
        ready: tuple[tuple[int, int], ...] = ()
        for seat in self.computers:
            if seat in self.picker.best and elapsed(until, self._due[seat]) <= 0:
                ready += ((elapsed(until, self._due[seat]), seat),)
        return ready and self._in_order(ready)

    def _in_order(self, ready: "Sequence[tuple[int, int]]") -> "list[tuple[int, int]]":
        """Apart, since a function with a comprehension over `self` allocates on every call."""
        return [(seat, self._due[seat]) for _, seat in sorted(ready)]

    def draws(self, now: int) -> bool:
        """Whether it is time to turn a letter. It also notices a table that is stuck."""
        waited, turn = elapsed(self._since, now), self._game.turn()
        if self._game.rules.hints and waited >= _STUCK_MS and not self._advising:
            self.advise()
        pause = self._game.rules.auto * 1000 or (_COMPUTER_DRAW_MS if turn in self.computers else 0)
        return turn >= 0 and 0 < pause <= waited
