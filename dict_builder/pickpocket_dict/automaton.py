"""Sorted words in, their minimal acyclic automaton out: a trie with equal subtrees merged."""

from array import array
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

# An arc is one integer: target << 7 | mark << 5 | letter. A is 1; mark 0 ends no word.
LETTER = 31
LABEL = 127
TARGET = 7
JUMP = 0  # in place of a letter: the node's remaining arcs are those of the target


@dataclass(frozen=True)
class Automaton:
    """Node 0 has no arcs, a node's targets have lower numbers than it, and the root is last."""

    arcs: Sequence[int]
    starts: Sequence[int]

    @property
    def root(self) -> int:
        return len(self.starts) - 2

    @property
    def nodes(self) -> range:
        """All but node 0."""
        return range(1, self.root + 1)

    def parents(self) -> Sequence[int]:
        """By node, how many arcs lead to it."""
        counts = array("i", [0]) * (self.root + 1)
        for arc in self.arcs:
            counts[arc >> TARGET] += 1
        return counts

    def arcs_of(self, node: int) -> Sequence[int]:
        return self.arcs[self.starts[node] : self.starts[node + 1]]


def build(entries: Iterable[tuple[bytes, int]]) -> Automaton:
    """`entries` are distinct words in order, A as 65, each with a mark from 1 to 3."""
    arcs, starts = array("q"), array("i", [0, 0])
    known: dict[int | tuple[int, ...], int] = {(): 0}
    path: list[list[int]] = [[]]  # the arcs so far of each node along the previous word

    def close_below(depth: int) -> None:
        while len(path) > depth + 1:
            node = path.pop()
            fresh = len(known)
            number = known.setdefault(node[0] if len(node) == 1 else tuple(node), fresh)
            if number == fresh:
                arcs.extend(node)
                starts.append(len(arcs))
            path[-1][-1] |= number << TARGET

    previous = b""
    for word, mark in entries:
        shared = 0
        for ours, theirs in zip(word, previous, strict=False):
            if ours != theirs:
                break
            shared += 1
        close_below(shared)
        for letter in word[shared:]:
            path[-1].append(letter & LETTER)
            path.append([])
        path[-2][-1] |= mark << 5
        previous = word
    close_below(0)
    arcs.extend(path[0])
    starts.append(len(arcs))
    return Automaton(arcs, starts)
