"""The main menu."""

from pickpocket.games import GAMES
from pickpocket.home.dictionaries import dictionary_name
from pickpocket.home.waiting import WaitingGames, open_game, waiting_games
from pickpocket.ui.canvas import LEFT
from pickpocket.ui.colours import NIGHT, WHITE, YELLOW
from pickpocket.ui.menu import Menu

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pickpocket.app import App
    from pickpocket.system.keys import Key
    from pickpocket.ui.canvas import Canvas

_OFFER_HEIGHTS = (26, 16)  # by layout


class MainMenu(Menu):
    """Games that wait are offered under the rows, which stay as they are."""

    names: "tuple[str, ...]" = GAMES + ("settings", "about")
    explained = True

    def __init__(self, app: "App", row: str = GAMES[0]) -> None:
        super().__init__(app, "Pickpocket")
        if app.network:
            self.names = GAMES + ("party",) + self.names[-2:]
        self.index = self.names.index(row)
        self.uncovered()

    def uncovered(self) -> None:
        self._games = waiting_games(self.app)
        self.hints = tuple(Menu.hints) + (("G go_on",) if self._games else ())

    def row(self, index: int) -> "tuple[str, str]":
        name = self.names[index]
        waits = (name, self.app.settings["words"]) in self._games
        return self.say(name), self.say("waiting") if waits else ""

    def key(self, key: "Key") -> None:
        if key.code == "HELP":
            self.on_about()
        elif key.code == "G" and self._games[1:]:
            self.screens.push(WaitingGames(self.app, self._games))
        elif key.code == "G" and self._games:
            open_game(self.app, *self._games[0])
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
        if index < len(self.names) - 2:
            open_game(self.app, self.names[index], self.app.settings["words"])
        else:
            super().choose(index)

    def offer(self) -> str:
        """What it says of the games that wait, if any do."""
        if len(self._games) == 1:
            game, words = self._games[0]
            return self.say("waiting_game", self.say(game), dictionary_name(words))
        return self.say("waiting_games", len(self._games)) if self._games else ""

    def draw(self, c: "Canvas") -> None:
        height = _OFFER_HEIGHTS[c.layout] if self._games else 0
        c.height -= height
        super().draw(c)
        top, width = c.height, c.width - 12
        c.height += height
        if height and c.area((4, top, width, height), tuple(self._games)):
            c.box(4, top, width, height - 2, YELLOW)
            x = c.keycap("G", 8, top + (height - 14) // 2, "plain8", WHITE) + 5
            c.write(self.offer(), (x, top, width - x, height - 2), NIGHT, c.body, LEFT)
            c.button((4, top, width, height), "G")

    def on_settings(self) -> None:
        from pickpocket.home.settings import DeviceSettings

        self.screens.push(DeviceSettings(self.app))

    def on_about(self) -> None:
        self.app.show_help()
