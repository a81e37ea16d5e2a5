"""The main menu."""

from pickpocket.games import GAMES
from pickpocket.lexicon.reader import ImageError
from pickpocket.ui.menu import Menu

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pickpocket.app import App
    from pickpocket.system.keys import Key


class MainMenu(Menu):
    names = GAMES + ("settings", "about")
    explained = True

    def __init__(self, app: "App", row: str = GAMES[0]) -> None:
        super().__init__(app, "Pickpocket")
        self.index = self.names.index(row)

    def key(self, key: "Key") -> None:
        if key.code == "HELP":
            self.on_about()
        else:
            super().key(key)

    def tick(self, now: int) -> bool:
        charge = self.app.power.charge(now)
        note, self.note = self.note, "" if charge is None else self.say("battery", charge)
        return note != self.note

    def work(self) -> bool:
        """The dictionary is checked while the player chooses a game."""
        return self.app.library.prepare(self.app.settings["words"], self.app.slice_us)

    def choose(self, index: int) -> None:
        app = self.app
        if index >= len(GAMES):
            super().choose(index)
            return
        try:
            app.start_game(GAMES[index], app.library.open(app.settings["words"]))
        except ImageError as error:
            app.notify(self.say("image_" + error.reason))
        except (KeyError, OSError):
            app.notify(self.say("image_missing"))

    def on_settings(self) -> None:
        from pickpocket.home.settings import DeviceSettings

        self.screens.push(DeviceSettings(self.app))

    def on_about(self) -> None:
        self.app.show_help()
