"""A lattice in the making, and the unwanted words that can be traced on it.

A set of tiles is an integer with a bit for each tile, and a spare bit after each row.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import Any

Path = tuple[int, ...]  # of single tiles, each as a set
_END = ""


def each(tiles: int) -> Iterator[int]:
    while tiles:
        yield (tile := tiles & -tiles)
        tiles ^= tile


class Board:
    def __init__(self, size: int) -> None:
        self.size = size
        self.tiles = [1 << (n + n // size) for n in range(size * size)]
        self.empty = sum(self.tiles)
        self.holding: defaultdict[str, int] = defaultdict(int)  # by letter
        self.letters: dict[int, str] = {}  # by tile

    def around(self, tiles: int) -> int:
        """The tiles that touch any of these, and some bits that are no tile."""
        sides = tiles << 1 | tiles >> 1
        rows = sides | tiles
        return sides | rows << (self.size + 1) | rows >> (self.size + 1)

    def put(self, tile: int, letter: str) -> None:
        self.letters[tile] = letter
        self.holding[letter] |= tile
        self.empty ^= tile

    def clear(self, tiles: int) -> None:
        for tile in each(tiles):
            self.holding[self.letters.pop(tile)] ^= tile
        self.empty |= tiles

    def spelled(self) -> str:
        return "".join(self.letters[tile] for tile in self.tiles)

    def numbers(self, path: Path) -> list[int]:
        return [self.tiles.index(tile) for tile in path]

    def paths(self, word: str, tiles: int = -1, path: Path = ()) -> Iterator[Path]:
        if not word:
            yield path
            return
        for tile in each(tiles & self.holding[word[0]] & ~sum(path)):
            yield from self.paths(word[1:], self.around(tile), (*path, tile))


class Unwanted:
    """Words that no sheet may hold."""

    def __init__(self, words: Iterable[str]) -> None:
        self.words = set(words)
        self._trie: dict[str, Any] = {}
        for word in sorted(self.words):
            node = self._trie
            for letter in word:
                node = node.setdefault(letter, {})
            node[_END] = word

    def on(self, board: Board) -> Iterator[Path]:
        """Every way to trace one of them."""
        # All of a prefix's paths are followed at once, as if a tile could be used twice. Few words
        # get through that, and only those are traced.
        holding, around = board.holding, board.around
        stack = [(self._trie, -1)]
        while stack:
            node, reach = stack.pop()
            for letter, rest in node.items():
                if letter == _END:
                    yield from board.paths(rest)
                elif tiles := reach & holding[letter]:
                    stack.append((rest, around(tiles)))

    def within(self, word: str) -> bool:
        """Whether `word` itself spells one, forwards or backwards, as CLASS does."""
        return any(each in word or each in word[::-1] for each in self.words)
