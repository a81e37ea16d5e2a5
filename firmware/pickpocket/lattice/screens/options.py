"""Lattice's settings: the game, and its look."""

from pickpocket.lattice.grid import Grid
from pickpocket.lattice.rules import LONGEST_NAME, MOST_SECONDS
from pickpocket.lattice.screens.board import BAR_SIZES, Board
from pickpocket.lattice.screens.choices import LOOK, RULES
from pickpocket.ui.colours import CYAN, NIGHT, WHITE
from pickpocket.ui.options import Options
from pickpocket.ui.prompt import Prompt
from pickpocket.ui.screen import SMALL_HINTS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pickpocket.lattice.screens.lobby import Lobby
    from pickpocket.system.keys import Key
    from pickpocket.ui.canvas import Canvas

_PITCHES = (22, 24)  # of the look's rows, by layout


class GameSettings(Options):
    names = ("size", "seconds", "name", "shortest", "qu", "mode")
    choices = RULES

    def __init__(self, lobby: "Lobby") -> None:
        super().__init__(lobby.app, lobby.say("rules"), lobby.settings)
        self._lobby = lobby

    def change(self, name: str, step: int) -> None:
        super().change(name, step)
        self._lobby.played = ""  # the settings choose the active category again

    def shown(self, name: str) -> str:
        if name == "seconds" and not self.settings[name]:
            return self.say("untimed")
        return str(self.settings[name]) if name == "name" else super().shown(name)

    def key(self, key: "Key") -> None:
        if key.code == "ENTER" and self.names[self.index] == "seconds":
            prompt = Prompt(self.app, self.say("seconds"), self.say("seconds_ask"), 4, self._time)
            prompt.digits = True
            self.screens.push(prompt)
        else:
            super().key(key)

    def _time(self, typed: str) -> str:
        if not (typed.isdigit() and (10 <= int(typed) <= MOST_SECONDS or int(typed) == 0)):
            return self.say("seconds_ask")
        self._lobby.played = ""
        return self._set("seconds", int(typed))

    def on_name(self) -> None:
        question = self.say("name_ask")
        self.screens.push(Prompt(self.app, self.say("name"), question, LONGEST_NAME, self._rename))

    def _rename(self, typed: str) -> str:
        return self._set("name", typed) if typed else self.say("no_letters")

    def _set(self, name: str, value: object) -> str:
        self.settings[name] = value
        self.screens.pop()
        return ""


class Look(Options):
    """One setting at a time, beside a lattice that shows it."""

    names = (
        "letters", "word", "tiles", "font", "bold", "italic", "scale", "status", "status_font",
        "bar",
    )  # fmt: skip
    hints = ("UPDOWN move", "LEFTRIGHT change", "BREAK back")
    choices = LOOK

    def __init__(self, lobby: "Lobby") -> None:
        super().__init__(lobby.app, "", lobby.settings)
        self._preview()

    def _preview(self) -> None:
        self.board = Board(Grid("LATCITEQU", 3), self.settings, (0, 1, 2))

    def change(self, name: str, step: int) -> None:
        look = self.settings
        super().change(name, step)
        while look["tiles"] in (look["letters"], look["word"]):  # it would be invisible
            super().change(name, step)
        self.hint_size = BAR_SIZES.index(look["bar"]) or SMALL_HINTS
        self._preview()

    def draw(self, c: "Canvas") -> None:
        side = min(c.height, c.width * 2 // 5)
        self.board.draw(c, side)
        pitch = _PITCHES[c.layout]
        shown = min(c.height // pitch, len(self.names))
        first = max(0, min(self.index - shown // 2, len(self.names) - shown))
        x, width = side + 2, c.width - side - 4
        if c.area((x, 0, width, c.height), (self.index, self.row(self.index))):
            for index in range(first, first + shown):
                rect = (x, (index - first) * pitch + 1, width, pitch - 1)
                if index == self.index:
                    c.box(x, rect[1], width, pitch - 1, CYAN)
                c.write(
                    "%s: %s" % (self.say(self.names[index]), self.shown(self.names[index])),
                    rect,
                    NIGHT if index == self.index else WHITE,
                    c.body,
                )
                c.button(rect, *self.keys_to(index))
