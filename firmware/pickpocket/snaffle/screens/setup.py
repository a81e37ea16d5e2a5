"""Counting and naming the players, and telling each their PICK key."""

from pickpocket.snaffle.rules import Game, Player
from pickpocket.snaffle.screens.options import RuleSettings
from pickpocket.snaffle.screens.standings import StandingsTable
from pickpocket.snaffle.store import SHORT_SIZE, SIZE, shuffled_store
from pickpocket.system.ticks import elapsed
from pickpocket.ui.colours import CREAM, MIST, NIGHT, SEATS, SLATE, WHITE
from pickpocket.ui.prompt import Prompt
from pickpocket.ui.screen import Screen, heading

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pickpocket.snaffle.screens.lobby import Lobby
    from pickpocket.system.keys import Key
    from pickpocket.ui.canvas import Canvas

_SHUFFLE_MS = 1200
_KINDS = ((0, 0), (1, 0), (2, 0), (3, 0), (0, 3), (0, 2), (0, 1))  # level and bonus
_COMPUTERS = ("ZX", "PC", "QL", "XT")


def open_stage(lobby: "Lobby", players: "list[Player]") -> None:
    lobby.app.push(HowMany(lobby))
    if players:
        lobby.app.push(Briefing(lobby, players))


class HowMany(Screen):
    hints = ("2-4 players", "ENTER ok", "S settings_key", "T standings", "HELP help", "BREAK back")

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
            app.push(RuleSettings(self._lobby))
        elif key.code == "T":
            app.push(StandingsTable(app))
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
    """The arrows offer a handicap or a computer for the seat, so neither costs a question."""

    hints = ("ENTER ok", "LEFTRIGHT who", "DELETE delete", "BREAK back")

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
        self._choose(0)

    def _choose(self, kind: int) -> None:
        self._kind = kind % len(_KINDS)
        level, bonus = _KINDS[self._kind]
        name = "level_%d" % level if level else "child" if bonus else "person"
        self.note = "←  " + self.say(name, bonus) + "  →"

    def key(self, key: "Key") -> None:
        super().key(key)
        if key.nav in ("LEFT", "RIGHT"):
            self._choose(self._kind + (1 if key.nav == "RIGHT" else -1))

    def _take(self, initials: str) -> str:
        level, bonus = _KINDS[self._kind]
        if level and not initials:
            initials = _COMPUTERS[len(self._players)]
        if not initials:
            return self.say("no_initials")
        if any(player.initials == initials for player in self._players):
            self.typed = ""
            return self.say("same_initials", initials)
        player = Player(initials)
        player.level, player.bonus = level, bonus
        self._players.append(player)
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
        size = SHORT_SIZE if lobby.settings["short"] else SIZE
        letters = shuffled_store(lobby.lexicon, self.app.random.below(1 << 30), size)
        self._game = Game([player.initials for player in players], letters)
        for new, old in zip(self._game.players, players):
            new.level, new.bonus = old.level, old.bonus
        self._since = self.app.clock.now()
        self._frame = 0

    def key(self, key: "Key") -> None:
        if key.code == "ENTER":
            self._lobby.play(self._game, "how_to_claim")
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
                if player.level:
                    label = player.initials + "\n" + self.say("level_%d" % player.level)
                    c.write(label, (x + 2, top, wide - 4, tall - 3), NIGHT, c.heading)
                    continue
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
