"""Counting and naming the players, and telling each their PICK key."""

from pickpocket.snaffle.rules import Game, Player
from pickpocket.snaffle.store import shuffled_store
from pickpocket.ticks import elapsed
from pickpocket.ui.colours import CREAM, MIST, NIGHT, SEATS, SLATE, WHITE
from pickpocket.ui.prompt import Prompt
from pickpocket.ui.screen import Screen, heading

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pickpocket.keys import Key
    from pickpocket.snaffle.start import Lobby
    from pickpocket.ui.canvas import Canvas

_SHUFFLE_MS = 1200


class HowMany(Screen):
    hints = ("2-4 players", "ENTER ok", "S settings_key", "HELP help", "BREAK back")

    def __init__(self, lobby: "Lobby") -> None:
        super().__init__(lobby.app)
        self._lobby = lobby
        self._count = 2

    def key(self, key: "Key") -> None:
        app = self.app
        if key.code in ("2", "3", "4"):
            self._count = int(key.code)
        elif key.nav in ("LEFT", "RIGHT"):
            self._count = max(2, min(4, self._count + (1 if key.nav == "RIGHT" else -1)))
        elif key.code == "ENTER":
            app.push(Initials(self._lobby, self._count))
        elif key.code == "S":
            from pickpocket.snaffle.options import HouseRules

            app.push(HouseRules(app, self.say("house_rules"), self._lobby.settings))
        elif key.code == "HELP":
            app.show_help("snaffle")
        elif key.nav == "BREAK":
            app.pop()

    def draw(self, c: "Canvas") -> None:
        _, y, width, height = rect = heading(c, self.say("snaffle"))
        if not c.area(rect, self._count):
            return
        size, line = (44, 26) if c.compact else (60, 50)
        top = y + (height - size) // 2
        c.write(self.say("how_many"), (4, top - line, width - 8, line), WHITE, c.heading)
        for count in (2, 3, 4):
            x = (width - size) // 2 + (count - 3) * (size + 12)
            chosen = count == self._count
            c.tile(str(count), x, top, size, CREAM if chosen else SLATE, NIGHT if chosen else MIST)
            c.button((x, top, size, size), str(count), "ENTER")
        c.write(self.say("snaffle_about"), (8, top + size, width - 16, line), MIST, c.body)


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
            self.app.pop()
            self.app.push(Briefing(self._lobby, self._players))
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
