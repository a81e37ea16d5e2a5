"""The main menu, and the names of the dictionaries."""

from pickpocket.ui import texts
from pickpocket.ui.menu import Menu

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pickpocket.app import App
    from pickpocket.home.start import Home
    from pickpocket.system.keys import Key

GAMES = ("snaffle", "lattice")


def dictionary_order(app: "App") -> "list[str]":
    """The languages that have texts come first, and users' own dictionaries after them."""
    first = [code for code in texts.languages() if code in app.dictionaries]
    return first + sorted(name for name in app.dictionaries if name not in first)


def dictionary_name(code: str) -> str:
    if code in texts.languages():
        return texts.find(code, "home", "\nlanguage_name = ")
    return code[:16]


class MainMenu(Menu):
    names = GAMES + ("settings", "about")
    explained = True

    def __init__(self, home: "Home") -> None:
        super().__init__(home.app, "Pickpocket")
        self._home = home
        self.index = GAMES.index(home.game) if home.game else 0

    def key(self, key: "Key") -> None:
        if key.code == "HELP":
            self.on_about()
        else:
            super().key(key)

    def tick(self, now: int) -> bool:
        charge = self.app.battery()
        note, self.note = self.note, "" if charge is None else self.say("battery", charge)
        return note != self.note

    def choose(self, index: int) -> None:
        if index < len(GAMES):
            self._home.play(GAMES[index])
        else:
            super().choose(index)

    def on_settings(self) -> None:
        from pickpocket.home.settings import DeviceSettings

        self.app.push(DeviceSettings(self.app))

    def on_about(self) -> None:
        self.app.show_help("common")
