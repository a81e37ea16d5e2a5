"""The rules of one game of Lattice, alone or as a party."""

from pickpocket.lattice.grid import Grid, points
from pickpocket.lexicon.reader import EVERYDAY, OFFENSIVE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator
    from typing import Any

    from pickpocket.lexicon.reader import Lexicon

MOST_LETTERS = 12000  # in all of a game's words together: about 1,600 words
SURE_LETTERS = 3300  # which any board has room for: over 400 words
LONGEST_NAME = 8
LONGEST_WORD = 40  # that can be typed
PARTY = "-PARTY"  # behind the category of a party's scores
USUAL_SHORTEST = 4
# The ways to play: against the clock; with time gained for each word; until the third wrong word;
# or with thirty guesses.
CLASSIC, RUSH, STRIKES, GUESSES = "classic", "rush", "strikes", "guesses"
MODES = (CLASSIC, RUSH, STRIKES, GUESSES)
MOST_SECONDS = 3600
RUSH_SECONDS = 60
MOST_STRIKES = 3
MOST_GUESSES = 30
STRUCK, REPEATED = 1, 2  # another player has that word too; an earlier one has
_CHUNK = 240


def seconds_for(mode: str, usual: int) -> int:
    return usual if mode == CLASSIC else RUSH_SECONDS if mode == RUSH else 0


def seconds_gained(words: int, points: int) -> int:
    return 3 * words + 2 * points


class Words:
    """Words with their marks, in the order found. They are kept in runs such as " 3CAT 1TAC ",
    since a thousand separate strings would not fit into a Pico.
    """

    def __init__(self, chunks: "list[str]") -> None:
        self.chunks = chunks
        self.shares = bytearray()  # once a party's lists are compared: two bits for each word
        self.count = self.points = self.everyday = self.offensive = 0
        for word, marks in self.items():
            self._tally(word, marks)

    def _tally(self, word: str, marks: int) -> None:
        self.count += 1
        self.points += points(len(word))
        self.everyday += bool(marks & EVERYDAY)
        self.offensive += bool(marks & OFFENSIVE)

    def add(self, word: str, marks: int) -> None:
        if not self.chunks or len(self.chunks[-1]) > _CHUNK:
            self.chunks.append(" ")
        self.chunks[-1] += "%d%s " % (marks, word)
        self._tally(word, marks)
        self.shares = bytearray()

    def items(self) -> "Iterator[tuple[str, int]]":
        for chunk in self.chunks:
            for entry in chunk.split():
                yield entry[1:], int(entry[0])

    def compared(self) -> "Iterator[tuple[str, int, int]]":
        """Each word with its marks, and with STRUCK and REPEATED where they hold."""
        for at, (word, marks) in enumerate(self.items()):
            yield word, marks, self.shares[at >> 2] >> 2 * (at & 3) & 3

    def latest(self, skipped: int, count: int) -> "list[tuple[str, int]]":
        """So many words with their marks, the latest first, after the `skipped` latest."""
        words: list[tuple[str, int]] = []
        for chunk in reversed(self.chunks):
            entries = chunk.split()
            for at in range(len(entries) - 1 - skipped, -1, -1):
                if len(words) == count:
                    return words
                words.append((entries[at][1:], int(entries[at][0])))
            skipped = max(0, skipped - len(entries))
        return words

    def __contains__(self, word: str) -> bool:
        word += " "
        for chunk in self.chunks:
            at = chunk.find(word)
            while at > 0:
                if chunk[at - 2] == " ":  # so the letter before it is its marks
                    return True
                at = chunk.find(word, at + 1)
        return False


class Pooled(Words):
    """Several players' words, each once. It reads their lists, since a copy might not fit."""

    def __init__(self, lists: "list[Words]") -> None:
        self._lists = lists
        super().__init__([])

    def items(self) -> "Iterator[tuple[str, int]]":
        for words in self._lists:
            for word, marks, share in words.compared():
                if not share & REPEATED:
                    yield word, marks

    def __contains__(self, word: str) -> bool:
        return any(word in words for words in self._lists)


def category(
    size: int,
    seconds: int,
    shortest: int,
    built: bool = False,
    qu: bool = False,
    way: str = CLASSIC,
) -> str:
    """5x300, with D in front if the lattice was built, and any variants: D4x0-3-QU-STRIKES."""
    name = "%s%dx%d" % ("D" if built else "", size, seconds)
    if shortest != USUAL_SHORTEST:
        name += "-%d" % shortest
    if qu:
        name += "-QU"
    return name if way == CLASSIC else name + "-" + way.upper()


class Round:
    """Made from the fields that docs/storage.md lists, which `saved` gives back."""

    family = False  # whether offensive words are refused, and hidden if it has some already
    room = MOST_LETTERS
    aside = ""  # ends the name of its save, if that lies beside the player's own
    text: "Callable[[], Iterator[str]] | None" = None  # its JSON, once its words are shelved

    def __init__(self, fields: "dict[str, Any]", lexicon: "Lexicon") -> None:
        self.lexicon = lexicon
        self.grid = Grid(fields["letters"], fields["size"], fields["qu"])
        self.code: str = fields["code"]
        self.built: bool = fields["built"]
        self.dictionary: str = fields["words"]
        self.name: str = fields["name"]
        self.seconds: int = fields["seconds"]
        self.shortest: int = fields["shortest"]
        self.ms: int = fields["ms"]  # the time used
        self.helped: bool = fields["helped"]
        self.turn: int = fields["turn"]  # in a party, the player who is typing their list
        self.lists = [Words(chunks) for chunks in fields["lists"]]
        self.party = len(self.lists) > 1
        # Which a game of the first release does not have:
        self.mode: str = fields.get("mode", CLASSIC)
        self.misses: int = fields.get("misses", 0)  # words that were off the board or not listed
        self.daily: str = fields.get("daily", "")  # the date, if it is that day's lattice
        self.practice: bool = fields.get("practice", False)  # a daily that adds to no streak
        seats = range(len(self.lists))
        self.names: list[str] = fields.get("names", [])  # of a party, unless it goes by numbers
        self.colours: list[int] = fields.get("colours", list(seats))
        self.totals: list[int] = fields.get("totals", [0 for _ in seats])  # of its earlier rounds
        self.bonus: list[int] = fields.get("bonus", [0 for _ in seats])  # a child's, for each word
        self.edition: int = fields.get("edition", 1)  # of the dictionary that marked its words
        # Known once it has been scored:
        self.hidden: int | None = fields.get("hidden")
        self.complete: bool = fields.get("complete", False)
        self.cut: int = fields.get("cut", 0)
        self.date: str = fields.get("date", "")

    def saved(self) -> "dict[str, Any]":
        fields = {
            "letters": self.grid.letters, "size": self.grid.size, "qu": self.grid.qu,
            "code": self.code, "built": self.built, "words": self.dictionary, "name": self.name,
            "seconds": self.seconds, "shortest": self.shortest, "ms": self.ms,
            "helped": self.helped, "turn": self.turn,
            "lists": [words.chunks for words in self.lists],
            "mode": self.mode, "misses": self.misses, "daily": self.daily, "edition": self.edition,
        }  # fmt: skip
        if self.practice:
            fields["practice"] = True
        if self.party:
            fields.update(self.party_after([0 for _ in self.lists]))
        if self.hidden is not None:
            fields.update(hidden=self.hidden, complete=self.complete, cut=self.cut, date=self.date)
        return fields

    def mark_again(self) -> None:
        """By the dictionary as it is now, which may have changed since they were found."""
        for player, words in enumerate(self.lists):
            for at, chunk in enumerate(words.chunks):
                words.chunks[at] = self.marked_again(chunk)
            self.lists[player] = Words(words.chunks)

    def marked_again(self, chunk: str) -> str:
        return " " + "".join(["%d%s " % (self.lexicon.lookup(e[1:]), e[1:]) for e in chunk.split()])

    def category(self) -> str:
        way = "daily" if self.daily else self.mode
        return category(self.grid.size, self.seconds, self.shortest, self.built, self.grid.qu, way)

    def table(self) -> str:
        """The name that its scores are filed under."""
        return self.category() + (PARTY if self.party else "") + "@" + self.dictionary

    def shown(self, word: str, marks: int) -> str:
        return "*" * len(word) if self.family and marks & OFFENSIVE else word

    def may_echo(self, word: str) -> bool:
        """A refused one. A family sees no difference between the offensive and the unlisted."""
        return not self.family or self._marks(word) > 0

    def _marks(self, word: str) -> int:
        marks = self.lexicon.lookup(word)
        return 0 if self.family and marks & OFFENSIVE else marks

    def ms_left(self) -> "int | None":
        """None in an untimed game."""
        seconds, found = self.seconds, self.lists[0]
        if self.mode == RUSH:
            seconds += seconds_gained(found.count, found.points)
        return max(0, seconds * 1000 - self.ms) if seconds else None

    def tries_left(self) -> "int | None":
        """Strikes or guesses, where they are counted. A word too short or found before is free."""
        if self.mode == STRIKES:
            return max(0, MOST_STRIKES - self.misses)
        if self.mode == GUESSES:
            return max(0, MOST_GUESSES - self.misses - self.lists[0].count)
        return None

    def is_over(self) -> bool:
        return self.ms_left() == 0 or self.tries_left() == 0

    def submit(self, word: str, player: int = 0) -> str:
        """Take a word; or name the text that says why not."""
        lexicon = self.lexicon
        if len(word) < self.shortest:
            return "too_short"
        if not self.grid.find_path(word) or (self.grid.qu and word[-1] == "Q"):
            self.misses += 1
            return "off_board"
        marks = self._marks(word)
        if not marks:
            if 0 < lexicon.complete_to < len(word):
                return "too_long"
            self.misses += 1
            return "unlisted"
        if word in self.lists[player]:
            return "found_before"
        if self.letters_used() >= self.room:
            return "no_room"
        self.lists[player].add(word, marks)
        return ""

    def letters_used(self) -> int:
        return sum(len(chunk) for words in self.lists for chunk in words.chunks)

    def compare(self, lists: "list[Words]", start: str = "") -> None:
        """Note which words that `start` so are shared. `lists` hold at least those, by seat."""
        for seat, words in enumerate(self.lists):
            words.shares = words.shares or bytearray(words.count // 4 + 1)
            for at, (word, _) in enumerate(words.items()):
                for other in range(len(lists)) if word.startswith(start) else ():
                    if other != seat and word in lists[other]:
                        words.shares[at >> 2] |= (STRUCK + REPEATED * (other < seat)) << 2 * (
                            at & 3
                        )
                        break

    def _compared(self) -> "list[Words]":
        if not all(words.shares for words in self.lists):
            self.compare(self.lists)
        return self.lists

    def scores(self) -> "list[int]":
        """Each player's in a party, where only the words that nobody else has count."""
        return [
            sum(points(len(word)) + bonus for word, _, share in words.compared() if not share)
            for words, bonus in zip(self._compared(), self.bonus)
        ]

    def party_after(self, scores: "list[int]") -> "dict[str, Any]":
        """The fields that the party's next round starts with, if this one had those `scores`."""
        totals = [before + now for before, now in zip(self.totals, scores)]
        return {"totals": totals, "names": self.names, "colours": self.colours, "bonus": self.bonus}

    def release(self) -> None:
        """Its words are not needed again. MicroPython's collector takes any stale pointer on the
        stack for a live one, and one such would keep them all.
        """
        for words in self.lists:
            words.chunks.clear()

    def found(self) -> Words:
        """Everyone's words, each once."""
        return Pooled(self._compared()) if self.party else self.lists[0]


def percent(found: int, total: int) -> str:
    """To a tenth, rounded down, so that only every word gives 100%."""
    tenths = 1000 * found // total if total else 0
    return "%d%%" % (tenths // 10) if tenths % 10 == 0 else "%d.%d%%" % divmod(tenths, 10)
