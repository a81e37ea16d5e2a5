"""A round of Lattice in time: its clock, its way to play, its hints, and a party's turns.

It takes timed commands by seat, and knows no keyboard and no screen. Whoever runs it reads `news`
for what has happened, and `view` for how things stand.
"""

from pickpocket.lattice.hints import left_by_length, words_left
from pickpocket.lattice.search import Search
from pickpocket.system.ticks import elapsed

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pickpocket.lattice.ranks import Rank
    from pickpocket.lattice.rules import Round
    from pickpocket.lexicon.solver import Solver
    from pickpocket.system.chance import Random

NOBODY = -1
# The kinds of news. A word that is MISSED has cost a strike or a guess, and one REFUSED has not.
TOOK, REFUSED, MISSED, RANKED, PROMOTED, HINTED, TIME_UP, NEXT_TURN, ENDED = range(9)


class News:
    """`reason` names a text, which `details` fill in. A hint may point at its `first_tile`.

    A refused `word` is left out if it must not be shown.
    """

    first_tile = NOBODY

    def __init__(
        self, kind: int, seat: int, word: str = "", reason: str = "", *details: object
    ) -> None:
        self.kind = kind
        self.seat = seat
        self.word = word
        self.reason = reason
        self.details = details


class View:
    """Only the match writes here."""

    typist = NOBODY  # the seat whose words are taken: nobody's while a party writes on paper
    timed = False  # whether a clock is running down
    seconds = 0  # left on it; or else, used
    searching = True
    rank: "Rank | None" = None  # of a lone player, once the lattice has been searched
    over = False

    def __init__(self, game: "Round") -> None:
        self.game = game


class Match:
    """In a party all play on paper against the clock, and then each types their list in turn.

    `solver` has been started on the round's lattice.
    """

    def __init__(self, game: "Round", solver: "Solver", random: "Random", now: int) -> None:
        self._game = game
        self._solver = solver
        self.search = Search(solver)
        self._random = random
        self._hints = 0  # how many were asked for since the last word
        self.news: list[News] = []
        self.view = View(game)
        self._begin_turn()
        self.resume(now)
        self._show_clock()

    def _begin_turn(self) -> None:
        game = self._game
        self.view.typist = game.turn - 1 if game.party else 0
        self.view.timed = not game.turn and game.seconds > 0

    def resume(self, now: int) -> None:
        """Go on after a pause, in which the clock has stood."""
        self._counted = now

    def advance(self, now: int) -> bool:
        """Let time pass. True if the view's seconds have changed, which makes no news."""
        game, passed = self._game, elapsed(self._counted, now)
        if game.turn or self.view.over:
            return False
        if passed > 0:
            game.ms += passed
            self._counted = now
        if game.is_over():
            self.news.append(News(TIME_UP, NOBODY))
            self._end_turn()
        return self._show_clock()

    def _show_clock(self) -> bool:
        left, before = self._game.ms_left(), self.view.seconds
        self.view.seconds = self._game.ms // 1000 if left is None else (left + 999) // 1000
        return self.view.seconds != before

    def submit(self, seat: int, word: str, at: int) -> bool:
        """Whether the word was taken. One that comes late, or out of turn, makes no news."""
        game, view = self._game, self.view
        self.advance(at)
        if seat != view.typist or view.over:
            return False
        misses = game.misses
        refusal = game.submit(word, seat)
        if refusal:
            costly = game.misses > misses and game.tries_left() is not None
            echo = word if game.may_echo(word) else ""
            self.news.append(
                News(MISSED if costly else REFUSED, seat, echo, refusal, game.shortest)
            )
            return False
        self._hints = 0
        self.news.append(News(TOOK, seat, word))
        self.search.check(game.lists[0])
        if view.rank:
            before, view.rank = view.rank, self.search.rank(game.lists[0])
            if view.rank.number > before.number:
                self.news.append(News(PROMOTED, seat))
        return True

    def stop(self, seat: int) -> None:
        """The typist has finished. While a party writes on paper, NOBODY stops it."""
        if seat == self.view.typist and not self.view.over:
            self._end_turn()

    def _end_turn(self) -> None:
        game = self._game
        if game.party and game.turn < len(game.lists):
            game.turn += 1
            self._begin_turn()
            self.news.append(News(NEXT_TURN, self.view.typist))
        else:
            self.view.over = True
            self.news.append(News(ENDED, NOBODY))

    def ask_for_hint(self, seat: int) -> None:
        """First what is left to find; after that, each time, where one of those words starts."""
        game, solver, found = self._game, self._solver, self._game.lists[0]
        if game.turn:
            return
        if self.view.searching:
            self.news.append(News(HINTED, seat, "", "searching"))
            return
        game.helped = True
        self._hints += 1
        kind, left = words_left(solver, found)
        if not left:
            self.news.append(News(HINTED, seat, "", "none_left"))
        elif self._hints > 1:
            self.search.interrupt()
            solver.browse(kind, self._random.below(left), 1, self._point_at, found)
            self.view.searching = True
        else:
            counts = left_by_length(solver, found, kind, game.lexicon.longest)
            lengths = [length for length, count in enumerate(counts) if count] or [0]
            reason = "one_left" if left == 1 else "by_length"
            self.news.append(News(HINTED, seat, "", reason, left, lengths[-1]))

    def _point_at(self, word: str, marks: int, path: "list[int]") -> None:
        self.news.append(News(HINTED, self.view.typist, "", "starts_here", len(word), word[0]))
        self.news[-1].first_tile = path[0]

    def think(self, budget: int) -> bool:
        """A slice of the search for the lattice's words, or for a hint. True if more is left."""
        view, search, found = self.view, self.search, self._game.lists[0]
        if not view.searching:  # shelved words are too slow to ask about between keys
            return not self._game.text and search.look(found, budget)
        view.searching = self._solver.step(budget) if search.counted else search.count(budget)
        if not (view.searching or view.rank or self._game.party):
            view.rank = search.rank(found)
            self.news.append(News(RANKED, 0))
        return True
