"""The rules of Snaffle. A game is its letters and a log of moves, kept as lines of a record."""

from pickpocket.errors import PickpocketError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator, Sequence

SHORTEST = 3
_PART = 200  # characters of the log, after which a new part begins


class Misfit(PickpocketError):
    """A claim whose letters don't fit. `reason` names a text, which `detail` fills in."""

    def __init__(self, reason: str, detail: str = "") -> None:
        super().__init__(reason + " " + detail)
        self.reason = reason
        self.detail = detail


def points(word: str) -> int:
    return len(word) - 2


def without(letters: str, taken: str) -> str:
    """`letters`, less one of each letter in `taken` that it holds."""
    for letter in taken:
        letters = letters.replace(letter, "", 1)
    return letters


class Player:
    def __init__(self, initials: str) -> None:
        self.initials = initials
        self.words: list[str] = []
        self.history: list[str | int] = []  # each word taken, and the place of each one lost
        self.penalties = 0
        self.bonus = 0  # a handicap: extra points for each word held
        self.level = 0  # of a computer player; 0 for a person

    def take(self, word: str) -> None:
        self.words.append(word)
        self.history.append(word)

    def lose(self, word: str) -> None:
        self.history.append(self.words.index(word))
        self.words.remove(word)

    def score(self) -> int:
        score = -self.penalties
        for word in self.words:
            score += points(word) + self.bonus
        return score


class Claim:
    """A play whose letters fit: `word` from the pool letters `added` and, if any, `old`."""

    def __init__(self, seat: int, word: str, added: str, old: str = "", owner: int = -1) -> None:
        self.seat = seat
        self.word = word
        self.added = added
        self.old = old
        self.owner = owner

    def is_theft(self) -> bool:
        return self.owner not in (-1, self.seat)

    def written(self) -> str:
        return self.old + "+" + self.added + "=" + self.word if self.old else self.word


class Game:
    """Seats are numbered clockwise from the top left. `letters` is the whole store, in order."""

    def __init__(self, initials: "Sequence[str]", letters: str) -> None:
        self.players = [Player(name) for name in initials]
        self.letters = letters
        self.drawn = 0
        self.pool = ""
        self.ended = False
        self.rearrange = False  # the house rule that a stolen word may not stay in one piece
        self.log = [""]  # in short parts, which a Pico can always find room for
        self._logged = 0  # the draws that the log already holds

    def left(self) -> int:
        return len(self.letters) - self.drawn

    def turn(self) -> int:
        """The seat that draws next, or -1 once the store is empty."""
        return self.drawn % len(self.players) if self.left() else -1

    def is_over(self) -> bool:
        return self.ended or not (self.left() or self.pool)

    def winners(self) -> "list[Player]":
        best = max(player.score() for player in self.players)
        return [player for player in self.players if player.score() == best]

    def claims(self, seat: int, text: str, quick: bool = False) -> "list[Claim]":
        """Every reading of what `seat` typed, the default first. Raises Misfit if there is none.

        With `quick`, a bare word that the pool cannot make may be a steal.
        """
        old, plus, rest = text.replace(" ", "").partition("+")
        added, equals, word = rest.partition("=") if plus else (old, "", old)
        if not old + plus:
            raise Misfit("no_word")
        if plus != "+" * len(equals) or not (old and (old + added + word).isalpha()):
            raise Misfit("bad_form")
        if len(word) < SHORTEST:
            raise Misfit("too_short")
        missing = without(added, self.pool)
        if not (plus or missing):
            return [Claim(seat, word, word)]
        if plus:
            owners = [n for n in self._clockwise(seat) if old in self.players[n].words]
            if not owners:
                raise Misfit("no_such_word", old)
            if not added:
                raise Misfit("nothing_added")
            if not missing and sorted(old + added) != sorted(word):
                raise Misfit("other_letters", word)
            steals = [Claim(seat, word, added, old, owner) for owner in owners]
        else:
            steals = self._steals(seat, word) if quick else []
        if not steals or (plus and missing):
            raise Misfit(
                "missing", " ".join(self._nearest(word) if quick and not plus else missing)
            )
        steals = [claim for claim in steals if self.allows(claim)]
        if not steals:
            raise Misfit("not_rearranged")
        return steals

    def allows(self, claim: Claim) -> bool:
        return not (self.rearrange and claim.is_theft() and claim.old in claim.word)

    def _clockwise(self, seat: int) -> "list[int]":
        """Every seat, with this one last."""
        return [(seat + step) % len(self.players) for step in range(1, len(self.players) + 1)]

    def _corner_words(self, seat: int) -> "list[tuple[int, str]]":
        """Each owner and word once: clockwise from `seat`, whose own come last."""
        found = []
        for owner in self._clockwise(seat):
            for old in self.players[owner].words:
                if (owner, old) not in found:
                    found.append((owner, old))
        return found

    def _steals(self, seat: int, word: str) -> "list[Claim]":
        return [
            Claim(seat, word, without(word, old), old, owner)
            for owner, old in self._corner_words(seat)
            if len(old) < len(word) and not without(old, word) + without(word, old + self.pool)
        ]

    def _nearest(self, word: str) -> str:
        """The fewest letters that `word` lacks, from the pool alone or with one corner word."""
        olds = [old for _, old in self._corner_words(0) if not without(old, word)]
        lacks = [without(word, old + self.pool) for old in [""] + olds if len(old) < len(word)]
        return min(lacks, key=len)

    def draw(self) -> str:
        letter = self.letters[self.drawn]
        self.drawn += 1
        self.pool += letter
        return letter

    def settle(self, claim: Claim, valid: bool) -> None:
        """Apply the table's answer."""
        player = self.players[claim.seat]
        corner = self.players[claim.owner].initials + ":" if claim.old else ""
        self._note(player.initials + " " + corner + claim.written() + (" Y" if valid else " N"))
        if len(self.log[-1]) > _PART:
            self.log.append("")
        if not valid:
            player.penalties += 1
            return
        self.pool = without(self.pool, claim.added)
        if claim.old:
            self.players[claim.owner].lose(claim.old)
        player.take(claim.word)

    def forfeit(self, seat: int, text: str = "") -> None:
        """A claim that did not fit. Only a bare word is worth keeping in the record."""
        player = self.players[seat]
        self._note(player.initials + (" " + text + " N" if text.isalpha() else " -"))
        player.penalties += 1

    def end(self) -> None:
        self._note("end")
        self.ended = True

    def _draws(self) -> str:
        return "draw %d\n" % (self.drawn - self._logged) if self.drawn > self._logged else ""

    def _note(self, line: str) -> None:
        self.log[-1] += self._draws() + line + "\n"
        self._logged = self.drawn

    def has_moves(self) -> bool:
        return bool(self.drawn or self.log[0])

    def record(self) -> "list[str]":
        """The game as docs/snaffle.md writes it, in parts. Only the last changes with a draw."""
        head = "snaffle 1\nplayers " + " ".join(player.initials for player in self.players)
        for player in self.players:
            if player.level:
                head += "\ncomputer %s %d" % (player.initials, player.level)
            if player.bonus:
                head += "\nbonus %s %d" % (player.initials, player.bonus)
        head += "\nletters " + self.letters + "\n"
        return [head] + self.log[:-1] + [self.latest()]

    def latest(self) -> str:
        """The record's last part."""
        return self.log[-1] + self._draws()

    def lines(self, undone: bool = False) -> "Iterator[str]":
        """The record's lines; if `undone`, without its last move."""
        last = ""
        for part in self.record():
            for line in part.split("\n")[:-1]:
                if last:
                    yield last
                last = line
        if not undone:
            yield last
        elif last.startswith("draw "):
            yield "draw %d" % (int(last[5:]) - 1)
