"""Choose the code tables that make one dictionary's arcs shortest.

A code stands for a *head* (letter, mark, and the table of the arc after it) and a *way* to reach
the target. Each table has room for 256 codes. Those that do not earn a place in the table where
an arc starts go in overflow tables, which cost an escape byte to reach.
"""

import heapq
from collections import defaultdict
from collections.abc import Iterable, Mapping

from pickpocket.lexicon import ppd

# A way is one integer: base << 4 | kind << 2 | the operand's width in bytes.
WIDTH = 3
KIND = 12
ABSOLUTE, RELATIVE, POPULAR = 0, 4, 8
NODE = 12  # absolute with no operand; the base names a node, whose address is not yet known
BASE = 4

TABLE_SIZE = 1 << ppd.TABLE_SHIFT
OVERFLOW = -1

Code = tuple[int, int]  # head, way
Demand = tuple[int, int, tuple[int, ...]]  # an arc's table, its head, and the ways open to it


def choose(
    demands: Mapping[Demand, int], tables: int, overflows: int, fallbacks: Iterable[Code]
) -> list[list[Code]]:
    """The codes of each table, then of each overflow table.

    `demands` counts arcs. `fallbacks` are three-byte ways that between them can encode any arc.
    """
    counts = list(demands.values())
    users: dict[tuple[int, int, int], list[int]] = defaultdict(list)
    for index, (table, head, ways) in enumerate(demands):
        for way in ways:
            users[table, head, way].append(index)
            users[OVERFLOW, head, way].append(index)

    def fill(room: dict[int, int], costs: list[int]) -> dict[int, list[Code]]:
        """Take the code that saves most, again and again. A code's saving can only fall."""

        def size(key: tuple[int, int, int]) -> int:
            return (key[2] & WIDTH) + (2 if key[0] == OVERFLOW else 1)

        def saving(key: tuple[int, int, int]) -> int:
            new = size(key)
            return sum(
                counts[user] * (costs[user] - new) for user in users[key] if costs[user] > new
            )

        chosen: dict[int, list[Code]] = {table: [] for table in room}
        queue = [(-saving(key), key) for key in users if key[0] in room]
        heapq.heapify(queue)
        while queue and queue[0][0]:
            promised, key = heapq.heappop(queue)
            if len(chosen[key[0]]) == room[key[0]]:
                continue
            if (saved := saving(key)) < -promised:
                heapq.heappush(queue, (-saved, key))
                continue
            chosen[key[0]].append(key[1:])
            for user in users[key]:
                costs[user] = min(costs[user], size(key))
        return chosen

    def costs_with(chosen: dict[int, list[Code]]) -> list[int]:
        costs = [5] * len(counts)
        for table, codes in chosen.items():
            for head, way in codes:
                size = (way & WIDTH) + (2 if table == OVERFLOW else 1)
                for user in users[table, head, way]:
                    costs[user] = min(costs[user], size)
        return costs

    # Each kind of table is best chosen knowing the other, so take turns. To begin with, suppose
    # that the overflow tables hold every way that is not tied to one target.
    spare = list(fallbacks)
    costs = [
        2 + min(way & WIDTH for way in ways if way & WIDTH or way >> BASE == 0)
        for _, _, ways in demands
    ]
    for _ in range(2):
        direct = fill(dict.fromkeys(range(tables), TABLE_SIZE - overflows), costs)
        overflow = fill({OVERFLOW: overflows * TABLE_SIZE - len(spare)}, costs_with(direct))
        costs = costs_with(overflow)
    spare += overflow[OVERFLOW]
    return [*direct.values(), *(spare[start::overflows] for start in range(overflows))]
