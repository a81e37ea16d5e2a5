"""Between games: the code to scan, who has come, and the choice of the next game."""

from pickpocket.party import LATTICE, SNAFFLE
from pickpocket.party.qr import modules
from pickpocket.party.screens.code import draw_code
from pickpocket.party.screens.people import People
from pickpocket.ui.canvas import LEFT
from pickpocket.ui.colours import CYAN, MIST, NIGHT, PANEL, SEATS, SLATE, WHITE, YELLOW
from pickpocket.ui.dialogs import Confirm
from pickpocket.ui.screen import Screen, heading

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pickpocket.party.screens.evening import Evening
    from pickpocket.system.keys import Key
    from pickpocket.ui.canvas import Canvas, Rect

_GAMES = (SNAFFLE, LATTICE)
_HINTS = ("ENTER start", "P guests", "HELP help", "BREAK end_party")
_LAYOUTS = ((15, 28), (10, 16))  # the height of a line, and of a game's button
_ADDRESS_LINE = 11
_MOST_NAMES = 12


class Hall(Screen):
    """A board that has made its own network shows the code for that first."""

    hints: "tuple[str, ...]" = _HINTS

    def __init__(self, evening: "Evening") -> None:
        super().__init__(evening.app)
        self._evening = evening
        self._waiting = [game for game in _GAMES if evening.waits(game)]
        self._chosen = 0
        self._wifi_first = not any(guest.here for guest in evening.room.guests)
        self._coded = ""
        self._code: tuple[str, ...] = ()

    def _wifi(self) -> "tuple[str, str] | None":
        """The network's name and password, while they are shown."""
        return self._evening.network.own if self._wifi_first and self._evening.address else None

    def tick(self, now: int) -> bool:
        evening, wifi = self._evening, self._wifi()
        self.hints = _HINTS[:1] + ("W wifi",) + _HINTS[1:] if evening.network.own else _HINTS
        if wifi:
            self.hints = ("ENTER joined",) + _HINTS[2:]
        text = "WIFI:T:WPA;S:%s;P:%s;;" % wifi if wifi else evening.address
        if text == self._coded:
            return False
        if text not in evening.codes:
            evening.codes[text] = modules(text)
        self._coded, self._code = text, evening.codes[text]
        return True

    def key(self, key: "Key") -> None:
        evening = self._evening
        if key.code == "W" or (key.code == "ENTER" and self._wifi()):
            self._wifi_first = not self._wifi()
        elif key.nav in ("UP", "DOWN", "LEFT", "RIGHT"):
            self._chosen = 1 - self._chosen
        elif key.code in ("ENTER", "S", "L"):
            game = {"S": SNAFFLE, "L": LATTICE}.get(key.code, _GAMES[self._chosen])
            self.screens.replace(evening.open_game, game)
        elif key.code == "P":
            self.screens.push(People(evening))
        elif key.code == "HELP":
            self.app.show_help()
        elif key.code == "BREAK":
            self.screens.push(
                Confirm(self.app, self.say("party"), self.say("end_ask"), evening.end)
            )

    def draw(self, c: "Canvas") -> None:
        evening, room, wifi = self._evening, self._evening.room, self._wifi()
        count = "%d/%d" % (len(room.guests), room.most)
        _, y, width, height = heading(c, self.say("scan_wifi" if wifi else "scan"), count)
        line, button = _LAYOUTS[c.layout]
        side = min(height - _ADDRESS_LINE, width * 3 // 5)
        if c.area((0, y, side, side), (self._coded, evening.trouble)):
            if self._coded:
                draw_code(c, (0, y, side, side), self._code)
            else:
                waiting = evening.trouble or self.say("starting")
                c.write(waiting, (6, y, side - 12, side), YELLOW, c.body)
        typed = self.say("wifi_is", *wifi) if wifi else evening.address.replace("http://", "")
        if c.area((0, y + side, width, _ADDRESS_LINE), typed):
            c.write(typed, (3, y + side, width - 6, _ADDRESS_LINE), MIST, c.small, LEFT)
        x, wide = side + 5, width - side - 9
        if wifi:
            if c.area((x, y, wide, side), None):
                c.write(self.say("wifi_first"), (x, y, wide, side), WHITE, c.body)
            return
        spare = height - side - _ADDRESS_LINE
        is_tall = spare > button  # so the games lie under the code, side by side
        self._draw_names(c, (x, y + 3, wide, side - (0 if is_tall else 2 * button) - 6), line)
        for index, game in enumerate(_GAMES):
            rect = (x, y + side - (2 - index) * button + 3, wide, button - 3)
            if is_tall:
                half = width // 2 - 2
                rect = (4 + index * half, c.height - spare + 8, half - 4, spare - 16)
            chosen = index == self._chosen
            if c.area(rect, chosen):
                c.box(rect[0], rect[1], rect[2], rect[3], CYAN if chosen else PANEL)
                name = self.say("play_" + game)
                name = self.say("game_waits", name) if game in self._waiting else name
                c.write(name, rect, NIGHT if chosen else WHITE, c.heading)
                c.button(rect, game[0].upper())

    def _draw_names(self, c: "Canvas", rect: "Rect", line: int) -> None:
        """The latest to come are at the bottom, so each sees their own name arrive."""
        x, y, width, height = rect
        guests, rows = self._evening.room.guests, min(height // line, _MOST_NAMES)
        shown = guests[1 - rows :] if len(guests) > rows else guests
        names = tuple((each.label, SEATS[each.colour] if each.here else SLATE) for each in shown)
        if len(shown) < len(guests):
            names = (("+%d" % (len(guests) - len(shown)), MIST),) + names
        if c.area(rect, names):
            for index, (name, colour) in enumerate(names):
                c.write(name, (x, y + index * line, width, line), colour, c.body, LEFT)
            if not names:
                c.write(self.say("nobody_yet"), rect, MIST, c.body)
            c.button(rect, "P")
