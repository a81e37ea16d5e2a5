"""A game of Snaffle in time: its races, claims and turns.

It takes timed commands by seat, and knows no keyboard and no screen. Whoever runs it reads `news`
for what has happened, and `view` for how things stand.
"""

from pickpocket.snaffle.entry import Entry
from pickpocket.snaffle.opponents import Opponents
from pickpocket.snaffle.race import AFTER_PICK_MS, NOBODY, Race
from pickpocket.snaffle.rules import Misfit
from pickpocket.system.ticks import after, elapsed

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Container, Sequence

    from pickpocket.lexicon.finder import Finder
    from pickpocket.lexicon.reader import Lexicon
    from pickpocket.snaffle.rules import Claim, Game
    from pickpocket.system.chance import Random

OPEN, TYPING, CHOOSING, JUDGING = range(4)  # the stages of a race and its claim
# The kinds of news. Those from DREW on are moves of the game.
PICKED, HELD_BACK, ASKED_WHICH, ASKED_IF_VALID, HINTED, DREW, TOOK, FAILED, ENDED = range(9)
ANYONE = -2  # in the place of a seat: a command from a keyboard that the table shares

_SCANNED_MS = 60  # by when any keyboard has reported a press: a computer's waits as long
_COMPUTER_THINKS_MS = 1080
_COMPUTER_KEY_MS = 160
_OVERRULE_MS = 3000  # how long a referee's decision waits for the table to object


class News:
    """`reason` and `detail` say why a claim FAILED: as NOBODY's, it has cost no point.

    HINTED has a claim if there is a play.
    """

    def __init__(
        self, kind: int, seat: int, claim: "Claim | None" = None, reason: str = "", detail: str = ""
    ) -> None:
        self.kind = kind
        self.seat = seat
        self.claim = claim
        self.reason = reason
        self.detail = detail


class View:
    """Only the match writes here. From `seat` on, it tells of the claim in hand."""

    stage = OPEN
    since = 0  # the tick at which that began
    seat = NOBODY
    rival = NOBODY  # the runner-up in the race, who was `margin` ms behind
    margin = 0
    text = ""  # what has been typed
    seconds_left = 0  # if claims have a limit
    claims: "Sequence[Claim]" = ()  # to choose among; while JUDGING, the one
    ruling: "bool | None" = None  # what will be decided if nobody answers

    def __init__(self, game: "Game") -> None:
        self.game = game
        self.held_back: list[int] = []  # the seats that have pressed during a child's head start

    def person_is_typing(self) -> bool:
        return self.stage == TYPING and not self.game.players[self.seat].level


class Match:
    """`house_words` are those that the table has accepted before, though they are not listed.

    A command that does not suit the stage, or comes from the wrong seat, does nothing. `submit` and
    `choose` load code, so give them in a job.
    """

    family = False  # whether an offensive word is refused

    def __init__(
        self, game: "Game", lexicon: "Lexicon", house_words: "Container[str]", random: "Random",
        now: int, finder: "Finder | None" = None,
    ) -> None:  # fmt: skip
        self._game = game
        self._lexicon = lexicon
        self._house_words = house_words
        self._race = Race(len(game.players), random.below(len(game.players)))
        self._opponents = Opponents(game, lexicon, random, finder)
        self._entry = Entry(NOBODY)
        self._leads = [""] * len(game.players)
        self._tiles_asked = self._used_ms = 0
        self.news: list[News] = []
        self.view = View(game)
        self._reopen(now)

    def _reopen(self, now: int) -> None:
        self.view.stage, self.view.text, self.view.claims = OPEN, "", ()
        self._race.reset()
        self.resume(now)

    def pause(self) -> None:
        """Until `resume`, it is told of no key and no time."""
        self._race.forget_keys()

    def resume(self, now: int) -> None:
        """Go on after a time in which `advance` was not called. A claim's clock has stood."""
        view = self.view
        if view.stage == CHOOSING:
            view.stage, view.since = TYPING, after(now, -self._used_ms)
        elif view.stage == OPEN:
            view.since, view.held_back = now, []
            self._opponents.table_changed(now)
            if self._game.claiming >= 0:  # the power went, and it is still theirs to finish
                self._race.reset()
                self._race.press(self._game.claiming, now)

    def _moved(self, news: News, now: int) -> None:
        self.news.append(news)
        self._reopen(now)

    def _is_typist(self, seat: int) -> bool:
        return seat in (ANYONE, self.view.seat) and self.view.person_is_typing()

    def watch(self, seat: int, down: bool, at: int) -> None:
        """Told of every press and release: of a seat's PICK key, or of any other as NOBODY's."""
        self._race.watch(seat, down, at)

    def pick(self, seat: int, at: int, letter: str = "", watched: bool = True) -> None:
        """A press of a seat's PICK key, which may also be a `letter`: see `Entry`.

        Unless the table is `watched`, the computers are not in the race.
        """
        view, race = self.view, self._race
        if view.stage == OPEN:
            self._leads[seat] = letter
            if not race.leaders:
                self._others_press(at, watched)
            if race.leaders or elapsed(view.since, at) >= self._game.lag_ms(seat):
                race.press(seat, at)
            elif seat not in view.held_back:
                view.held_back.append(seat)
                self.news.append(News(HELD_BACK, seat))
        elif view.stage == TYPING:
            if race.settling or not letter:
                race.press(seat, at)
                view.rival, view.margin = race.rival, race.margin
                self._entry.doubt(letter)
            else:
                self.type(ANYONE, letter)

    def close_race(self, at: int, now: int) -> bool:
        """Told of a press of any other key. False if it fell within the leaders' own scan."""
        if self.view.stage == OPEN and self._race.leaders:
            if at == self._race.at:
                return False  # more PICK presses of that scan may follow
            self._open_claim(now)
        return True

    def _others_press(self, until: int, computers: bool = True) -> None:
        """Whoever was held back goes first, in the order in which they pressed."""
        for seat in self.view.held_back:
            due = after(self.view.since, self._game.lag_ms(seat))
            if elapsed(due, until) >= 0 and not self._race.leaders:
                self._race.press(seat, due)
        if computers:
            for seat, at in self._opponents.presses(until):
                self._race.press(seat, at)

    def _open_claim(self, now: int) -> None:
        view, race = self.view, self._race
        view.stage, view.since, view.seat, view.text = TYPING, now, race.decide(), ""
        view.rival, view.margin, view.seconds_left = race.rival, race.margin, self._game.rules.limit
        self._entry, self._tiles_asked = Entry(view.seat, self._leads[view.seat]), 0
        self._opponents.picker.stop()
        if view.person_is_typing():
            self._game.claiming = view.seat
        self.news.append(News(PICKED, view.seat))

    def ask_for_tile(self, seat: int) -> None:
        """It is drawn once no key is on its way down."""
        is_open = self.view.stage == OPEN and not self.view.held_back
        if is_open and seat in (ANYONE, self._game.turn()):
            self._tiles_asked = min(self._tiles_asked + 1, self._game.left())

    def ask_for_hint(self) -> None:
        self._opponents.advise()

    def type(self, seat: int, code: str) -> None:
        if self._is_typist(seat):
            self._entry.type(code)
            self.view.text = self._entry.text

    def submit(self, seat: int, now: int) -> None:
        from pickpocket.snaffle.claiming import claims_of

        view = self.view
        if not self._is_typist(seat):
            return
        try:
            view.claims = claims_of(self._entry, self._game, self._lexicon, self.family)
        except Misfit as misfit:
            text = "" if misfit.reason == "unlisted" else view.text
            self._forfeit(text, misfit.reason, misfit.detail, now)
            return
        if len(view.claims) == 1 and view.claims[0].added:
            self._judge(view.claims[0], now)
        else:
            view.stage, self._used_ms = CHOOSING, elapsed(view.since, now)
            self.news.append(News(ASKED_WHICH, view.seat))

    def choose(self, seat: int, index: int, now: int) -> None:
        """One of the view's `claims`."""
        view, entry = self.view, self._entry
        if view.stage != CHOOSING or seat not in (ANYONE, view.seat):
            return
        claim = view.claims[index]
        if claim.added:
            self._judge(claim, now)
            return
        if claim.word != entry.text:
            entry.doubts = []
        view.seat = entry.seat = self._game.claiming = claim.seat
        view.text = entry.text = claim.word
        entry.lead = ""
        self.resume(now)
        self.submit(ANYONE, now)

    def _judge(self, claim: "Claim", now: int) -> None:
        """The dictionary advises and the table decides, unless the device is the referee.

        A computer's claim stands too, unless somebody challenges it in time.
        """
        view, game = self.view, self._game
        view.stage, view.since, view.claims, view.ruling = JUDGING, now, [claim], None
        if game.players[claim.seat].level:
            view.ruling = True
        elif game.rules.referee:
            from pickpocket.snaffle.advice import advise, ruling

            view.ruling = ruling(advise(claim, self._lexicon, self._house_words))
        self.news.append(News(ASKED_IF_VALID, claim.seat, claim))

    def answer(self, valid: bool, now: int) -> None:
        """For the whole table, so any seat may give it."""
        if self.view.stage != JUDGING:
            return
        claim = self.view.claims[0]
        self._game.settle(claim, valid)
        if not valid:
            self._opponents.avoid(claim.word)
        self._moved(News(TOOK if valid else FAILED, claim.seat, claim, "refused"), now)

    def _forfeit(self, text: str, reason: str, detail: str, now: int) -> None:
        """Whoever was only said to have typed it pays nothing."""
        seat = self.view.seat
        if seat == self._race.winner:
            self._game.forfeit(seat, text)
        else:
            seat = self._game.claiming = NOBODY
        self._moved(News(FAILED, seat, None, reason, detail), now)

    def end(self, now: int) -> None:
        self._game.end()
        self._moved(News(ENDED, NOBODY), now)

    def advance(self, now: int, press_coming: bool = False) -> bool:
        """Let time pass. True if a claim's text or clock has changed, which makes no news.

        With `press_coming`, a key has begun to close that has not been told of yet.
        """
        view = self.view
        if view.stage == OPEN:
            if self._race.leaders or not press_coming:
                self._advance_race(now)
        elif view.stage == TYPING:
            waited = elapsed(view.since, now)
            if self._game.players[view.seat].level:
                return self._computer_types(waited, now)
            if waited >= AFTER_PICK_MS and not view.text:  # so that press was no word's letter
                self._entry.lead = ""
            if self._game.rules.limit:
                return self._count_down(waited, now)
        elif view.stage == JUDGING:
            decided = view.ruling
            if decided is not None and elapsed(view.since, now) >= _OVERRULE_MS:
                self.answer(decided, now)
        return False

    def _advance_race(self, now: int) -> None:
        if (self._opponents.computers or self.view.held_back) and not self._race.leaders:
            self._others_press(after(now, -_SCANNED_MS))
        if self._race.leaders:
            self._open_claim(now)
        elif not self.view.held_back and (self._opponents.draws(now) or self._tiles_asked):
            self._tiles_asked = max(0, self._tiles_asked - 1)
            seat = self._game.turn()
            self._game.draw()
            self._moved(News(DREW, seat), now)

    def _computer_types(self, waited: int, now: int) -> bool:
        """Its last letter comes with the verdict, so a word that can be read can be challenged."""
        view = self.view
        claim = self._opponents.picker.best[view.seat]
        typed = max(0, waited - _COMPUTER_THINKS_MS) // _COMPUTER_KEY_MS
        if typed >= len(claim.word):
            self._judge(claim, now)
        if typed == len(view.text):
            return False
        view.text = claim.word[:typed]
        return True

    def _count_down(self, waited: int, now: int) -> bool:
        view, before = self.view, self.view.seconds_left
        view.seconds_left = max(0, self._game.rules.limit - waited // 1000)
        if not view.seconds_left:
            self._forfeit("", "too_slow", "", now)
        return before != view.seconds_left

    def think(self, budget: int) -> bool:
        """A slice of the search for the computers' plays and for hints. False if there was none."""
        opponents = self._opponents
        if self.view.stage != OPEN or not opponents.searching:
            return False
        if opponents.search(budget):
            self.news.append(News(HINTED, NOBODY, opponents.hint()))
        return True
