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
            self._lexicon = Lexicon(app.dictionaries[app.settings["words"]], app.cache)
        except ImageError as error:
            app.notify(self.say("image_" + error.reason))
        except (KeyError, OSError):
            app.notify(self.say("image_missing"))
        else:
            self.game = game
            app.pop_to(self)
            app.set_language(game)
            module = "pickpocket." + game + ".start"
            __import__(module)
            sys.modules[module].open_game(app, self._lexicon)
