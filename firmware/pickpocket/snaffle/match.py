"""A game of Snaffle in time. It takes timed events by seat, and decides races, claims and turns.

It knows no keyboard and no screen. Whoever runs it reads `news` for what has happened.
"""

from pickpocket.snaffle.advice import advise, ruling
from pickpocket.snaffle.entry import Entry
from pickpocket.snaffle.opponents import Opponents
from pickpocket.snaffle.race import NOBODY, Race
from pickpocket.snaffle.rules import Misfit
from pickpocket.system.ticks import after, elapsed

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Container

    from pickpocket.lexicon.finder import Finder
    from pickpocket.lexicon.reader import Lexicon
    from pickpocket.snaffle.advice import Remark
    from pickpocket.snaffle.rules import Claim, Game
    from pickpocket.system.chance import Random

OPEN, TYPING, CHOOSING, JUDGING = range(4)  # the stages of a race and its claim
# The kinds of news. Those from DREW on are moves of the game.
PICKED, HELD_BACK, ASKED_WHICH, ASKED_IF_VALID, HINTED, DREW, TOOK, FAILED, ENDED = range(9)

_SCANNED_MS = 60  # by when any keyboard has reported a press: a computer's waits as long
_COMPUTER_THINKS_MS = 600
_COMPUTER_KEY_MS = 160
_OVERRULE_MS = 3000  # how long a referee's decision waits for the table to object


class News:
    """`reason` and `detail` say why a claim FAILED. HINTED has a claim if there is a play."""

    def __init__(
        self, kind: int, seat: int, claim: "Claim | None" = None, reason: str = "", detail: str = ""
    ) -> None:
        self.kind = kind
        self.seat = seat
        self.claim = claim
        self.reason = reason
        self.detail = detail


class Match:
    """`house_words` are those that the table has accepted before, though they are not listed."""

    def __init__(
        self, game: "Game", lexicon: "Lexicon", house_words: "Container[str]", random: "Random",
        now: int, finder: "Finder | None" = None,
    ) -> None:  # fmt: skip
        self.game = game
        self.rules = game.rules
        self._lexicon = lexicon
        self._house_words = house_words
        self.race = Race(len(game.players), random.below(len(game.players)))
        self.opponents = Opponents(game, lexicon, random, finder)
        self.news: list[News] = []
        self.entry = Entry(NOBODY)
        self.claims: list[Claim] = []  # to choose among; while JUDGING, the one
        self.remarks: list[Remark] = []
        self.ruling: bool | None = None  # what will be decided if nobody answers
        self.seconds_left = 0  # of a claim with a limit
        self._tiles_asked = self._used_ms = 0
        self.held_back: list[int] = []  # the seats that have pressed during a child's head start
        self._reopen(now)

    def _reopen(self, now: int) -> None:
        self.stage = OPEN
        self.race.reset()
        self.resume(now)

    def resume(self, now: int) -> None:
        """Go on after a time in which `advance` was not called. A claim's clock has stood."""
        if self.stage == CHOOSING:
            self.stage, self.since = TYPING, after(now, -self._used_ms)
        elif self.stage == OPEN:
            self.since, self.held_back = now, []
            self.opponents.table_changed(now)

    def _moved(self, news: News, now: int) -> None:
        self.news.append(news)
        self._reopen(now)

    def person_is_typing(self) -> bool:
        return self.stage == TYPING and not self.game.players[self.entry.seat].level

    def pick(self, seat: int, at: int, letter: str = "", watched: bool = True) -> None:
        """A press of a seat's PICK key, which may also be a `letter`.

        Unless the table is `watched`, the computers are not in the race.
        """
        if self.stage == OPEN:
            if not self.race.leaders:
                self._others_press(at, watched)
            if self.race.leaders or elapsed(self.since, at) >= self.game.lag_ms(seat):
                self.race.press(seat, at)
            elif seat not in self.held_back:
                self.held_back.append(seat)
                self.news.append(News(HELD_BACK, seat))
        elif self.stage == TYPING:
            if self.race.settling or not letter:
                self.race.press(seat, at)
                self.entry.doubt(letter)
            else:
                self.type(letter)

    def close_race(self, at: int, now: int) -> bool:
        """Told of a press of any other key. False if it fell within the leaders' own scan."""
        if self.stage == OPEN and self.race.leaders:
            if at == self.race.at:
                return False  # more PICK presses of that scan may follow
            self._open_claim(now)
        return True

    def _others_press(self, until: int, computers: bool = True) -> None:
        """Whoever was held back goes first, in the order in which they pressed."""
        for seat in self.held_back:
            due = after(self.since, self.game.lag_ms(seat))
            if elapsed(due, until) >= 0 and not self.race.leaders:
                self.race.press(seat, due)
        for seat, at in self.opponents.presses(until) if computers else ():
            self.race.press(seat, at)

    def _open_claim(self, now: int) -> None:
        self.stage, self.since, self._tiles_asked = TYPING, now, 0
        self.entry = Entry(self.race.decide())
        self.seconds_left = self.rules.limit
        self.news.append(News(PICKED, self.entry.seat))

    def ask_for_tile(self) -> None:
        """It is drawn once no key is on its way down."""
        if not self.held_back:
            self._tiles_asked = min(self._tiles_asked + 1, self.game.left())

    def type(self, code: str) -> None:
        if self.person_is_typing():
            self.entry.type(code)

    def submit(self, now: int) -> None:
        if not self.person_is_typing():
            return
        try:
            self.claims = self.entry.claims(self.game, self._lexicon, self.rules.quick)
        except Misfit as misfit:
            self._forfeit(misfit.reason, misfit.detail, now)
            return
        if len(self.claims) == 1:
            self.choose(self.claims[0], now)
        else:
            self.stage, self._used_ms = CHOOSING, elapsed(self.since, now)
            self.news.append(News(ASKED_WHICH, self.entry.seat))

    def choose(self, claim: "Claim", now: int) -> None:
        """The dictionary advises and the table decides, unless the device is the referee.

        A computer's claim stands too, unless somebody challenges it in time.
        """
        self.stage, self.since, self.claims = JUDGING, now, [claim]
        self.remarks = advise(claim, self._lexicon, self._house_words)
        alone = self.rules.referee or self.game.players[claim.seat].level
        self.ruling = ruling(self.remarks) if alone else None
        self.news.append(News(ASKED_IF_VALID, claim.seat, claim))

    def answer(self, valid: bool, now: int) -> None:
        claim = self.claims[0]
        self.game.settle(claim, valid)
        if not valid:
            self.opponents.avoid(claim.word)
        self._moved(News(TOOK if valid else FAILED, claim.seat, claim, "refused"), now)

    def _forfeit(self, reason: str, detail: str, now: int) -> None:
        self.game.forfeit(self.entry.seat, self.entry.text)
        self._moved(News(FAILED, self.entry.seat, None, reason, detail), now)

    def end(self, now: int) -> None:
        self.game.end()
        self._moved(News(ENDED, NOBODY), now)

    def advance(self, now: int, press_coming: bool = False) -> bool:
        """Let time pass. True if a claim's text or clock has changed, which makes no news.

        With `press_coming`, a key has begun to close that has not been told of yet.
        """
        if self.stage == OPEN:
            if self.race.leaders or not press_coming:
                self._advance_race(now)
        elif self.stage == TYPING:
            waited = elapsed(self.since, now)
            if self.game.players[self.entry.seat].level:
                return self._computer_types(waited, now)
            if self.rules.limit:
                return self._count_down(waited, now)
        elif self.stage == JUDGING and elapsed(self.since, now) >= _OVERRULE_MS:
            self._let_stand(now)
        return False

    def _let_stand(self, now: int) -> None:
        if self.ruling is not None:
            self.answer(self.ruling, now)

    def _advance_race(self, now: int) -> None:
        if (self.opponents.computers or self.held_back) and not self.race.leaders:
            self._others_press(after(now, -_SCANNED_MS))
        if self.race.leaders:
            self._open_claim(now)
        elif not self.held_back and (self.opponents.draws(now) or self._tiles_asked):
            self._tiles_asked = max(0, self._tiles_asked - 1)
            seat = self.game.turn()
            self.game.draw()
            self._moved(News(DREW, seat), now)

    def _computer_types(self, waited: int, now: int) -> bool:
        claim = self.opponents.scout.best[self.entry.seat]
        typed = max(0, waited - _COMPUTER_THINKS_MS) // _COMPUTER_KEY_MS
        if typed > len(claim.word) + 2:
            self.choose(claim, now)
        if min(typed, len(claim.word)) == len(self.entry.text):
            return False
        self.entry.text = claim.word[:typed]
        return True

    def _count_down(self, waited: int, now: int) -> bool:
        before, self.seconds_left = self.seconds_left, max(0, self.rules.limit - waited // 1000)
        if not self.seconds_left:
            self._forfeit("too_slow", "", now)
        return before != self.seconds_left

    def think(self, budget: int) -> bool:
        """A slice of the search for the computers' plays and for hints. False if there was none."""
        opponents = self.opponents
        if self.stage != OPEN or not opponents.searching:
            return False
        if opponents.search(budget):
            self.news.append(News(HINTED, NOBODY, opponents.hint()))
        return True
