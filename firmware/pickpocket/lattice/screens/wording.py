"""Texts that several of Lattice's screens put together."""

from pickpocket.lattice.rules import CLASSIC

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from pickpocket.ui.texts import Texts


def counted(say: "Texts", number: int, one: str, several: str) -> str:
    """With the text for one or for several. French takes the first for none too."""
    return say(one if number < 2 and str(number) in say("singular") else several, number)


def way_of(say: "Texts", mode: str, seconds: int) -> str:
    if mode != CLASSIC:
        return say("is_" + mode)
    return "%d:%02d" % divmod(seconds, 60) if seconds else say("untimed")


def daily_line(say: "Texts", language: str, last: "dict[str, Any]", days: int) -> str:
    """To tell others, who have played the same lattice. `last` is a streak's."""
    rank = say("rank_%d" % last["rank"])
    line = say("daily_line", last["date"], language.upper(), rank, last["words"], days)
    return ", ".join([line] + [say("was_" + name) for name in ("helped", "built") if last[name]])
