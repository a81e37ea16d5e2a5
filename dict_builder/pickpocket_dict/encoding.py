"""Lay an automaton out as bytes.

The body is written back to front, targets before the arcs that lead to them, and an address counts
from its end. So every address is known when it is needed, and one pass is exact.
"""

from array import array
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from pickpocket.errors import PickpocketError
from pickpocket_dict import codebook
from pickpocket_dict.automaton import LABEL, LETTER, TARGET, Automaton
from pickpocket_dict.codebook import (
    ABSOLUTE,
    BASE,
    KIND,
    NODE,
    POPULAR,
    RELATIVE,
    TABLE_SIZE,
    WIDTH,
    Code,
    Demand,
)

PASSES = 3
_NEXT_TABLE = 7  # a head is next table << 7 | mark << 5 | letter
_MAX_ARCS = 25_000_000  # at five bytes each, eight overflow tables can still reach them all
_NEAR_END = 1 << 16  # the addresses that fit a code's base, or the table of popular nodes
P = dict(groups=3, over=2, pop=2048, hot=4, hotarcs=30000, popmin=4, order=1, node=8)


@dataclass(frozen=True)
class Encoded:
    heads: list[int]
    bases: list[int]
    popular: list[int]
    body: bytes


def _order(automaton: Automaton, parents: Counter[int]) -> "array[int]":
    """The nodes from the body's end to its start.

    Much-shared nodes come first, where addresses are short and a few cached pages hold them all.
    The rest lie depth first, so that a search reads a subtree from neighbouring pages.
    """
    order = array("i")
    placed = bytearray(automaton.root + 1)
    placed[0] = True
    arcs_placed = 0
    weights = array("i", [0])
    for node in range(1, automaton.root + 1):
        weights.append(
            sum(
                1 + weights[arc >> TARGET] // parents[arc >> TARGET]
                for arc in automaton.arcs_of(node)
            )
        )

    def place(node: int) -> None:
        nonlocal arcs_placed
        placed[node] = True
        targets = [arc >> TARGET for arc in automaton.arcs_of(node)]
        if P["order"] == 1:
            targets.sort(key=lambda target: -weights[target])
        elif P["order"] == 2:
            targets[:-1] = sorted(targets[:-1], key=lambda target: -weights[target])
        elif P["order"] > 2:
            targets.sort(key=lambda target: -(weights[target] // P["order"]))
        for target in targets:
            if not placed[target]:
                place(target)
        order.append(node)
        arcs_placed += len(targets)

    shared = sorted((-count, node) for node, count in parents.items() if count >= P["hot"])
    for _, node in shared:
        if arcs_placed < P["hotarcs"] and not placed[node]:
            place(node)
    place(automaton.root)
    return order


class _Encoder:
    def __init__(self, automaton: Automaton) -> None:
        self.automaton = automaton
        self.parents = Counter(arc >> TARGET for arc in automaton.arcs)
        self.order = _order(automaton, self.parents)
        self.addresses = array("i", [0]) * (automaton.root + 1)
        large = len(automaton.arcs) > 10_000
        self.table_after = self._group_letters(P["groups"] if large else 1)
        self.tables = max(self.table_after) + 1
        self.windows = (5 * len(automaton.arcs) >> 24) + 1
        self.overflows = self.windows + (P["over"] - 1 if large else 0)
        self.popular: list[int] = []
        self.popular_at: dict[int, tuple[int, int]] = {}  # target << 5 | letter: way, operand
        self._choose_popular()

    def _group_letters(self, groups: int) -> list[int]:
        """By letter, the table of the arc that follows: runs of letters that share the load."""
        arcs, starts = self.automaton.arcs, self.automaton.starts
        followed = Counter(arc & LETTER for arc in arcs)
        followed.subtract(arcs[end - 1] & LETTER for end in starts[2:])
        total, so_far, table_after = followed.total() + 1, 0, []
        for letter in range(27):
            table_after.append(1 + (so_far + followed[letter] // 2) * groups // total)
            so_far += followed[letter]
        return table_after

    def _choose_popular(self) -> None:
        """List each letter's commonest targets, which one operand byte can then pick from."""
        near_end, arcs = set(), 0
        for node in self.order:
            arcs += len(self.automaton.arcs_of(node))
            if arcs > P["hotarcs"]:
                break
            near_end.add(node)
        uses = Counter(
            arc >> TARGET << 5 | arc & LETTER
            for arc in self.automaton.arcs
            if arc >> TARGET in near_end
        )
        ranked = [pair for pair, count in uses.most_common(P["pop"]) if count >= P["popmin"]]
        for letter in range(1, 27):
            start = len(self.popular)
            for rank, pair in enumerate(pair for pair in ranked if pair & LETTER == letter):
                self.popular_at[pair] = (start + (rank & ~255)) << BASE | POPULAR | 1, rank & 255
                self.popular.append(pair >> 5)

    def _arcs(self, body: bytearray) -> Iterator[tuple[int, int, dict[int, int]]]:
        """Each arc's table, head, and operand by way, once `body` holds all that lies after it."""
        addresses, table_after, parents = self.addresses, self.table_after, self.parents
        arcs, starts = self.automaton.arcs, self.automaton.starts
        for node in self.order:
            first, next_table = starts[node], 0
            for index in range(starts[node + 1] - 1, first - 1, -1):
                arc = arcs[index]
                target = arc >> TARGET
                address = addresses[target]
                ways = {
                    address >> 24 << 8 + BASE | ABSOLUTE | 3: address & 0xFFFFFF,
                    address >> 16 << BASE | ABSOLUTE | 2: address & 0xFFFF,
                }
                if not target:
                    ways[ABSOLUTE] = 0
                elif address < _NEAR_END:
                    if parents[target] >= P["node"]:
                        ways[target << BASE | NODE] = 0
                    if popular := self.popular_at.get(target << 5 | arc & LETTER):
                        ways[popular[0]] = popular[1]
                if target and (distance := len(body) - address) < 1 << 16:
                    ways[RELATIVE | 2] = distance
                    if distance < 256:
                        ways[RELATIVE | 1] = distance
                    if distance < 8:
                        ways[distance << BASE | RELATIVE] = 0
                table = table_after[arcs[index - 1] & LETTER] if index > first else 0
                yield table, next_table << _NEXT_TABLE | arc & LABEL, ways
                next_table = table
            addresses[node] = len(body)

    def write(self, book: list[list[Code]], demands: Counter[Demand] | None) -> bytearray:
        """The body, last byte first. Without a book, only its sizes are a fair guess."""
        spellings: list[dict[int, dict[int, bytes]]] = [{} for _ in range(self.tables)]
        for table, by_head in enumerate(spellings if book else ()):
            for escape, codes in enumerate(book[self.tables :]):
                for byte, (head, way) in enumerate(codes):
                    by_head.setdefault(head, {})[way] = bytes([byte, escape])
            for byte, (head, way) in enumerate(book[table], self.overflows):
                by_head.setdefault(head, {})[way] = bytes([byte])
        body = bytearray()
        for table, head, ways in self._arcs(body):
            if demands is not None:
                demands[table, head, tuple(ways)] += 1
            if not book:
                body += bytes(1 + min(way & WIDTH for way in ways if way & KIND != NODE))
                continue
            known, size, best = spellings[table][head], 6, 0
            for way in ways:
                if way in known and len(known[way]) + (way & WIDTH) < size:
                    size, best = len(known[way]) + (way & WIDTH), way
            body += ways[best].to_bytes(best & WIDTH, "big") + known[best]
        return body

    def choose(self, demands: Counter[Demand]) -> list[list[Code]]:
        heads = sorted({head for _, head, _ in demands})
        ways = [window << 8 + BASE | ABSOLUTE | 3 for window in range(self.windows)]
        fallbacks = [(head, way) for head in heads for way in ways]
        return codebook.choose(demands, self.tables, self.overflows, fallbacks)

    def finish(self, book: list[list[Code]], body: bytearray) -> Encoded:
        def short_address(node: int) -> int:
            """No arc took a short way to a node that ended up out of its reach."""
            return self.addresses[node] if self.addresses[node] < _NEAR_END else 0

        heads: list[int] = []
        bases: list[int] = []
        for table, codes in enumerate(book):
            if table < self.tables:
                heads += [self.tables + escape << 12 for escape in range(self.overflows)]
                bases += [0] * self.overflows
            for head, way in codes:
                kind, base = way & KIND, way >> BASE
                if kind == NODE:
                    kind, base = ABSOLUTE, short_address(base)
                mark, next_table = head >> 5 & 3, head >> _NEXT_TABLE
                heads.append(
                    head & LETTER | (way & WIDTH) << 5 | mark << 7 | kind << 7 | next_table << 12
                )
                bases.append(base)
            unused = [0] * ((table + 1) * TABLE_SIZE - len(heads))
            heads += unused
            bases += unused
        return Encoded(heads, bases, list(map(short_address, self.popular)), bytes(body[::-1]))


def encode(automaton: Automaton, pass_done: Callable[[], None]) -> Encoded:
    """Each pass writes the body with the codes that would have suited the pass before."""
    if len(automaton.arcs) > _MAX_ARCS:
        raise PickpocketError("too many unrelated words: the dictionary would pass 100 MB")
    encoder = _Encoder(automaton)
    book: list[list[Code]] = []
    for _ in range(PASSES - 1):
        demands: Counter[Demand] = Counter()
        encoder.write(book, demands)
        book = encoder.choose(demands)
        pass_done()
    encoded = encoder.finish(book, encoder.write(book, None))
    pass_done()
    return encoded
