"""Naming the players, and telling each their PICK key."""

from pickpocket.snaffle.rules import Game, Player
from pickpocket.snaffle.store import shuffled_store
from pickpocket.ticks import elapsed
from pickpocket.ui.colours import CREAM, NIGHT, SEATS, WHITE
from pickpocket.ui.dialogs import Prompt
from pickpocket.ui.screen import Screen, heading

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pickpocket.keys import Key
    from pickpocket.snaffle.start import Lobby
    from pickpocket.ui.canvas import Canvas

_SHUFFLE_MS = 1200


class Initials(Prompt):
    def __init__(self, lobby: "Lobby", count: int) -> None:
        super().__init__(lobby.app, lobby.say("snaffle"), "", 2, self._take)
        self._lobby = lobby
        self._count = count
        self._players: list[Player] = []
        self._ask()

    def _ask(self) -> None:
        self.question = self.say("initials", len(self._players) + 1)
        self.colour = SEATS[len(self._players)]
        self.typed = ""

    def _take(self, initials: str) -> str:
        if not initials:
            return self.say("no_initials")
        if any(player.initials == initials for player in self._players):
            self.typed = ""
            return self.say("same_initials", initials)
        self._players.append(Player(initials))
        if len(self._players) < self._count:
            self._ask()
        else:
            self._lobby.brief(self._players)
        return ""


class Briefing(Screen):
    hints = ("ENTER start", "HELP help", "BREAK back")

    def __init__(self, lobby: "Lobby", players: "list[Player]") -> None:
        super().__init__(lobby.app)
        self._lobby = lobby
        letters = shuffled_store(lobby.lexicon, self.app.random.below(1 << 30))
        self._game = Game([player.initials for player in players], letters)
        self._since = self.app.clock.now()
        self._frame = 0

    def key(self, key: "Key") -> None:
        if key.code == "ENTER":
            self._lobby.play(self._game)
        elif key.code == "HELP":
            self.app.show_help("snaffle")
        elif key.code == "BREAK":
            self.app.pop()

    def tick(self, now: int) -> bool:
        frame, self._frame = self._frame, min(elapsed(self._since, now), _SHUFFLE_MS) // 100
        return frame != self._frame

    def draw(self, c: "Canvas") -> None:
        _, y, width, height = heading(c, self.say("your_keys"))
        line = 16 if c.compact else 28
        bottom = y + height - 2 * line
        if c.area((0, y, width, bottom - y), None):
            tall, wide = (bottom - y - 4) // 2, width // 2 - 8
            size = min(tall - 6, 44)
            for seat, player in enumerate(self._game.players):
                x = width // 2 + 2 if seat in (1, 2) else 6
                top = y + 4 + (seat > 1) * tall
                c.box(x, top, wide, tall - 3, SEATS[seat])
                label = self.say("presses", player.initials)
                c.write(label, (x + 2, top, wide - size - 8, tall - 3), NIGHT, c.heading)
                key = self._lobby.settings["pick"][seat]
                c.tile(key, x + wide - size - 3, top + (tall - size) // 2, size, NIGHT, WHITE)
        if c.area((0, bottom, width, 2 * line), self._frame):
            c.write(self.say("shuffling"), (4, bottom, width - 8, line), WHITE, c.body)
            # The name comes to rest a letter at a time; the store's own order stays secret.
            for index, letter in enumerate("SNAFFLE"):
                if self._frame < index + 5:
                    letter = chr(65 + (index * 7 + self._frame * 11) % 26)
                c.tile(letter, (width - 7 * line) // 2 + index * line, bottom + line, line, CREAM)
