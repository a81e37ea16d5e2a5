"""After the buzzer: the words that were struck out, and then the winner and the running total."""

from pickpocket.party import LATTICE, RESULT_BYTES, ROUND, views
from pickpocket.party.contest import Contest
from pickpocket.party.results import add_result, in_chunks
from pickpocket.party.round_view import own_words
from pickpocket.party.screens.columns import page_of, shortened
from pickpocket.system.ticks import elapsed
from pickpocket.ui.canvas import LEFT, RIGHT
from pickpocket.ui.colours import MIST, SEATS, WHITE
from pickpocket.ui.font import font
from pickpocket.ui.pager import Pager
from pickpocket.ui.screen import Screen, heading
from pickpocket.ui.sounds import FANFARE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

    from pickpocket.party.guests import Guest
    from pickpocket.party.screens.evening import Evening
    from pickpocket.system.keys import Key
    from pickpocket.ui.canvas import Canvas, Rect

    Placed = list[tuple[Guest, int]]  # the players with their points, the best first

_PAGE_MS = 5000
_LAYOUTS = ((12, 28), (10, 16))  # the least and the most height of a rank
_MOST_LINES = 8
_NUMBER_WIDTH = 26


def finish_round(evening: "Evening", fields: "dict[str, Any]", longest: "list[str]") -> None:
    """Somebody who has been removed has no part in the result."""
    contest = Contest(fields, evening.lexicon)
    contest.game.family = evening.app.settings["family"]
    scores, placed = contest.game.scores(), []
    for guest in evening.room.guests:
        seat = contest.seat_of(guest)
        if seat >= 0:
            guest.total += scores[seat]
            placed.append((guest, scores[seat]))
    placed.sort(key=lambda each: (-each[1], each[0].label))
    winners = [guest for guest, points in placed if points == placed[0][1] > 0]
    evening.app.storage.together(_file, evening, contest, placed, winners)
    evening.room.playing = ()
    names = " & ".join(guest.name for guest in winners[:4])
    title = ("snaffle.tie" if winners[1:] else "snaffle.won" if winners else "no_winner"), names
    ranks: list[views.Rank] = [(g.name, g.colour, points, g.total) for g, points in placed]
    own = {guest.number: own_words(contest, guest, longest) for guest, _ in placed}
    evening.show_result(views.of_result(("time_up",), []), own)
    told = views.of_result(title, ranks), own
    evening.screens.push(Ranking(evening, contest, placed, winners, told))


def _file(
    evening: "Evening",
    contest: "Contest",
    placed: "Placed",
    winners: "list[Guest]",
) -> None:
    app, game, rows = evening.app, contest.game, []
    for guest, points in placed:
        own, struck = contest.words_of(guest)
        rows.append([guest.name, points, guest.total, in_chunks(own), in_chunks(struck)])
    result = {"date": app.clock.date(), "round": contest.number, "code": game.code, "players": rows}
    add_result(app.storage, result, RESULT_BYTES * evening.room.most)
    players = [guest for guest, _ in placed]
    roster = evening.remember(players)
    for guest, profile in evening.profiles(roster, players):
        profile.games += 1
        profile.wins += guest in winners
        guest.record = profile.games, profile.wins
    roster.save()
    app.storage.delete(ROUND)
    evening.now_playing("")


class Ranking(Screen):
    _turns = 0  # of the page, on a screen that cannot hold everybody

    def __init__(
        self, evening: "Evening", contest: "Contest", placed: "Placed",
        winners: "list[Guest]", told: "tuple[views.View, dict[int, views.View]]",
    ) -> None:  # fmt: skip
        """The phones are `told` who has won when the table shows it."""
        super().__init__(evening.app)
        self._evening, self.contest, self.placed = evening, contest, placed
        name = "tie" if winners[1:] else "winner" if winners else "no_winner"
        names = " & ".join(guest.label for guest in winners)
        self._title = self.say("many_tie", len(winners)) if winners[2:] else self.say(name, names)
        self._told, self._struck = told, contest.struck()
        self._since = self.app.clock.now()
        self.hints = ("ENTER go_on",)
        if not self._struck:
            self._reveal()

    def _reveal(self) -> None:
        self._struck, self._since = [], self.app.clock.now()
        self._evening.show_result(*self._told)
        self.hints = ("ENTER again", "W lists", "BREAK to_hall")
        self.app.speaker.play(FANFARE)

    def tick(self, now: int) -> bool:
        is_due = elapsed(self._since, now) >= _PAGE_MS
        if is_due and self._struck:
            self._reveal()
            self.app.input.interrupt()
        elif is_due:
            self._turns, self._since = self._turns + 1, now
        return is_due

    def key(self, key: "Key") -> None:
        if self._struck:
            self._reveal()
        elif key.code == "ENTER":
            self.screens.replace(self._evening.open_game, LATTICE)
        elif key.code == "W" and self.placed:
            self.screens.push(Lists(self))
        elif key.code == "BREAK":
            self.screens.close_all()

    def draw(self, c: "Canvas") -> None:
        if self._struck:
            rect = heading(c, self.say("struck_out"), str(len(self._struck)))
            if c.area(rect, None):
                self._draw_struck(c, rect)
        else:
            self._draw_ranks(c, heading(c, self._title))

    def _draw_struck(self, c: "Canvas", rect: "Rect") -> None:
        """The longest, as many as fit."""
        _, y, width, height = rect
        for name in c.heading[:2]:
            face = font(name)
            pitch = face.line + face.height // 2
            most = min((height - 8) // pitch, _MOST_LINES)
            lines = [line for _, line in zip(range(most + 1), face.flow(self._struck, width - 16))]
            if len(lines) <= most:
                break
        y += (height - min(len(lines), most) * pitch + pitch - face.height) // 2
        for row, line in enumerate(lines[:most]):
            x, top = (width - face.width(line)) // 2, y + row * pitch
            for word in line.split():
                end = c.text(word, x, top, WHITE, face)
                c.fill(x - 1, top + face.height // 2, end - x + 1, 1, SEATS[0])
                x = end + face.width("  ")

    def _draw_ranks(self, c: "Canvas", rect: "Rect") -> None:
        _, y, width, height = rect
        least, most = _LAYOUTS[c.layout]
        columns, rows, first = page_of(len(self.placed), height // least - 1, self._turns)
        if not c.area(rect, first):
            return
        pitch, span = min((height - least) // rows, most), width // columns
        fonts = c.heading if pitch == most else c.body
        number = max(span // 5, _NUMBER_WIDTH)
        face, wide = font(fonts[0 if columns > 1 else -1]), span - 2 * number - 8
        for column in range(columns):
            for at, name in enumerate(("this_round", "in_all")):
                left, extra = (column + 1) * span - (2 - at) * number - 4, 0 if at else wide
                place = (left - extra, y, number + extra, least)
                c.write(self.say(name), place, MIST, ("plain6",), RIGHT)
        for index, (guest, points) in enumerate(self.placed[first : first + rows * columns]):
            x, top = index // rows * span, y + least + index % rows * pitch
            label = shortened(guest.label, self.contest.game.names, face, wide)
            c.write(label, (x + 6, top, wide, pitch), SEATS[guest.colour], fonts, LEFT)
            for at, (value, ink) in enumerate(((points, WHITE), (guest.total, MIST))):
                place = (x + span - (2 - at) * number - 4, top, number, pitch)
                c.write(str(value), place, ink, fonts, RIGHT)


class Lists(Pager):
    """Each player's words."""

    def __init__(self, ranking: Ranking) -> None:
        self._contest, self._placed = ranking.contest, ranking.placed
        self.sections = len(ranking.placed)
        super().__init__(ranking.app)

    def title(self, section: int) -> str:
        return self._placed[section][0].label

    def paragraphs(self, section: int) -> "Iterator[tuple[str, int]]":
        guest = self._placed[section][0]
        own, struck = self._contest.words_of(guest)
        struck = ["✗" + word for word in struck]
        for words, colour in ((own, SEATS[guest.colour]), (struck, MIST)):
            for line in self.face.flow(words, self.line_width):
                yield line, colour
