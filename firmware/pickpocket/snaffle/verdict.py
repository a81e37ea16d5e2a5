"""Asking the table whether a claim is valid."""

from pickpocket.snaffle.roots import judge
from pickpocket.snaffle.rules import points
from pickpocket.system.ticks import elapsed
from pickpocket.ui.buttons import yes_no
from pickpocket.ui.colours import GREEN, MIST, SEATS, YELLOW
from pickpocket.ui.screen import Screen, heading

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from pickpocket.snaffle.rules import Claim
    from pickpocket.snaffle.table import Table
    from pickpocket.system.keys import Key
    from pickpocket.ui.canvas import Canvas

_MOST_HOUSE_WORDS = 60
_OVERRULE_MS = 3000  # how long a referee's decision waits for the table to object


class Verdict(Screen):
    """The dictionary advises and the table decides, unless the device is the referee.

    A computer's claim stands too, unless somebody challenges it in time.
    """

    hints: "Sequence[str]" = ("Y valid", "N not_valid")

    def __init__(self, table: "Table", claim: "Claim") -> None:
        super().__init__(table.app)
        self._table = table
        self._claim = claim
        lexicon = table.lobby.lexicon
        # Each piece of advice is a text, and whether it speaks for the word (None: can't tell).
        self._advice: list[tuple[str, bool | None]] = []
        if lexicon.lookup(claim.word):
            self._advice.append((self.say("listed"), True))
        elif claim.word in self._house_words():
            self._advice.append((self.say("house_word"), True))
        elif 0 < lexicon.complete_to < len(claim.word):
            self._advice.append((self.say("too_long"), None))
        else:
            self._advice.append((self.say("unlisted"), False))
        if not self._advice[0][1]:
            self.hints = ("Y valid", "N not_valid", "R remember")
        if claim.is_theft():
            same, reason, detail = judge(claim.old, claim.word, lexicon)
            self._advice.append((self.say("root_" + reason, detail), not same))
        votes = [vote for _, vote in self._advice]
        self._ruling: bool | None = None
        alone = table.lobby.settings["referee"] or table.game.players[claim.seat].level
        if alone and (False in votes or None not in votes):
            self._ruling = False not in votes
        self._since = self.app.clock.now()

    def _house_words(self) -> "list[str]":
        return self.app.storage.load(self._table.lobby.house_words) or []

    def key(self, key: "Key") -> None:
        answer = self.app.answer(key)
        if key.code == "R" and not self._advice[0][1]:
            words = self._house_words()[1 - _MOST_HOUSE_WORDS :] + [self._claim.word]
            self.app.storage.save(self._table.lobby.house_words, words)
            answer = True
        if answer is not None:
            self._table.settle(self._claim, answer)

    def tick(self, now: int) -> bool:
        if self._ruling is not None and elapsed(self._since, now) >= _OVERRULE_MS:
            self._table.settle(self._claim, self._ruling)
        return False

    def draw(self, c: "Canvas") -> None:
        claim, table = self._claim, self._table
        question = "is_it_valid" if self._ruling is None else "ruled_%d" % self._ruling
        _, y, width, _ = rect = heading(c, self.say(question))
        if not c.area(rect, None):
            return
        line = 12 if c.compact else 20
        source = "from_pool" if not claim.old else "steals" if claim.is_theft() else "grows"
        story = self.say(
            source, table.name(claim.seat), claim.old, claim.added, table.name(claim.owner)
        )
        tall = line * (1 + (len(story) > 44))
        c.write(story, (4, y + 3, width - 8, tall), SEATS[claim.seat], c.body)
        gain = points(claim.word) + table.game.players[claim.seat].bonus
        bottom = yes_no(
            c, "%s  +%d" % (self.say("yes_button"), gain), self.say("no_button") + "  -1"
        )
        room = bottom - y - tall - 6 - line * len(self._advice)
        c.word(claim.word, (4, y + 3 + tall, width - 8, room))
        y += tall + room + 3
        for text, vote in self._advice:
            mark, colour = ("?", MIST) if vote is None else ("✓", GREEN) if vote else ("✗", YELLOW)
            c.write(mark + " " + text, (4, y, width - 8, line), colour, c.body)
            y += line
