"""Reading a game in progress, or a report."""

import json

from pickpocket.lattice.rules import MODES, Round
from pickpocket.lattice.saving import REPORT
from pickpocket.lexicon.library import EDITION
from pickpocket.system.storage import checked

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import IO

    from pickpocket.lattice.screens.lobby import Lobby
    from pickpocket.lexicon.reader import Lexicon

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


def load_game(lobby: "Lobby", name: str) -> "Round | None":
    lexicon, scored = lobby.lexicon, name.startswith(REPORT)
    game: Round | None = lobby.app.storage.load_with(
        name, lambda file: read_game(file, lexicon, scored)
    )
    if not game or (game.dictionary == lobby.words and not lexicon.spells(game.grid.letters)):
        return None  # the dictionary of that name may have other letters now
    if game.edition != EDITION and game.hidden is None:
        game.mark_again()
        game.edition = EDITION
    game.family = lobby.app.settings["family"]
    return game
