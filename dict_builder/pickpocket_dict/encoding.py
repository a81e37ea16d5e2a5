"""Lay an automaton out as bytes.

The body is written back to front, targets before the arcs that lead to them, and an address counts
from its end. So every address is known when it is needed, and one pass is exact.
"""

from array import array
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from pickpocket.errors import PickpocketError
from pickpocket.lexicon import ppd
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

PASSES = 4
_MARK, _NEXT_TABLE = 5, 7  # until `finish`, a head is next table << 7 | mark << 5 | letter
_FLAGS = {ABSOLUTE: 0, RELATIVE: ppd.RELATIVE, POPULAR: ppd.POPULAR}
_MAX_ARCS = 25_000_000  # at five bytes each, eight overflow tables can still reach them all
_SHORT = 1 << 16  # addresses below this fit a code's base, or the table of popular nodes
_MAX_POPULAR = 2560  # with six tables, that makes 11 KB for a reader to hold

# These were found by trial on the four reference lists.
_MUCH_SHARED = 20  # parents
_MUCH_SHARED_ARCS = 30_000
_OWN_CODE = 8  # the parents that a node needs to be considered for a code of its own
_POPULAR_USES = 3


@dataclass(frozen=True)
class Encoded:
    heads: list[int]
    bases: list[int]
    popular: list[int]
    body: bytes


def _order(automaton: Automaton, parents: Sequence[int]) -> Sequence[int]:
    """The nodes from the body's end to its start.

    Much-shared nodes come first, where addresses are short and a few cached pages hold them all.
    The rest lie depth first, so that a search reads a subtree from neighbouring pages.
    """
    weights = array("i", [0])  # about how many arcs lie under each node, and under no other
    for node in automaton.nodes:
        targets = [arc >> TARGET for arc in automaton.arcs_of(node)]
        weights.append(sum(1 + weights[target] // parents[target] for target in targets))
    order = array("i")
    placed = bytearray([True]) + bytes(automaton.root)
    arcs_placed = 0

    def place(node: int) -> None:
        """Its last arc's target goes right behind it, then the others, the lightest nearest."""
        nonlocal arcs_placed
        placed[node] = True
        *others, last = (arc >> TARGET for arc in automaton.arcs_of(node))
        for target in (*sorted(others, key=weights.__getitem__, reverse=True), last):
            if not placed[target]:
                place(target)
        order.append(node)
        arcs_placed += len(others) + 1

    shared = (node for node in automaton.nodes if parents[node] >= _MUCH_SHARED)
    for node in sorted(shared, key=parents.__getitem__, reverse=True):
        if arcs_placed < _MUCH_SHARED_ARCS and not placed[node]:
            place(node)
    place(automaton.root)
    return order


class _Encoder:
    def __init__(self, automaton: Automaton) -> None:
        self.automaton = automaton
        self.parents = automaton.parents()
        self.order = _order(automaton, self.parents)
        self.addresses = array("i", [0]) * (automaton.root + 1)
        self.popular: list[int] = []
        self.popular_at: dict[int, tuple[int, int]] = {}  # by target << 5 | letter: way, operand

        # A table costs 1 KB, which only enough arcs can earn back. Marks call for more heads.
        arcs = len(automaton.arcs)
        self.letters = max(26, *{arc & LETTER for arc in automaton.arcs})
        marked = (
            len({arc & LABEL for arc in automaton.arcs}) > 3 * self.letters
        )  # both kinds of mark
        crowded = arcs > (40_000 if marked else 200_000)
        self.windows = (5 * arcs >> 24) + 1
        self.overflows = self.windows + crowded
        self.table_after = self._group_letters(min(1 + arcs // 20_000, 4 - crowded))
        self.tables = max(self.table_after) + 1

    def _group_letters(self, groups: int) -> list[int]:
        """By letter, the table of the arc that follows: runs of letters that share the load."""
        arcs, starts = self.automaton.arcs, self.automaton.starts
        followed = Counter(arc & LETTER for arc in arcs)
        followed.subtract(arcs[end - 1] & LETTER for end in starts[2:])
        total, so_far, table_after = followed.total() + 1, 0, []
        for letter in range(1 + self.letters):
            table_after.append(1 + (so_far + followed[letter] // 2) * groups // total)
            so_far += followed[letter]
        return table_after

    def _arcs(self, body: bytearray) -> Iterator[tuple[int, int, int, dict[int, int]]]:
        """Each arc's target, table, head and operand by way, as the caller adds it to `body`."""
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
                elif address < _SHORT:
                    if parents[target] >= _OWN_CODE:
                        ways[target << BASE | NODE] = 0
                    if popular := self.popular_at.get(target << 5 | arc & LETTER):
                        ways[popular[0]] = popular[1]
                if target and (distance := len(body) - address) < 1 << 16:
                    ways[RELATIVE | 2] = distance
                    if distance < 1024:
                        ways[(distance & ~255) << BASE | RELATIVE | 1] = distance & 255
                    if distance < 24:
                        ways[distance << BASE | RELATIVE] = 0
                table = table_after[arcs[index - 1] & LETTER] if index > first else 0
                yield target, table, next_table << _NEXT_TABLE | arc & LABEL, ways
                next_table = table
            addresses[node] = len(body)

    def _sketch(self) -> Iterator[tuple[int, int, int, dict[int, int], int]]:
        """The arcs and their operands' widths, if every way that serves many targets had a code."""
        body = bytearray()
        for target, table, head, ways in self._arcs(body):
            width = min(way & WIDTH for way in ways if way & KIND != NODE)
            body += bytes(1 + width)
            yield target, table, head, ways, width

    def choose_popular(self) -> None:
        """List each letter's commonest far targets, which one operand byte can then pick from."""
        uses = Counter(
            target << 5 | head & LETTER
            for target, _, head, _, width in self._sketch()
            if width > 1 and self.addresses[target] < _SHORT
        )
        ranked = [pair for pair, count in uses.most_common(_MAX_POPULAR) if count >= _POPULAR_USES]
        for letter in range(LETTER):
            start = len(self.popular)
            for rank, pair in enumerate(pair for pair in ranked if pair & LETTER == letter):
                self.popular_at[pair] = (start + (rank & ~255)) << BASE | POPULAR | 1, rank & 255
                self.popular.append(pair >> 5)

    def guess_demands(self) -> Counter[Demand]:
        return Counter((table, head, tuple(ways)) for _, table, head, ways, _ in self._sketch())

    def write(self, book: list[list[Code]], demands: Counter[Demand] | None) -> bytearray:
        """The body, last byte first. The arcs are also counted into `demands`."""
        spellings: list[dict[int, dict[int, bytes]]] = [{} for _ in range(self.tables)]
        for table, by_head in enumerate(spellings):
            for escape, codes in enumerate(book[self.tables :]):
                for byte, (head, way) in enumerate(codes):
                    by_head.setdefault(head, {})[way] = bytes([byte, escape])
            for byte, (head, way) in enumerate(book[table], self.overflows):
                by_head.setdefault(head, {})[way] = bytes([byte])
        body = bytearray()
        for _, table, head, ways in self._arcs(body):
            if demands is not None:
                demands[table, head, tuple(ways)] += 1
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
            return self.addresses[node] if self.addresses[node] < _SHORT else 0

        heads: list[int] = []
        bases: list[int] = []
        for table, codes in enumerate(book):
            if table < self.tables:
                heads += [escape << ppd.NEXT_SHIFT for escape in range(self.tables, len(book))]
                bases += [0] * self.overflows
            for head, way in codes:
                kind, base = way & KIND, way >> BASE
                if kind == NODE:
                    kind, base = ABSOLUTE, short_address(base)
                mark, next_table = head >> _MARK & ppd.MARK, head >> _NEXT_TABLE
                fields = mark << ppd.MARK_SHIFT | _FLAGS[kind] | next_table << ppd.NEXT_SHIFT
                heads.append(head & LETTER | (way & WIDTH) << ppd.WIDTH_SHIFT | fields)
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
    encoder.choose_popular()
    pass_done()
    book = encoder.choose(encoder.guess_demands())
    pass_done()
    demands: Counter[Demand] = Counter()
    encoder.write(book, demands)
    book = encoder.choose(demands)
    pass_done()
    encoded = encoder.finish(book, encoder.write(book, None))
    pass_done()
    return encoded
