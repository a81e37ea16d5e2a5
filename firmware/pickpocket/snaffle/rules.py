"""The rules of Snaffle. A game is its letters and a log of moves, kept as lines of a record."""

from pickpocket.errors import PickpocketError
from pickpocket.lexicon.alphabet import is_letters

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator, Sequence

    Held = tuple[int, str]  # a seat, and a word in its corner

VERSION = 2  # of records
INITIALS = 2  # the most that a player has
COMPUTERS = "ZX PC QL XT"  # the initials that the device gives them
RULE_NAMES = ("quick", "referee", "rearrange", "join", "shortest", "limit", "auto", "hints")
PLAYER_LINES = ("computer", "bonus", "head", "safe")  # of a record
MOST_LOGGED = 6000  # bytes of moves, after which a game is over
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
    known_as = ""  # the whole name of their profile, if the initials may not tell it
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

    size = 0  # of the log, in bytes
    hidden: "Sequence[str]" = ()  # offensive words, played before Family was turned on
    filed = False  # whether its result is in the standings
    # What a save holds beside the record, or -1:
    claiming = -1  # the seat of a person who has won a race, and has yet to win or lose by it
    hour = -1  # at which it ended, as `hour_of` counts them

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

    def shown(self, word: str) -> str:
        return "*" * len(word) if word in self.hidden else word

    def left(self) -> int:
        return len(self.letters) - self.drawn

    def turn(self) -> int:
        """The seat that draws next, or -1 once the store is empty."""
        return self.drawn % len(self.players) if self.left() else -1

    def is_over(self) -> bool:
        return self.ended or self.size > MOST_LOGGED or not (self.left() or self.pool)

    def winners(self) -> "list[Player]":
        best = max(player.score() for player in self.players)
        return [player for player in self.players if player.score() == best]

    def claims(self, seat: int, text: str, quick: bool = False) -> "list[Claim]":
        """As `readings`, whose code it loads."""
        from pickpocket.snaffle.reading import readings

        return readings(self, seat, text, quick)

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

    def corner_words(self, seat: int) -> "list[Held]":
        """Each owner and word once: clockwise from `seat`, whose own come last."""
        found = []
        for step in range(1, len(self.players) + 1):
            owner = (seat + step) % len(self.players)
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
        """A claim that is left unfinished is a miss."""
        if self.claiming >= 0:
            self.forfeit(self.claiming)
        self._note("end")
        self.ended = True

    def _draws(self) -> str:
        return "draw %d\n" % (self.drawn - self._logged) if self.drawn > self._logged else ""

    def _note(self, line: str) -> None:
        line = self._draws() + line + "\n"
        self.log[-1] += line
        self.size += len(line.encode())
        self._logged, self.claiming = self.drawn, -1
        if len(self.log[-1]) > _PART:
            self.log.append("")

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
