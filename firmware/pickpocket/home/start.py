"""The bottom of the stack of screens. It loads either the menus or one game, never both."""

import sys

from pickpocket.lexicon.reader import ImageError, Lexicon
from pickpocket.ui.screen import Screen

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pickpocket.app import App


class Home(Screen):
    def __init__(self, app: "App") -> None:
        super().__init__(app)
        self._lexicon: Lexicon | None = None
        self.game = ""  # the last one played

    def uncovered(self) -> None:
        if self._lexicon:
            self._lexicon.close()
            self._lexicon = None
        self.app.listener = None
        self.app.set_language()
        from pickpocket.home.menu import MainMenu
        from pickpocket.home.welcome import Welcome

        self.app.push(Welcome(self))
        if self.game:
            self.app.push(MainMenu(self))

    def play(self, game: str) -> None:
        """`game` is a package whose `start.open_game(app, lexicon)` pushes a screen."""
        app = self.app
        try:
            self._lexicon = Lexicon(app.dictionaries[app.settings["words"]], app.cache, app.tables)
        except ImageError as error:
            app.notify(self.say("image_" + error.reason))
        except (KeyError, OSError):
            app.notify(self.say("image_missing"))
        else:
            self.game = game
            app.switch(self, self._open_game)

    def _open_game(self) -> None:
        self.app.set_language(self.game)
        module = "pickpocket." + self.game + ".start"
        __import__(module)
        sys.modules[module].open_game(self.app, self._lexicon)
