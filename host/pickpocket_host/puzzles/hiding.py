"""Hide words in a lattice, and keep unwanted ones out of it.

Each word is laid on as few empty tiles as it can be. While some find no room, a few others are
lifted and laid again after one of them, and the change is kept unless it makes matters worse.
"""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import reduce
from operator import or_
from random import Random

from pickpocket_host.puzzles.tracing import Board, Path, Unwanted, each

_STEPS = 400  # in search of one path
_PATHS_TRIED = 6  # for one word, while each spells something unwanted
_REDRAWS = 300
_LIFTED = 2
_LENIENCE = 2  # a change may cost up to so many tiles, to get out of a dead end


class Layout:
    """Words on a board that is empty at first."""

    def __init__(self, size: int, unwanted: Unwanted, random: Random) -> None:
        self.board = Board(size)
        self.paths: dict[str, Path] = {}
        self.most: list[str] = []  # the most words that have lain on it at once
        self.work = 0  # attempts to lay a word
        self._unwanted, self._random = unwanted, random

    def hide(self, words: Sequence[str], effort: int, busy: Callable[[int], None]) -> bool:
        """Lay them all, unless that takes more than `effort` attempts. `busy` hears how many."""
        random = self._random
        longest_first = sorted(words, key=lambda word: -len(word) - 3 * random.random())
        waiting = [word for word in longest_first if not self.lay(word)]
        while waiting and self.work < effort:
            busy(self.work)
            before, cost = dict(self.paths), self._cost(waiting)
            first, *others = random.sample(waiting, len(waiting))
            lifted = [self._lift() for _ in range(min(_LIFTED, len(before)))]
            others += [word for word in (first, *lifted) if not self.lay(word)]
            if self._cost(others) <= cost + _LENIENCE * random.random():
                waiting = others
            else:
                self._go_back(before)
        return not waiting

    def _cost(self, waiting: list[str]) -> float:
        """The tiles that are taken, and about as many as the waiting words will need."""
        return len(self.board.letters) + 0.7 * sum(map(len, waiting))

    def _go_back(self, paths: dict[str, Path]) -> None:
        self.board.clear(self._used())
        self.paths = paths
        for word, path in paths.items():
            self._put(word, path)

    def _put(self, word: str, path: Path) -> None:
        for tile, letter in zip(path, word, strict=True):
            if tile & self.board.empty:
                self.board.put(tile, letter)

    def lay(self, word: str) -> bool:
        self.work += 1
        board = self.board
        barred: Counter[str] = Counter()  # by letter, the tiles on which it did harm
        for _ in range(_PATHS_TRIED):
            if not (path := self._cheapest(word, barred)):
                break
            new = sum(path) & board.empty
            self._put(word, path)
            self.paths[word] = path
            if not (new and (harm := self._harm(new))):
                self.most = max(self.most, list(self.paths), key=len)
                return True
            culprit = self._random.choice(list(each(harm & new)))
            barred[board.letters[culprit]] |= culprit
            board.clear(new)
            del self.paths[word]
        return False

    def fill(self, frequencies: Mapping[str, int]) -> bool:
        """Draw letters for the empty tiles, and again for spare ones that do harm."""
        board, random = self.board, self._random
        letters, weights = list(frequencies), list(frequencies.values())
        spare = ~self._used()
        for _ in range(_REDRAWS):
            for tile in each(board.empty):
                board.put(tile, random.choices(letters, weights)[0])
            if not (harm := self._harm(-1)):
                return True
            if not harm & spare:
                break
            board.clear(random.choice(list(each(harm & spare))))
        return False

    def _used(self) -> int:
        return reduce(or_, map(sum, self.paths.values()), 0)

    def _lift(self) -> str:
        word = self._random.choice(list(self.paths))
        self.board.clear(sum(self.paths.pop(word)) & ~self._used())
        return word

    def _harm(self, among: int) -> int:
        """The tiles of an unwanted word that touches `among`, unless it is part of a hidden one."""
        for path in self._unwanted.on(self.board):
            if sum(path) & among and not any(_runs_along(path, p) for p in self.paths.values()):
                return sum(path)
        return 0

    def _cheapest(self, word: str, barred: Mapping[str, int]) -> Path | None:
        board = self.board
        held = [board.holding[letter] for letter in word]
        free = [board.empty & ~barred[letter] for letter in word]
        # onward[n][at]: the tiles that can be word[at], if the word may take n empty tiles from
        # there on. A path may cross itself here, so the search must still look.
        onward: list[list[int]] = []
        steps = _STEPS

        def paths(path: Path, reach: int, allowed: int) -> Iterator[Path]:
            nonlocal steps
            if len(path) == len(word):
                yield path
                return
            choices = list(each(onward[allowed][len(path)] & reach & ~sum(path)))
            self._random.shuffle(choices)
            for tile in choices:
                if (steps := steps - 1) < 0:
                    return
                left = allowed - bool(tile & board.empty)
                yield from paths((*path, tile), board.around(tile), left)

        reach_with_fewer = [0] * len(word)
        for allowed in range(min(len(word), board.empty.bit_count()) + 1):
            row, reach = [0] * len(word), -1
            for at in reversed(range(len(word))):
                row[at] = held[at] & reach | free[at] & reach_with_fewer[at]
                reach_with_fewer[at], reach = reach, board.around(row[at])
            onward.append(row)
            steps = _STEPS
            if path := next(paths((), -1, allowed), None):
                return path
        return None


def _runs_along(part: Path, whole: Path) -> bool:
    runs = (whole[at : at + len(part)] for at in range(len(whole)))
    return part[0] in whole and any(run in (part, part[::-1]) for run in runs)
