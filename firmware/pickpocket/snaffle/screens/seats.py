"""Naming the players, and telling each their PICK key."""

from pickpocket.snaffle.rules import COMPUTERS, INITIALS, Game, Player
from pickpocket.snaffle.seating import give_handicap, house_rules, recall
from pickpocket.snaffle.skill import ADAPTIVE, LADDER
from pickpocket.snaffle.store import SHORT_SIZE, SIZE, shuffled_store
from pickpocket.system.roster import Profile, Roster
from pickpocket.system.ticks import elapsed
from pickpocket.ui.colours import CREAM, NIGHT, SEATS, WHITE
from pickpocket.ui.naming import Naming
from pickpocket.ui.screen import Screen, heading

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pickpocket.snaffle.screens.lobby import Lobby
    from pickpocket.system.keys import Key
    from pickpocket.ui.canvas import Canvas
    from pickpocket.ui.texts import Texts

_FRAME_MS = 100
_FRAMES = 12  # of shuffling
# What the arrows offer for a seat: a level and a handicap.
_KINDS = ((0, 0), (1, 0), (2, 0), (3, 0), (ADAPTIVE, 0), (0, 3), (0, 2), (0, 1))
_NAMED_LEVELS = (1, 2, 3, ADAPTIVE)
_LINES = (28, 16)  # the height of each under the briefing, by layout


def new_game(lobby: "Lobby", players: "list[Player]") -> Game:
    size = SHORT_SIZE if lobby.settings["short"] else SIZE
    letters = shuffled_store(lobby.lexicon, lobby.app.random.below(1 << 30), size)
    game = Game([player.initials for player in players], letters)
    for new, old in zip(game.players, players):
        new.level = old.level
        give_handicap(new, old.bonus)
    game.rules = house_rules(lobby.settings)
    recall(game, Roster(lobby.app.storage))
    return game


def level_name(say: "Texts", level: int) -> str:
    if level in _NAMED_LEVELS:
        return say("level_%d" % level)
    return say("level_between", LADDER.index(level) + 1, len(LADDER))


class Initials(Naming):
    """The arrows offer a handicap or a computer for the seat, so neither costs a question."""

    def __init__(self, lobby: "Lobby", count: int) -> None:
        self._lobby = lobby
        self._levels: list[int] = []
        super().__init__(lobby.app, lobby.say("snaffle"), "initials", count, INITIALS, self._seat)

    def ask(self) -> None:
        super().ask()
        self._choose(0)
        self._kind_chosen = False

    def _choose(self, kind: int) -> None:
        self._kind = kind % len(_KINDS)
        self._show_kind(*_KINDS[self._kind])

    def _show_kind(self, level: int, handicap: int) -> None:
        self._level, self._handicap = level, handicap
        person = self.say("child" if handicap else "person", handicap)
        self.note = "←  " + (level_name(self.say, level) if level else person) + "  →"
        upright = "UPDOWN stronger" if level in LADDER else "UPDOWN colour"
        self.hints = ("ENTER ok", "LEFTRIGHT who", upright, "DELETE delete", "BREAK back")
        self.hints = self.app.input.letter_hints() + self.hints

    def recall(self, profile: Profile) -> None:
        super().recall(profile)
        if not self._kind_chosen:
            self._choose(_KINDS.index((0, profile.handicap)))

    def key(self, key: "Key") -> None:
        if key.nav in ("LEFT", "RIGHT"):
            self._kind_chosen, self.complaint = True, ""
            self._choose(self._kind + (1 if key.nav == "RIGHT" else -1))
        elif key.nav in ("UP", "DOWN") and self._level in LADDER:
            rung = LADDER.index(self._level) + (1 if key.nav == "UP" else -1)
            self._show_kind(LADDER[max(0, min(rung, len(LADDER) - 1))], 0)
        elif key.code == "ENTER" and self._level:
            self.complaint = self.take(self.typed or self._computer_name())
        else:
            if self._level and key.code.isdigit():  # a person, then
                self._kind_chosen = False
            super().key(key)

    def _computer_name(self) -> str:
        """If it can be, one that nobody who is remembered has."""
        seat, taken = len(self.chosen), [profile.name[:INITIALS] for profile in self.chosen]
        names = [name for name in (COMPUTERS.split() * 2)[seat:] if name not in taken]
        return ([name for name in names if not self.roster.find(name, INITIALS)] or names)[0]

    def profile_for(self, name: str) -> Profile:
        profile = Profile(name) if self._level else super().profile_for(name)
        profile.handicap = self._handicap
        self._levels.append(self._level)
        return profile

    def people(self) -> "list[Profile]":
        return [profile for profile, level in zip(self.chosen, self._levels) if not level]

    def _seat(self, profiles: "list[Profile]") -> None:
        if len(profiles) == 1:
            profiles = profiles + [Profile(self._computer_name())]
        players = [Player(profile.name[:INITIALS]) for profile in profiles]
        for player, profile, level in zip(players, profiles, self._levels + [ADAPTIVE]):
            player.level, player.bonus = level, profile.handicap
        self.screens.push(Briefing(self._lobby, players))


class Briefing(Screen):
    hints = ("ENTER start", "HELP help", "BREAK back")

    def __init__(self, lobby: "Lobby", players: "list[Player]") -> None:
        super().__init__(lobby.app)
        self._lobby = lobby
        self.game = new_game(lobby, players)
        self._since = self.app.clock.now()
        self._frame = 0

    def key(self, key: "Key") -> None:
        if key.code == "ENTER":
            self._lobby.play(self.game, "how_to_claim")
        elif key.code == "HELP":
            self.app.show_help()
        elif key.code == "BREAK":
            self.screens.pop()

    def tick(self, now: int) -> bool:
        frame, self._frame = self._frame, min(elapsed(self._since, now) // _FRAME_MS, _FRAMES)
        return frame != self._frame

    def draw(self, c: "Canvas") -> None:
        _, y, width, height = heading(c, self.say("your_keys"))
        line = _LINES[c.layout]
        bottom = y + height - 2 * line
        if c.area((0, y, width, bottom - y), None):
            tall, wide = (bottom - y - 4) // 2, width // 2 - 8
            size = min(tall - 6, 44)
            for seat, player in enumerate(self.game.players):
                x = width // 2 + 2 if seat in (1, 2) else 6
                top = y + 4 + (tall if seat > 1 else 0)
                c.box(x, top, wide, tall - 3, SEATS[player.colour])
                if player.level:
                    label = player.initials + "\n" + level_name(self.say, player.level)
                    c.write(label, (x + 2, top, wide - 4, tall - 3), NIGHT, c.heading)
                    continue
                label = self.say("presses", player.initials)
                upper = (tall - 3) // 2 if player.bonus else tall - 3
                c.write(label, (x + 2, top, wide - size - 8, upper), NIGHT, c.heading)
                if player.bonus:
                    place = (x + 2, top + upper, wide - size - 8, tall - 3 - upper)
                    c.write(self.say("handicap", player.bonus), place, NIGHT, c.small)
                key = self._lobby.settings["pick"][seat]
                c.tile(key, x + wide - size - 3, top + (tall - size) // 2, size, NIGHT, WHITE)
        if c.area((0, bottom, width, 2 * line), self._frame):
            state = "shuffling" if self._frame < _FRAMES else "ready"
            c.write(self.say(state), (4, bottom, width - 8, line), WHITE, c.body)
            # The name comes to rest a letter at a time; the store's own order stays secret.
            for index, letter in enumerate("SNAFFLE"):
                if self._frame < index + 5 and self.app.motion.enabled:
                    letter = chr(65 + (index * 7 + self._frame * 11) % 26)
                c.tile(letter, (width - 7 * line) // 2 + index * line, bottom + line, line, CREAM)
