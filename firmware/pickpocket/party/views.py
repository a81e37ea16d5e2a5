"""Views: what a phone is shown, in named parts, which the scripts in phone/ draw.

A text is its name, led by its game's if it is not in phone.txt, and then its values. Times are the
room's ticks. Nothing in a view may change once it has been made.
"""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any

    from pickpocket.party.guests import Guest

    View = dict[str, Any]
    Text = tuple[Any, ...]
    Rank = tuple[str, int, int, int | None]  # a name, its colour, its points, and any running total

_NAMES_IN_HALL = 12
_RANKS_IN_A_PART = 10


def add_parts(shown: "View", name: str, parts: "Sequence[object]") -> None:
    """As name0, name1 and so on, which can go in several messages."""
    for number, part in enumerate(parts):
        shown["%s%d" % (name, number)] = part


def of_hall(guests: "list[Guest]") -> "View":
    latest = [(each.name, each.colour, not each.here) for each in guests[-_NAMES_IN_HALL:]]
    return {"screen": "hall", "count": len(guests), "guests": latest}


def of_result(title: "Text", ranks: "list[Rank]") -> "View":
    shown: View = {"screen": "result", "title": title}
    starts = range(0, len(ranks), _RANKS_IN_A_PART)
    add_parts(shown, "ranks", [ranks[at : at + _RANKS_IN_A_PART] for at in starts])
    return shown
