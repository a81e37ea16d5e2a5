"""The views of the welcome screen and the main menu."""

from pickpocket.games import GAMES
from pickpocket.home.menu import MainMenu
from pickpocket.home.settings import DeviceSettings
from pickpocket.home.welcome import Welcome
from pickpocket.touch.menus import MenuView
from pickpocket.touch.parts import (
    button_height,
    buttons_under,
    card,
    cells,
    cut,
    inside,
    is_upright,
    split,
)
from pickpocket.touch.view import WIDE, ScreenView
from pickpocket.ui.colours import CREAM, CYAN, FELT, NIGHT, PANEL, SEATS, SLATE, WHITE, YELLOW
from pickpocket.ui.screen import heading

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pickpocket.ui.canvas import Canvas, Rect

_MOST_PITCH = 50
_CLOTHS = (FELT, PANEL)  # of the games' cards, by turns


class WelcomeView(ScreenView):
    screen: Welcome
    drawn = ("ENTER", "LEFTRIGHT")

    def draw(self, c: "Canvas") -> None:
        names, chosen = self.screen.names, self.screen.chosen()
        room = inside(heading(c, self.say("motto")), 4, 4)
        if is_upright(c):
            logo, room = cut(room, max(52, room[3] // 3, room[3] - _MOST_PITCH * len(names)))
        else:
            logo, room = split(room, room[2] * 3 // 5)
        if c.area(logo, None):
            x, y, width, height = logo
            size = min(width // 6, height // 2, 48)
            x, y = x + width // 2, y + height // 2 - size
            for index, letter in enumerate("PICK"):
                c.tile(letter, x + (index - 2) * size, y, size, SEATS[index])
            for index, letter in enumerate("POCKET"):
                c.tile(letter, x + (index - 3) * size, y + size, size)
        pitch = max(c.finger, 24, min(_MOST_PITCH, room[3] // max(1, len(names))))
        shown = self.scroll.fit(room, pitch, len(names))
        if c.area(room, (chosen, shown.start)):
            self.scroll.draw_bar(c)
            for index in shown:
                rect = (room[0], room[1] + (index - shown.start) * pitch, room[2], pitch)
                card(c, rect, CYAN if index == chosen else PANEL)
                fonts = c.heading if pitch >= 36 else c.body
                c.write(
                    names[index], inside(rect, 4, 2), NIGHT if index == chosen else WHITE, fonts
                )
                way = ["RIGHT"] * (index - chosen) + ["LEFT"] * (chosen - index)
                c.button(rect, *(way + ["ENTER"]))


class MainView(ScreenView):
    screen: MainMenu
    drawn = ("UPDOWN", "ENTER", "G")
    suits_keys = True

    def draw(self, c: "Canvas") -> None:
        menu = self.screen
        room = heading(c, menu.title, menu.note)
        others = range(len(GAMES), len(menu.names))
        room, row = cut(room, -button_height(c) - 2)
        for index, rect in zip(others, cells(inside(row, 4, 1), len(others), len(others))):
            if c.area(rect, index == menu.index):
                card(c, rect, CYAN if index == menu.index else PANEL)
                ink = NIGHT if index == menu.index else WHITE
                c.write(menu.row(index)[0], inside(rect, 4, 2), ink, c.body)
                c.button(rect, *menu.keys_to(index))
        if menu.offer():
            room = buttons_under(c, room, ((menu.offer(), "G", YELLOW, NIGHT),))
        across = len(GAMES) if c.finger and not is_upright(c) else 1  # keys go up and down
        for index, rect in enumerate(cells(inside(room, 4, 1), len(GAMES), across)):
            if c.area(rect, (menu.row(index), index == menu.index)):
                self._draw_game(c, rect, index)

    def _draw_game(self, c: "Canvas", rect: "Rect", index: int) -> None:
        name, waits = self.screen.row(index)
        chosen, text = index == self.screen.index, self.say(GAMES[index] + "_about")
        cloth, about = cut(inside(rect, 2, 2), -22 if rect[2] >= WIDE else -36)
        card(c, rect, CYAN if chosen else SLATE)
        card(c, cloth, _CLOTHS[index % len(_CLOTHS)])
        x, y, width, height = inside(cloth, 5, 5)
        size = min(width // len(name), height)
        for place, letter in enumerate(name.upper()):
            colour = YELLOW if waits else CREAM if place else SEATS[index]
            left = x + (width - size * len(name)) // 2 + place * size
            c.tile(letter, left, y + (height - size + 2) // 2, size, colour)
        c.write(text, inside(about, 6, 1), NIGHT if chosen else WHITE, c.body)
        c.button(rect, *self.screen.keys_to(index))


class SettingsView(MenuView):
    value_width = 84


VIEWS = ((Welcome, WelcomeView), (MainMenu, MainView), (DeviceSettings, SettingsView))
