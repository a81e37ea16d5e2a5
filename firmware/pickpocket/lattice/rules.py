"""The rules of one game of Lattice, alone or as a party."""

import gc
import sys

from pickpocket.lattice.grid import Grid, points
from pickpocket.lexicon.reader import EVERYDAY, OFFENSIVE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

    from pickpocket.lexicon.reader import Lexicon

MOST_LETTERS = 12000  # in all of a game's words together: about 1,600 words
_SPARE_HEAP = 9000  # what saving and the report still need
_CHUNK = 240


class Words:
    """Words with their marks, in the order found. They are kept in runs such as " 3CAT 1TAC ",
    since a thousand separate strings would not fit into a Pico.
    """

    def __init__(self, chunks: "list[str]") -> None:
        self.chunks = chunks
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

    def items(self) -> "Iterator[tuple[str, int]]":
        for chunk in self.chunks:
            for entry in chunk.split():
                yield entry[1:], int(entry[0])

    def __contains__(self, word: str) -> bool:
        word += " "
        return any(m + word in chunk for chunk in self.chunks if word in chunk for m in "135")


def category(size: int, seconds: int, shortest: int, built: bool = False, qu: bool = False) -> str:
    """5x300, with D in front if the lattice was built, and any variant behind: D4x0-3-QU."""
    name = "%s%dx%d" % ("D" * built, size, seconds)
    return name + ("-%d" % shortest) * (shortest != 4) + "-QU" * qu


class Round:
    """`state` is what is saved, as docs/storage.md lists it, and is kept up to date in place."""

    def __init__(self, state: "dict[str, Any]", lexicon: "Lexicon") -> None:
        self.state = state
        self._lexicon = lexicon
        self.grid = Grid(state["letters"], state["size"], state["qu"])
        self.lists = [Words(chunks) for chunks in state["lists"]]
        self.party = len(self.lists) > 1

    def category(self) -> str:
        state = self.state
        return category(*(state[name] for name in ("size", "seconds", "shortest", "built", "qu")))

    def ms_left(self) -> "int | None":
        """None in an untimed game."""
        seconds: int = self.state["seconds"]
        return max(0, seconds * 1000 - self.state["ms"]) if seconds else None

    def submit(self, word: str, player: int = 0) -> str:
        """Take a word; or name the text that says why not."""
        lexicon = self._lexicon
        if len(word) < self.state["shortest"]:
            return "too_short"
        if not self.grid.find_path(word) or (self.grid.qu and word[-1] == "Q"):
            return "off_board"
        marks = lexicon.lookup(word)
        if not marks:
            return "too_long" if 0 < lexicon.complete_to < len(word) else "unlisted"
        if word in self.lists[player]:
            return "found_before"
        if not self._has_room():
            return "no_room"
        self.lists[player].add(word, marks)
        return ""

    def _has_room(self) -> bool:
        letters = sum(len(chunk) for words in self.lists for chunk in words.chunks)
        if letters > 2000 and sys.implementation.name == "micropython":
            gc.collect()
            if gc.mem_free() < _SPARE_HEAP + letters * self.party:  # type: ignore[attr-defined]
                return False
        return letters < MOST_LETTERS

    def finders(self, word: str) -> int:
        return sum(word in words for words in self.lists)

    def found(self) -> Words:
        """Everyone's words, each once."""
        if not self.party:
            return self.lists[0]
        union = Words([])
        for words in self.lists:
            for word, marks in words.items():
                if word not in union:
                    union.add(word, marks)
        return union


def percent(found: int, total: int) -> str:
    """To a tenth, rounded down, so that only every word gives 100%."""
    tenths = 1000 * found // total if total else 0
    return "%d%%" % (tenths // 10) if tenths % 10 == 0 else "%d.%d%%" % divmod(tenths, 10)
