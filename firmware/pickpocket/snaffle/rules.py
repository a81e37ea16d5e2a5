"""The rules of Snaffle. A game is its letters and a log of moves, kept as lines of a record."""

from pickpocket.errors import PickpocketError
from pickpocket.lexicon.alphabet import is_letters

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator, Sequence

    Held = tuple[int, str]  # a seat, and a word in its corner

VERSION = 2  # of records
INITIALS = 2  # the most that a player has
RULE_NAMES = ("quick", "referee", "rearrange", "join", "shortest", "limit", "auto", "hints")
PLAYER_LINES = ("computer", "bonus", "head", "safe")  # of a record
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


class HouseRules:
    quick = True  # a steal may be typed as its new word alone
    referee = False  # the device decides, unless it is overruled
    rearrange = False  # a stolen word may not stay in one piece
    join = False  # a steal may take two words
    shortest = 3
    limit = 0  # seconds for a claim
    auto = 0  # seconds between letters that draw themselves
    hints = False  # a table that is stuck gets one unasked


class Player:
    level = 0  # of a computer player; 0 for a person
    rating = 0  # of a computer that adapts: its strength while the scores are level
    # A child's handicap:
    bonus = 0  # extra points for each word held
    head = 0  # seconds of head start in the race
    safe = 0  # for how many more letters a new word cannot be stolen

    def __init__(self, initials: str, colour: int = 0) -> None:
        self.initials = initials
        self.colour = colour
        self.words: list[str] = []
        self.penalties = 0
        self.safe_until: dict[str, int] = {}  # by word: a count of letters drawn

    def score(self) -> int:
        score = -self.penalties
        for word in self.words:
            score += points(word) + self.bonus
        return score


class Claim:
    """A play whose letters fit: `word` from the pool letters `added` and the words `taken`."""

    def __init__(self, seat: int, word: str, added: str, taken: "Sequence[Held]" = ()) -> None:
        self.seat = seat
        self.word = word
        self.added = added
        self.taken = taken

    def stolen(self) -> "list[Held]":
        """What it takes from other players."""
        return [held for held in self.taken if held[0] != self.seat]

    def olds(self) -> str:
        return "+".join(old for _, old in self.taken)

    def written(self) -> str:
        return self.olds() + "+" + self.added + "=" + self.word if self.taken else self.word


class Game:
    """Seats are numbered clockwise from the top left. `letters` is the whole store, in order."""

    def __init__(self, initials: "Sequence[str]", letters: str) -> None:
        self.players = [Player(name, seat) for seat, name in enumerate(initials)]
        self.letters = letters
        self.drawn = 0
        self.pool = ""
        self.ended = False
        self.rules = HouseRules()
        self.version = VERSION  # a record of version 1 does not have its rules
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
        left, equals, word = text.replace(" ", "").partition("=")
        olds = left.split("+")
        added = olds.pop()
        word = word if equals else left
        if not left + equals:
            raise Misfit("no_word")
        letters = left.replace("+", "") + word
        if bool(olds) != bool(equals) or "" in olds or not (letters and is_letters(letters)):
            raise Misfit("bad_form")
        most = 2 if self.rules.join else 1
        if len(olds) > most:
            raise Misfit("too_many", str(most))
        if len(word) < self.rules.shortest:
            raise Misfit("too_short", str(self.rules.shortest))
        if olds:
            steals = self._spelled_out(seat, olds, added, word)
        elif not without(word, self.pool):
            return [Claim(seat, word, word)]
        else:
            steals = self._steals(seat, word) if quick else []
            if not steals:
                lacking = self._nearest(word) if quick else without(word, self.pool)
                raise Misfit("missing", " ".join(lacking))
        allowed = [claim for claim in steals if not self.objection(claim)]
        if not allowed:
            raise Misfit(self.objection(steals[0]))
        return allowed

    def _spelled_out(self, seat: int, olds: "list[str]", added: str, word: str) -> "list[Claim]":
        held = [each for each in self.corner_words(seat) if each[1] in olds]
        ways = list(self.pairs(held)) if len(olds) > 1 else [(each,) for each in held]
        ways = [way if way[0][1] == olds[0] else (way[1], way[0]) for way in ways]
        ways = [way for way in ways if [old for _, old in way] == olds]
        if not ways:
            absent = [old for old in olds if old not in [each[1] for each in held]]
            raise Misfit("no_such_word", (absent or olds)[0])
        if not added:
            raise Misfit("nothing_added")
        if without(added, self.pool):
            raise Misfit("missing", " ".join(without(added, self.pool)))
        if sorted("".join(olds) + added) != sorted(word):
            raise Misfit("other_letters", word)
        return [Claim(seat, word, added, way) for way in ways]

    def objection(self, claim: Claim) -> str:
        """Why the house rules forbid a claim whose letters fit, as the name of a text; or ""."""
        for owner, old in claim.stolen():
            if self.is_safe(owner, old):
                return "still_safe"
            if self.rules.rearrange and old in claim.word:
                return "not_rearranged"
        return ""

    def lag_ms(self, seat: int) -> int:
        """How long a seat must wait after each move, for another's head start."""
        longest = 0
        for player in self.players:
            longest = max(longest, player.head)
        return (longest - self.players[seat].head) * 1000

    def is_safe(self, owner: int, word: str) -> bool:
        return self.left() > 0 and self.players[owner].safe_until.get(word, 0) > self.drawn

    def _clockwise(self, seat: int) -> "list[int]":
        """Every seat, with this one last."""
        return [(seat + step) % len(self.players) for step in range(1, len(self.players) + 1)]

    def corner_words(self, seat: int) -> "list[Held]":
        """Each owner and word once: clockwise from `seat`, whose own come last."""
        found = []
        for owner in self._clockwise(seat):
            for old in self.players[owner].words:
                if (owner, old) not in found:
                    found.append((owner, old))
        return found

    def pairs(self, held: "list[Held]") -> "Iterator[tuple[Held, ...]]":
        """Every two of those that could be joined. A word that is held twice pairs with itself."""
        for at, one in enumerate(held):
            twice = self.players[one[0]].words.count(one[1]) > 1
            for other in held[at if twice else at + 1 :]:
                yield one, other

    def _steals(self, seat: int, word: str) -> "list[Claim]":
        """Joins are tried only if no one word will do."""
        held = [each for each in self.corner_words(seat) if not without(each[1], word)]
        claims = self._fitting(seat, word, ((each,) for each in held))
        return claims or self._fitting(seat, word, self.pairs(held if self.rules.join else []))

    def _fitting(self, seat: int, word: str, ways: "Iterator[tuple[Held, ...]]") -> "list[Claim]":
        claims = []
        for way in ways:
            olds = "".join(old for _, old in way)
            added = without(word, olds)
            if 0 < len(added) == len(word) - len(olds) and not without(added, self.pool):
                claims.append(Claim(seat, word, added, way))
        return claims

    def _nearest(self, word: str) -> str:
        """The fewest letters that `word` lacks, from the pool alone or with one corner word."""
        olds = [old for _, old in self.corner_words(0) if not without(old, word)]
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
        olds = "".join(self.players[owner].initials + ":" + old + "+" for owner, old in claim.taken)
        text = olds + claim.added + "=" + claim.word if olds else claim.word
        self._note(player.initials + " " + text + (" Y" if valid else " N"))
        if len(self.log[-1]) > _PART:
            self.log.append("")
        if not valid:
            player.penalties += 1
            return
        self.pool, corners = self.after(claim)
        for each, words in zip(self.players, corners):
            each.words = words
        if player.safe:
            player.safe_until[claim.word] = self.drawn + player.safe

    def after(self, claim: Claim) -> "tuple[str, list[list[str]]]":
        """The pool and each player's words, were the claim to stand."""
        corners = [list(player.words) for player in self.players]
        for owner, old in claim.taken:
            corners[owner].remove(old)
        corners[claim.seat].append(claim.word)
        return without(self.pool, claim.added), corners

    def forfeit(self, seat: int, text: str = "") -> None:
        """A claim that did not fit. Only a bare word is worth keeping in the record."""
        player = self.players[seat]
        self._note(player.initials + (" " + text + " N" if text and is_letters(text) else " -"))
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
        head = "snaffle %d\nplayers " % self.version
        head += " ".join(player.initials for player in self.players)
        for name in RULE_NAMES if self.version > 1 else ():
            if getattr(self.rules, name) != getattr(HouseRules, name):
                head += "\nrule %s %d" % (name, getattr(self.rules, name))
        for p in self.players:
            for name, value in zip(PLAYER_LINES, (p.level, p.bonus, p.head, p.safe)):
                if value:
                    head += "\n%s %s %d" % (name, p.initials, value)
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
