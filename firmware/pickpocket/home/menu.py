"""The main menu, which loads one game at a time."""

import sys

from pickpocket.lexicon.reader import ImageError, Lexicon
from pickpocket.ui import texts
from pickpocket.ui.font import forget_fonts
from pickpocket.ui.menu import Menu

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pickpocket.app import App
    from pickpocket.keys import Key

# Each is a package whose `start.open_game(app, lexicon)` pushes a screen, and a topic of texts.
GAMES = ("snaffle",)


def dictionary_order(app: "App") -> "list[str]":
    """The languages that have texts come first, and users' own dictionaries after them."""
    first = [code for code in texts.languages() if code in app.dictionaries]
    return first + sorted(name for name in app.dictionaries if name not in first)


def dictionary_name(code: str) -> str:
    if code in texts.languages():
        return texts.find(texts.read(code, "common"), "language_name")
    return code[:16]


class MainMenu(Menu):
    names = GAMES + ("settings", "about")
    explained = True

    def __init__(self, app: "App") -> None:
        super().__init__(app, "Pickpocket")
        self._lexicon: Lexicon | None = None

    def key(self, key: "Key") -> None:
        if key.code == "HELP":
            self.on_about()
        else:
            super().key(key)

    def tick(self, now: int) -> bool:
        self._close_game()
        return False

    def _close_game(self) -> None:
        if self._lexicon:
            self._lexicon.close()
            self._lexicon = None
            forget_fonts()
            self.app.set_language()

    def choose(self, index: int) -> None:
        if index >= len(GAMES):
            super().choose(index)
            return
        app = self.app
        self._close_game()
        try:
            self._lexicon = Lexicon(app.dictionaries[app.settings["words"]], app.cache)
        except ImageError as error:
            app.notify(self.say("image_" + error.reason))
        except (KeyError, OSError):
            app.notify(self.say("image_missing"))
        else:
            app.set_language(GAMES[index])
            module = "pickpocket." + GAMES[index] + ".start"
            __import__(module)
            sys.modules[module].open_game(app, self._lexicon)

    def on_settings(self) -> None:
        from pickpocket.home.settings import DeviceSettings

        self.app.push(DeviceSettings(self.app))

    def on_about(self) -> None:
        self.app.show_help("common")
