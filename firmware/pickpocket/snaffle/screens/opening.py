"""Opening Snaffle: its settings, its house words and any game that was left."""

from pickpocket.lexicon.reader import OFFENSIVE
from pickpocket.snaffle.rules import RULE_NAMES, HouseRules
from pickpocket.snaffle.saving import checksum
from pickpocket.system.storage import Settings

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable

    from pickpocket.snaffle.saving import SavedGame
    from pickpocket.snaffle.screens.lobby import Lobby
    from pickpocket.system.storage import Storage

_PART = 200
_SHAPES = {
    "pick": (str, str, str, str), "shortest": range(3, 5), "limit": range(3601),
    "auto": range(3601),
}  # fmt: skip


def _in_parts(file: "Iterable[bytes]") -> "list[str]":
    """Of whole lines, since a string for each would take many times the room."""
    parts: list[bytes] = []
    for line in file:
        if parts and len(parts[-1]) < _PART:
            parts[-1] += line
        else:
            parts.append(line)
    return [parts.pop(0).decode() for _ in range(len(parts))]


def saved_record(storage: "Storage", saved: "SavedGame") -> "list[str]":
    """The whole of it in parts, or none."""
    parts: list[str] = storage.load_with(saved.name, _in_parts) or []
    latest = parts and storage.load(saved.latest, (int, str))
    if latest and latest[0] == checksum(parts):
        parts.append(latest[1])
    return parts


def open_lobby(lobby: "Lobby") -> None:
    app = lobby.app
    words = lobby.house_words = app.storage.load(lobby.words_name, [str]) or []
    if app.settings["family"]:
        lobby.house_words = [word for word in words if not lobby.lexicon.lookup(word) & OFFENSIVE]
        if lobby.house_words != words:
            lobby.save_words()
    defaults = {name: getattr(HouseRules, name) for name in RULE_NAMES}
    defaults.update(short=False, pick=app.keys.pick)
    lobby.settings = Settings(app.storage, "snaffle-settings", defaults, _SHAPES)
    parts = saved_record(app.storage, lobby.saved)
    if parts:  # replayed afterwards: nested, the two would fill the stack
        app.screens.soon(lobby.resume, parts, "")
    else:
        lobby.set_up([])
