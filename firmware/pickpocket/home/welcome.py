"""The first screen, which offers the languages."""

from pickpocket.home.dictionaries import dictionary_name, dictionary_order
from pickpocket.home.menu import MainMenu
from pickpocket.ui.colours import CYAN, NIGHT, PANEL, SEATS, WHITE
from pickpocket.ui.screen import Screen, heading
from pickpocket.ui.texts import HOME

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pickpocket.app import App
    from pickpocket.system.keys import Key
    from pickpocket.ui.canvas import Canvas

_LAYOUTS = ((48, 28, 5), (34, 18, 4))  # a tile's size; the languages' height, and how many fit
_ARROW = 16  # pixels


def open_welcome(app: "App", came_from: str) -> None:
    """On the way back from a game, the menu is open at it."""
    app.screens.push(Welcome(app))
    if came_from != HOME:
        app.screens.push(MainMenu(app, came_from))


class Welcome(Screen):
    hints = ("ENTER start", "LEFTRIGHT language", "HELP help")

    def __init__(self, app: "App") -> None:
        super().__init__(app)
        self._codes = dictionary_order(app)
        self.names = [dictionary_name(code) for code in self._codes]
        if self._codes and app.settings["words"] not in self._codes:
            app.settings["words"] = self._codes[0]
            app.follow_settings()

    def chosen(self) -> int:
        return self._codes.index(self.app.settings["words"]) if self._codes else 0

    def key(self, key: "Key") -> None:
        app = self.app
        step = {"LEFT": -1, "UP": -1, "RIGHT": 1, "DOWN": 1}.get(key.nav)
        if step and self._codes:
            app.settings["words"] = self._codes[(self.chosen() + step) % len(self._codes)]
            app.follow_settings()
        elif key.code == "HELP":
            app.show_help()
        elif key.code in ("ENTER", "SPACE"):
            app.settings.save()
            app.screens.push(MainMenu(app))

    def draw(self, c: "Canvas") -> None:
        chosen = self.chosen()
        _, y, width, height = rect = heading(c, self.say("motto"))
        if not c.area(rect, chosen):
            return
        size, row, across = _LAYOUTS[c.layout]
        gap = (height - 2 * size - row) // 3
        for index, letter in enumerate("PICK"):
            c.tile(letter, width // 2 + (index - 2) * size, y + gap + 1, size, SEATS[index])
        for index, letter in enumerate("POCKET"):
            c.tile(letter, width // 2 + (index - 3) * size, y + gap + 1 + size, size)
        first = chosen // across * across
        names = self.names[first : first + across]
        span, top = (width - 4) // max(4, len(names)), c.height - row - gap
        fonts = c.small if names[4:] else c.body
        for index, name in enumerate(names, first):
            x = (width - len(names) * span) // 2 + (index - first) * span
            rect = (x + 1, top, span - 2, row)
            c.box(rect[0], top, rect[2], row, CYAN if index == chosen else PANEL)
            c.write(name, rect, NIGHT if index == chosen else WHITE, fonts)
            c.button(
                rect, *(["RIGHT"] * (index - chosen) + ["LEFT"] * (chosen - index) + ["ENTER"])
            )
        if len(self.names) > len(names):  # there are more, beyond the edges
            for x, arrow, code in ((0, "←", "LEFT"), (width - _ARROW, "→", "RIGHT")):
                c.write(arrow, (x, top - row, _ARROW, row), WHITE, c.body)
                c.button((max(0, x - _ARROW), top - 2 * row, 2 * _ARROW, 2 * row), code)
