"""Reading a game in progress, or a report."""

import io
import json

from pickpocket.lattice.rules import MODES, Round
from pickpocket.lattice.saving import REPORT
from pickpocket.lexicon.library import EDITION
from pickpocket.system.storage import checked

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import IO

    from pickpocket.lexicon.reader import Lexicon
    from pickpocket.system.storage import Settings, Storage

_GAME = {
    "letters": str, "size": int, "qu": bool, "code": str, "built": bool, "words": str, "name": str,
    "seconds": int, "shortest": range(3, 7), "ms": int, "helped": bool, "turn": int,
    "lists": [[str]],
}  # fmt: skip
_SCORED = {"hidden": int, "complete": bool, "cut": int, "date": str}
_OPTIONAL = {
    "mode": set(MODES), "misses": int, "daily": str, "names": [str], "colours": [range(6)],
    "totals": [int], "edition": int, "bonus": [range(4)], "practice": bool,
}  # fmt: skip


def read_game(file: "IO[bytes]", lexicon: "Lexicon", scored: bool = False) -> Round:
    """A game in progress or, if `scored`, a report."""
    fields = checked(json.load(file), _GAME)
    if scored or "hidden" in fields:
        checked(fields, _SCORED)
    players = checked(len(fields["lists"]), range(1, 5))
    checked(fields["turn"], range(players + 1))
    for name in _OPTIONAL:
        if name in fields:
            checked(fields[name], _OPTIONAL[name])
    game = Round(fields, lexicon)
    for seats in (game.colours, game.totals, game.bonus, game.names or game.lists):
        checked(len(seats), {players})
    return game


def pieces_of(file: "IO[bytes]") -> "Iterator[tuple[bytes, bytes]]":
    """A saved game's text: each run of words, behind what lies before it; and last, the rest.

    Only such a run is a string that starts and ends with a space.
    """
    text = b""
    while piece := file.read(64):
        text += piece
        while 0 <= (start := text.find(b'" ')) < (end := text.find(b' "', start + 1)):
            yield text[:start], text[start : end + 2]
            text = text[end + 2 :]
    yield text, b""


def _without_words(file: "IO[bytes]") -> "IO[bytes]":
    return io.BytesIO(b'""'.join([before for before, _ in pieces_of(file)]))


def load_game(
    storage: "Storage", settings: "Settings", lexicon: "Lexicon", name: str, whole: bool = True
) -> "Round | None":
    """Unless it is wanted `whole`, its lists are left empty. `settings` are the device's."""
    scored = name.startswith(REPORT)
    game: Round | None = storage.load_with(
        name, lambda file: read_game(file if whole else _without_words(file), lexicon, scored)
    )
    if not game or (game.dictionary == settings["words"] and not lexicon.spells(game.grid.letters)):
        return None  # the dictionary of that name may have other letters now
    if whole and game.edition != EDITION and game.hidden is None:
        game.mark_again()
        game.edition = EDITION
    game.family = settings["family"]
    return game
