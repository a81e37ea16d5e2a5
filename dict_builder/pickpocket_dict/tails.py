"""Store once the last arcs that several nodes have in common, as a node that they jump to."""

from array import array
from collections import Counter

from pickpocket_dict.automaton import JUMP, LABEL, TARGET, Automaton

_JUMP_BYTES = 2.4  # on average

_Tail = tuple[int, ...]


def _worth_sharing(automaton: Automaton) -> set[_Tail]:
    parents = automaton.parents()
    nodes = {tuple(arcs) for arcs in map(automaton.arcs_of, automaton.nodes) if len(arcs) > 1}
    owners = Counter(
        node[start:]
        for node in nodes
        for start in range(len(node) - 1)
        if parents[node[start] >> TARGET] > 1
    )

    def size(tail: _Tail) -> float:
        """A guess at its bytes: the more parents a target has, the shorter the way to it."""
        count = parents[tail[0] >> TARGET]
        first = 1 if count >= 100 else 2 if count >= 8 else 3
        if len(tail) == 1:
            return first
        rest = size(tail[1:])
        return first + (min(rest, _JUMP_BYTES) if owners[tail[1:]] > owners[tail] else rest)

    # Longest first: the nodes that jump to one tail no longer spell out the shorter ones in it.
    shared = set()
    spelled_out = Counter(owners)
    for tail in sorted((tail for tail in owners if owners[tail] > 1), key=len, reverse=True):
        copies = spelled_out[tail] - 1
        if copies * (size(tail) - _JUMP_BYTES) > (0 if tail in nodes else _JUMP_BYTES):
            shared.add(tail)
            for start in range(1, len(tail) - 1):
                spelled_out[tail[start:]] -= copies
    return shared


def share(automaton: Automaton) -> Automaton:
    """The same words in fewer arcs."""
    shared = _worth_sharing(automaton)
    arcs, starts = array("q"), array("i", [0, 0])
    renumbered = array("i", [0])
    tails: dict[_Tail, int] = {}

    def add(node: _Tail) -> int:
        if node in tails:
            return tails[node]
        own = []
        for index, arc in enumerate(node):
            if index and node[index:] in shared:
                own.append(add(node[index:]) << TARGET | JUMP)
                break
            own.append(renumbered[arc >> TARGET] << TARGET | arc & LABEL)
        arcs.extend(own)
        starts.append(len(arcs))
        if node in shared:
            tails[node] = len(starts) - 2
        return len(starts) - 2

    for node in automaton.nodes:
        renumbered.append(add(tuple(automaton.arcs_of(node))))
    return Automaton(arcs, starts)
