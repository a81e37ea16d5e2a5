"""A lattice of letters: how it is filled, what a word is worth, and where a word lies on it."""

from pickpocket.errors import PickpocketError
from pickpocket.lexicon import laying
from pickpocket.lexicon.reader import ALPHABET, MAX_LETTERS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

MIN_SIZE = 3
MAX_SIZE = 10


def points(length: int) -> int:
    """What a word of so many letters scores, if it is long enough to count."""
    if length > 13:
        return 4 * length - 31
    return (0, 0, 0, 1, 1, 2, 3, 5, 7, 9, 12, 15, 18, 21)[length]


class Grid:
    """`letters`, from A to Z, fill it row by row, and start again if they run out.

    Tiles are numbered from 0 in the same order. With `qu`, each Q tile reads QU.
    """

    points = bytes(map(points, range(MAX_LETTERS + 1)))  # by length, for the solver

    def __init__(self, letters: str, size: int, qu: bool = False) -> None:
        tiles = size * size
        if not MIN_SIZE <= size <= MAX_SIZE:
            raise PickpocketError("a lattice has 3 to 10 tiles in a row")
        if not 0 < len(letters) <= tiles:
            raise PickpocketError("%d letters for %d tiles" % (len(letters), tiles))
        if letters.strip(ALPHABET):
            raise PickpocketError("a lattice holds only the letters A to Z")
        if len(letters) < tiles:
            letters = (letters * (tiles // len(letters) + 1))[:tiles]
        self.letters = letters
        self.tiles = letters.encode()
        self.size = size
        self.qu = qu
        self._holding: dict[str, int] = {}
        self._room = bytearray(laying.ROOM)

    def touches(self, tile: int, other: int) -> bool:
        size = self.size
        return max(abs(tile // size - other // size), abs(tile % size - other % size)) == 1

    def find_path(self, word: str, patience: int = 20_000) -> "list[int] | None":
        """The tiles that spell `word`, or None. With `qu`, a last Q is QU half typed.

        Most words take under 100 steps, but a long run of the same few letters could take years,
        so it gives up after `patience` steps.
        """
        outcome = self._lay(word)
        if outcome == laying.UNSURE:
            return self._trace_for(word, patience)
        return self._laid(word) if outcome == laying.LAID else None

    def _lay(self, word: str) -> int:
        if word.strip(ALPHABET):
            return laying.ABSENT
        spelled = word.encode()
        if self.qu and "Q" in word:
            if spelled[:-1].count(b"Q") != spelled.count(b"QU"):
                return laying.ABSENT
            spelled = spelled.replace(b"QU", b"Q")
        return laying.lay(spelled, self.tiles, self.size, self._room)

    def _laid(self, word: str) -> "list[int]":
        return list(self._room[: len(word) - (self.qu and word.count("QU"))])

    def _trace_for(self, word: str, patience: int) -> "list[int] | None":
        for steps, path in enumerate(self._search(word)):
            if path is not None or steps > patience:
                return path
        return None

    def trace(self, word: str) -> "Iterator[list[int] | None]":
        """Look for `word` in short steps: yield None after each, and its tiles once found."""
        outcome = self._lay(word)
        if outcome == laying.UNSURE:
            return self._search(word)
        return iter((self._laid(word),) if outcome == laying.LAID else ())

    def _search(self, word: str) -> "Iterator[list[int] | None]":
        """The path that `laying.lay` gave up on. It looks ahead, so few words are hard for it."""
        if self.qu:
            word = word.replace("QU", "Q")
        last = len(word) - 1
        if last < 0:
            yield []
            return

        # A set of tiles is an integer, with a spare bit after each row.
        for letter in set(word):
            if letter not in self._holding:
                tiles, at = 0, -1
                while (at := self.letters.find(letter, at + 1)) >= 0:
                    tiles |= 1 << (at + at // self.size)
                    yield None
                if not tiles:
                    return
                self._holding[letter] = tiles
        usable = [self._holding[letter] for letter in word]  # by place in the word
        yield from self._narrow(word, usable)
        if not usable[0]:
            return

        # Lay the word outwards from its rarest letter, and towards the next rarest first,
        # so that dead ends show early.
        counts = [self.letters.count(letter) for letter in word]
        left = right = counts.index(min(counts))
        order = [(left, left)]  # each place in the word, and its neighbour that is laid before it
        while right - left < last:
            yield None
            if right == last or (left and min(counts[:left]) <= min(counts[right + 1 :])):
                left -= 1
                order.append((left, left + 1))
            else:
                right += 1
                order.append((right, right - 1))
        laid = [0] * len(word)
        untried = [usable[order[0][0]]]
        used = 0
        hasty = 4 * len(word)  # looking ahead pays only after that many, and far from the end
        while untried:
            yield None
            at = order[len(untried) - 1][0]
            used ^= laid[at]
            rest = untried.pop()
            laid[at] = 0
            if rest:
                untried.append(rest & (rest - 1))
                laid[at] = rest ^ untried[-1]
                used |= laid[at]
                if len(untried) > last:
                    bits = [len(bin(tile)) - 3 for tile in laid]
                    yield [bit - bit // (self.size + 1) for bit in bits]
                    return
                at, beside = order[len(untried)]
                hasty -= 1
                ahead = usable
                recurs = len(untried) == 1 and word.count(word[beside]) > 1
                if recurs or (hasty < 0 and last - len(untried) > 6):
                    ahead = [tile or tiles & ~used for tile, tiles in zip(laid, usable)]
                    yield from self._narrow(word, ahead)
                untried.append(ahead[at] & self._around(laid[beside]) & ~used)

    def _narrow(self, word: str, usable: list[int]) -> "Iterator[None]":
        """Drop the tiles that no path could use, even one that may cross a tile twice."""
        for at in range(1, len(word)):
            usable[at] &= self._around(usable[at - 1])
            yield None
        every = usable[-1]
        for at in range(len(word) - 1, 0, -1):
            usable[at - 1] &= self._around(usable[at])
            every |= usable[at - 1]
            yield None
        for letter in set(word):
            needed = word.count(letter)
            if needed > 1 and needed > bin(every & self._holding[letter]).count("1"):
                usable[:] = [0] * len(word)
            yield None

    def _around(self, tiles: int) -> int:
        sides = tiles << 1 | tiles >> 1
        rows = sides | tiles
        return sides | rows << (self.size + 1) | rows >> (self.size + 1)
