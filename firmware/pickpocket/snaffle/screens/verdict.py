"""Asking the table whether a claim is valid."""

from pickpocket.snaffle.rules import points
from pickpocket.ui.colours import GREEN, MIST, SEATS, YELLOW
from pickpocket.ui.screen import Screen, heading, yes_no

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from pickpocket.snaffle.screens.table import Table
    from pickpocket.system.keys import Key
    from pickpocket.ui.canvas import Canvas


class Verdict(Screen):
    hints: "Sequence[str]" = ("Y valid", "N not_valid")

    def __init__(self, table: "Table") -> None:
        super().__init__(table.app)
        self._table = table
        self._match = table.match
        self._claim = table.match.claims[0]
        self._unknown = not table.match.remarks[0].vote
        if self._unknown:
            self.hints = ("Y valid", "N not_valid", "R remember")

    def key(self, key: "Key") -> None:
        answer = self.app.answer(key)
        if key.code == "R" and self._unknown:
            self._table.lobby.remember(self._claim.word)
            answer = True
        if answer is not None:
            self._match.answer(answer, self.app.clock.now())
            self._table.follow()

    def tick(self, now: int) -> bool:
        self._match.advance(now)
        self._table.follow()
        return False

    def draw(self, c: "Canvas") -> None:
        claim, table = self._claim, self._table
        ruling, remarks = self._match.ruling, self._match.remarks
        question = "is_it_valid" if ruling is None else "ruled_%d" % ruling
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
        room = bottom - y - tall - 6 - line * len(remarks)
        c.word(claim.word, (4, y + 3 + tall, width - 8, room))
        y += tall + room + 3
        for remark in remarks:
            text, vote = self.say(remark.name, remark.detail), remark.vote
            mark, colour = ("?", MIST) if vote is None else ("✓", GREEN) if vote else ("✗", YELLOW)
            c.write(mark + " " + text, (4, y, width - 8, line), colour, c.body)
            y += line
