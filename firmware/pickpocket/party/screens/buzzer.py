"""The table during a party's round of Lattice: the letters, the clock, and counts but no words."""

from pickpocket.lexicon.solver import Solver
from pickpocket.party import LATTICE, ROUND, round_view
from pickpocket.party.contest import BUZZED, OVER, PAUSED, PLAYING, READY, Contest, read_contest
from pickpocket.party.guests import as_tiles
from pickpocket.party.screens.columns import page_of, shortened
from pickpocket.system.ticks import elapsed
from pickpocket.ui.canvas import LEFT, RIGHT
from pickpocket.ui.colours import BLUE, RED, SEATS, SLATE, WHITE, YELLOW
from pickpocket.ui.dialogs import Confirm
from pickpocket.ui.font import CAPITALS, font
from pickpocket.ui.screen import Screen
from pickpocket.ui.sounds import BUZZER, TICK

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from pickpocket.party.guests import Guest
    from pickpocket.party.screens.evening import Evening
    from pickpocket.party.views import View
    from pickpocket.system.keys import Key
    from pickpocket.ui.canvas import Canvas, Rect

_SAVE_WORDS_MS = 3000  # a phone sends again whatever a power cut has lost since
_SAVE_CLOCK_MS = 15_000
_HURRY_S = 10
_TICKING_S = 3
_CLOCK_HEIGHTS = (36, 22)  # by layout
_LEAST_ROW, _MOST_ROW = 11, 24
_COUNT_WIDTH = 19
_PAGE_MS = 4000
_PAUSED_HINTS = ("ENTER go_on", "END stop", "BREAK to_hall")


def play_round(evening: "Evening", after_cut: bool, fields: "dict[str, Any] | None") -> None:
    """With no `fields`, the one that is saved."""
    app, lexicon = evening.app, evening.lexicon
    if fields:
        contest = Contest(fields, lexicon)
    else:
        contest = app.storage.load_with(ROUND, lambda file: read_contest(file, lexicon))
    if contest:
        app.screens.push(Buzzer(evening, contest, after_cut))


class Buzzer(Screen):
    def __init__(self, evening: "Evening", contest: "Contest", after_cut: bool) -> None:
        super().__init__(evening.app)
        self._evening, self._room = evening, evening.room
        self.contest = contest
        game, now = contest.game, self.app.clock.now()
        game.family = self.app.settings["family"]
        self._solver = Solver()
        self._solver.start(evening.lexicon, game.grid, game.shortest, contest.note_hidden)
        self._searching = True
        self._waits_for_phones = after_cut
        self._saved_at, self._seen = now, (PAUSED, -1)
        self._room.playing = game.names
        evening.now_playing(LATTICE)
        self._save(now)
        if not after_cut:
            contest.resume(now)

    def _players(self) -> "list[Guest]":
        return [guest for guest in self._room.guests if self.contest.seat_of(guest) >= 0]

    def _save(self, now: int) -> None:
        self._saved_at = now
        self.app.storage.save(ROUND, self.contest.saved())

    def may_save(self) -> bool:
        return True

    def rest(self) -> None:
        self.contest.pause()
        self._save(self.app.clock.now())

    def key(self, key: "Key") -> None:
        contest, self._waits_for_phones = self.contest, False
        if contest.stage != PAUSED:
            if key.code in ("BREAK", "PAUSE"):
                self.rest()
        elif key.code in ("ENTER", "SPACE", "PAUSE"):
            contest.resume(self.app.clock.now())
        elif key.code == "END":
            title, question = self.say("play_lattice"), self.say("stop_ask")
            self.screens.push(Confirm(self.app, title, question, self._stop))
        elif key.code == "BREAK":
            self.screens.close_all()

    def _stop(self) -> None:
        self.contest.stop(self.app.clock.now())

    def attend(self, now: int) -> None:
        contest, players = self.contest, self._players
        if self._waits_for_phones and all(guest.here for guest in players()):
            self._waits_for_phones = False
            contest.resume(now)
        contest.advance(players() if contest.stage == BUZZED else (), now)
        stage, before = contest.stage, self._seen
        until = contest.starts if stage == READY else contest.ends
        left = elapsed(now, until) if stage != PAUSED else contest.game.ms_left() or 0
        self._seen = stage, max(0, left + 999) // 1000
        if self._seen == before:
            return
        self.app.renderer.redraw()
        if stage != before[0]:
            self._room.refresh()
            self.hints = _PAUSED_HINTS if stage == PAUSED else ("BREAK pause",)
            self.keeps_awake = stage != PAUSED
        if stage == BUZZED:
            self.app.speaker.play(BUZZER)
        elif stage in (READY, PLAYING) and self._seen[1] <= _TICKING_S:
            self.app.speaker.play(TICK)

    def view_for(self, guest: "Guest") -> "View":
        return round_view.of_contest(self.contest, guest)

    def obey(self, guest: "Guest", command: str, values: "list[Any]") -> None:
        seat = self.contest.seat_of(guest)
        if command == "word" and seat >= 0 and values[0] == self.contest.mark:
            self.contest.submit(seat, values[1], as_tiles(values[2], self._evening.lexicon))
            self._room.refresh(guest)
            self.app.renderer.redraw()

    def work(self) -> bool:
        contest, now = self.contest, self.app.clock.now()
        if self._searching:
            self._searching = self._solver.step(self.app.slice_us)
        elif contest.stage == OVER:
            self.screens.replace(self._evening.finish_round, contest.saved(), contest.longest())
        elif contest.stage == PLAYING:
            pause = _SAVE_WORDS_MS if contest.unsaved else _SAVE_CLOCK_MS
            if elapsed(self._saved_at, now) >= pause:
                self._save(now)
        return self._searching

    def draw(self, c: "Canvas") -> None:
        contest, (stage, seconds) = self.contest, self._seen
        grid, many = contest.game.grid, len(contest.game.names) > c.height // _LEAST_ROW // 2
        side = min(c.height, c.width // 2 if many else c.width * 5 // 8)
        rect = (0, (c.height - side) // 2, side, side)
        if c.area(rect, (stage, seconds if stage == READY else self._waits_for_phones)):
            if stage == PLAYING:
                cell = (side - 4) // grid.size
                for tile, letter in enumerate(grid.letters):
                    row, column = divmod(tile, grid.size)
                    c.tile(letter, 3 + column * cell, rect[1] + 2 + row * cell, cell, WHITE, BLUE)
            elif stage == READY:
                c.tile(str(seconds), side // 4, rect[1] + side // 4, side // 2, YELLOW)
            else:
                waiting = "phones_coming" if self._waits_for_phones else "paused"
                c.write(self.say(waiting if stage == PAUSED else "time_up"), rect, WHITE, c.heading)
        top = _CLOCK_HEIGHTS[c.layout]
        rect = (side, 0, c.width - side, top)
        if stage == READY:
            seconds = elapsed(contest.starts, contest.ends) // 1000
        if c.area(rect, seconds):
            ink = RED if seconds <= _HURRY_S else WHITE
            c.write("%d:%02d" % divmod(max(seconds, 0), 60), rect, ink, CAPITALS)
        self._draw_counts(c, (side + 2, top, c.width - side - 4, c.height - top))

    def _draw_counts(self, c: "Canvas", rect: "Rect") -> None:
        """Each stands before its name, so that it cannot be taken for the next column's."""
        x, y, width, height = rect
        game = self.contest.game
        names = game.names
        columns, rows, first = page_of(len(names), height // _LEAST_ROW, game.ms // _PAGE_MS)
        pitch, span = min(height // rows, _MOST_ROW), width // columns
        face, wide = font(c.body[0 if columns > 1 else -1]), span - _COUNT_WIDTH - 3
        for place in range(rows * columns):
            seat, left, top = first + place, x + place // rows * span, y + place % rows * pitch
            label, count, ink = "", 0, SLATE
            if seat < len(names):
                label, count = names[seat], game.lists[seat].count
                guest = self._room.find(label)
                ink = SEATS[guest.colour] if guest and guest.here else SLATE
            if c.area((left, top, span, pitch), (label, count, ink)) and label:
                c.write(str(count), (left, top, _COUNT_WIDTH, pitch), WHITE, c.body, RIGHT)
                label = shortened(label, names, face, wide)
                c.write(label, (left + span - wide, top, wide, pitch), ink, c.body, LEFT)
