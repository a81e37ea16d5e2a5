"""A match of Snaffle in which some seats are phones, whose presses come late and out of order."""

from pickpocket.party.room import have_told_all
from pickpocket.snaffle.advice import advise, ruling
from pickpocket.snaffle.entry import Entry
from pickpocket.snaffle.match import (
    ANYONE,
    ASKED_IF_VALID,
    CHOOSING,
    DREW,
    FAILED,
    JUDGING,
    OPEN,
    TYPING,
    Match,
    News,
)
from pickpocket.snaffle.race import NOBODY
from pickpocket.snaffle.rules import without
from pickpocket.system.ticks import after, elapsed

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Container

    from pickpocket.lexicon.finder import Finder
    from pickpocket.lexicon.reader import Lexicon
    from pickpocket.party.guests import Guest
    from pickpocket.party.room import Room
    from pickpocket.snaffle.rules import Claim, Game
    from pickpocket.system.chance import Random

HOLD_MS = 150  # the longest that a race waits for an earlier press, and that a tile is known ahead
UNSEEN_MS = 200  # in which nobody can have acted on a race's outcome, so it may still change
CHALLENGE_MS = 4000
VOTE_MS = 30_000
_TOUCH_MS = 25  # a page may be told of a touch after a message that came this much later
_ABSENT_DRAW_MS = 2500


class PhoneMatch(Match):
    """`labels` has a guest's for each seat that is a phone, and "" for the others."""

    challenger = NOBODY
    coming: "int | None" = None  # the tick at which the next letter turns over, once announced

    def __init__(
        self, room: "Room", labels: "list[str]", game: "Game", lexicon: "Lexicon",
        house_words: "Container[str]", random: "Random", now: int, finder: "Finder | None" = None,
    ) -> None:  # fmt: skip
        self._room = room
        self.labels = labels
        self.number = now  # of the race that is open, or comes next
        self.votes: dict[int, bool] = {}
        self.finished: list[int] = []  # the seats that have had enough of an empty store
        self._presses: list[tuple[int, int, str, bool]] = []  # that wait, as `pick` takes them
        self._first_came: int | None = None
        super().__init__(game, lexicon, house_words, random, now, finder)

    def guest(self, seat: int) -> "Guest | None":
        return self._room.find(self.labels[seat]) if self.labels[seat] else None

    def is_gone(self, seat: int) -> bool:
        guest = self.guest(seat)
        return bool(self.labels[seat]) and not (guest and guest.here)

    def people(self) -> "list[int]":
        """The seats of those who are there to answer."""
        players = enumerate(self._game.players)
        return [seat for seat, player in players if not (player.level or self.is_gone(seat))]

    def _guests(self) -> "list[Guest]":
        return [guest for guest in self._room.guests if guest.label in self.labels]

    def doubt(self) -> int:
        """By how many ms the race's margin may be wrong."""
        links = [g.link for g in map(self.guest, (self.view.seat, self.view.rival)) if g]
        return sum(link.timing.doubt for link in links if link)

    def pause(self) -> None:
        self._presses, self._first_came = [], None
        super().pause()

    def resume(self, now: int) -> None:
        """A vote keeps what has been cast, and has its whole time again."""
        if self.view.stage == JUDGING:
            self.view.since = now
        super().resume(now)

    def end(self, now: int) -> None:
        """A claim that the host cuts short costs nothing."""
        self._game.claiming = NOBODY
        super().end(now)

    def touch(self, seat: int, number: int, at: int, now: int) -> None:
        """A phone's PICK. One that was meant for an earlier race opens no claim."""
        view, race = self.view, self._race
        if view.stage == OPEN and number == self.number:
            self.pick(seat, at)
        elif view.stage == TYPING and number == self.number - 1 and seat != view.seat:
            if elapsed(race.at, at) > 0:
                race.press(seat, at)
                view.rival, view.margin = race.rival, race.margin
            elif elapsed(view.since, now) < UNSEEN_MS and not view.text:
                self._hand_over(seat, at, now)

    def _hand_over(self, seat: int, at: int, now: int) -> None:
        """To a press that was first, but stalled on its way."""
        race, loser = self._race, (self.view.seat, self._race.at)
        if elapsed(self._open_since, at) >= self._game.lag_ms(seat) or not self._game.lag_ms(seat):
            race.reset()
            race.press(seat, at)
            race.press(*loser)
            self._open_claim(now)

    def pick(self, seat: int, at: int, letter: str = "", watched: bool = True) -> None:
        if self.view.stage != OPEN:
            super().pick(seat, at, letter, watched)
        elif all(press[0] != seat for press in self._presses):
            self._presses.append((seat, at, letter, watched))
            self._presses.sort(key=lambda press: elapsed(at, press[1]))

    def close_race(self, at: int, now: int) -> bool:
        """Whoever leads it from the keys may have begun to type."""
        if self._presses and self.coming is None and not self.labels[self._presses[0][0]]:
            self._release()
        return not self._presses and super().close_race(at, now)

    def _release(self) -> None:
        presses, self._presses, self._first_came = self._presses, [], None
        if elapsed(self.view.since, presses[0][1]) < 0:  # it came before the newest letter
            self.view.since = presses[0][1]
        for seat, at, letter, watched in presses:
            super().pick(seat, at, letter, watched)

    def _is_decided(self, first_came: int, now: int) -> bool:
        """Whether no earlier press can still come, or the wait is over."""
        pressed = [self.labels[press[0]] for press in self._presses]
        others = [guest for guest in self._guests() if guest.label not in pressed]
        sure = have_told_all(others, after(self._presses[0][1], _TOUCH_MS), now)
        return sure or elapsed(first_came, now) >= HOLD_MS

    def _advance_race(self, now: int) -> None:
        view = self.view
        if self._first_came is None or not self._presses:
            self._first_came = now if self._presses else None
        if self.coming is not None:
            if elapsed(self.coming, now) >= 0:
                self.coming, seat = None, self._game.turn()
                self._game.draw()
                self._moved(News(DREW, seat), now)
            return
        if self._first_came is not None and self._is_decided(self._first_came, now):
            self._release()
        if not (self._presses or self._race.leaders):
            self._others_press(after(now, -HOLD_MS))
        if self._race.leaders:
            self.number, self._open_since = self.number + 1, view.since
            self._open_claim(now)
        elif not (self._presses or view.held_back) and self._is_time_to_draw(now):
            self._tiles_asked = max(0, self._tiles_asked - 1)
            delays = [guest.link.timing.usual_delay() for guest in self._guests() if guest.link]
            self.coming = after(now, min(HOLD_MS, max(delays + [0]) + 2 * _TOUCH_MS))

    def _is_time_to_draw(self, now: int) -> bool:
        turn = self._game.turn()
        is_overdue = turn >= 0 and elapsed(self.view.since, now) >= _ABSENT_DRAW_MS
        drawing = self._opponents.draws(now) or self._tiles_asked > 0
        return drawing or (is_overdue and self.is_gone(turn))

    def draw_for(self, seat: int, left: int) -> None:
        if left == self._game.left() and self.coming is None and not self._tiles_asked:
            self.ask_for_tile(seat)

    def finish(self, seat: int, now: int) -> None:
        """With the store empty, the game ends once everybody has said so."""
        if self.view.stage == OPEN and not self._game.left():
            self.finished = [each for each in self.finished if each != seat] + [seat]
            if not self.awaited():
                self.end(now)

    def type(self, seat: int, code: str) -> None:
        """The table's keys type nothing into a phone's claim."""
        if seat != ANYONE or not self.labels[self.view.seat]:
            super().type(seat, code)

    def write(self, seat: int, text: str) -> None:
        """A phone sends the whole of its text each time."""
        if self._is_typist(seat):
            self._entry, self.view.text = Entry(seat), ""
            for code in text:
                self.type(seat, code)

    def claim(self, seat: int, word: str, tapped: "list[tuple[int, str]]", now: int) -> None:
        """`tapped` are the corners' words whose tiles it was spelled from. They choose the steal,
        if it holds them whole; else it is read as if it had been typed.
        """
        if not self._is_typist(seat):
            return
        held = self._game.corner_words(seat)
        olds = [old for owner, old in tapped if (owner, old) in held]
        added = without(word, "".join(olds))
        is_steal = olds and len(added) == len(word) - len("".join(olds))
        is_steal = is_steal and len(olds) <= 1 + self._game.rules.join and "=" not in word
        self.write(seat, "+".join(olds + [added]) + "=" + word if is_steal else word)
        self.submit(seat, now)
        for index, claim in enumerate(self.view.claims if self.view.stage == CHOOSING else ()):
            if is_steal and sorted(claim.taken) == sorted(tapped):
                self.news.pop()  # there is nothing to ask
                self.choose(seat, index, now)
                return

    def give_up(self, now: int) -> None:
        """A phone's claim that cannot be finished. It costs nothing."""
        view = self.view
        if view.stage in (TYPING, CHOOSING) and self.labels[view.seat]:
            self._game.claiming = NOBODY
            name = self._game.players[view.seat].initials
            self._moved(News(FAILED, NOBODY, None, "given_up", name), now)

    def _judge(self, claim: "Claim", now: int) -> None:
        """What the dictionary has no doubt about stands, unless somebody challenges it."""
        super()._judge(claim, now)
        self.votes, self.challenger, self.finished = {}, NOBODY, []
        self.remarks = advise(claim, self._lexicon, self._house_words)
        self._advice = self.view.ruling
        if self._advice is None:
            self._advice = ruling(self.remarks)
            self.view.ruling = self._advice or None

    def vote(self, seat: int, number: int, valid: bool, now: int) -> None:
        """One against the ruling stops its clock, and then the table decides by a majority."""
        view = self.view
        if view.stage != JUDGING or number != self.number:
            return
        claim = view.claims[0]
        self.votes[seat] = valid
        if seat == claim.seat and not valid:
            self.answer(False, now)
        elif view.ruling not in (None, valid):
            view.ruling, view.since, self.challenger = None, now, seat
            self.news.append(News(ASKED_IF_VALID, claim.seat, claim))

    def _outcome(self) -> bool:
        """A claimer stands by their word. The dictionary breaks a tie."""
        seat, votes = self.view.claims[0].seat, list(self.votes.values())
        if votes and seat not in self.votes and not self._game.players[seat].level:
            votes.append(True)
        lead = votes.count(True) - votes.count(False)
        return lead > 0 if lead else self._advice is not False

    def awaited(self) -> "list[int]":
        """Who is yet to vote, or to finish. A claimer need vote only after a challenge."""
        said = self.finished
        if self.view.stage == JUDGING:
            said = list(self.votes) + [self.view.claims[0].seat] * (self.challenger == NOBODY)
        return [seat for seat in self.people() if seat not in said]

    def deadline(self) -> int:
        """Of a verdict."""
        return after(self.view.since, VOTE_MS if self.view.ruling is None else CHALLENGE_MS)

    def advance(self, now: int, press_coming: bool = False) -> bool:
        view, coming = self.view, self.coming
        if view.stage != JUDGING:
            return super().advance(now, press_coming) or coming != self.coming
        votes, half = list(self.votes.values()), len(self.people()) // 2
        is_carried = view.ruling is None and max(votes.count(True), votes.count(False)) > half
        if is_carried or (votes and not self.awaited()) or elapsed(self.deadline(), now) >= 0:
            self.answer(self._outcome() if view.ruling is None else view.ruling, now)
        return False
