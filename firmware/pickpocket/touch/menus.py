"""Menus as cards, each with its explanation, in one column or two."""

from pickpocket.touch.parts import card, inside, split, stepper, text_height
from pickpocket.touch.view import ScreenView
from pickpocket.ui.canvas import CENTRE, LEFT, RIGHT
from pickpocket.ui.colours import CYAN, GREEN, MIST, NIGHT, PANEL, WHITE, YELLOW
from pickpocket.ui.font import TEXT, font
from pickpocket.ui.screen import heading

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from pickpocket.ui.canvas import Canvas, Rect
    from pickpocket.ui.menu import Menu

_TWO_COLUMNS = 390  # the least width for them
_LINE, _ABOUT = 26, 24  # the heights of a label with its value, and of its explanation
_PADDING = 6
_TALL = 44  # a row with no explanation has a large label from this height
_MOST_SPARE = 26  # that a row takes beyond its need
_PEEK = 10  # of the next row, which shows that there is more


class MenuView(ScreenView):
    screen: "Menu"
    drawn: "Sequence[str]" = ("UPDOWN", "LEFTRIGHT", "ENTER")
    left_out: "Sequence[str]" = ()  # the names of rows that mean nothing to a finger
    value_width = 62
    starts = False  # whether a row with arrows starts something too
    _followed = -1  # the chosen row, when it was last brought into view

    def row(self, index: int) -> "tuple[str, str]":
        return self.screen.row(index)

    def width_of_value(self, index: int) -> int:
        return self.value_width

    def draw_extra(self, c: "Canvas", index: int, rect: "Rect", room: "Rect") -> "Rect":
        """A row may have a button of its own in its label's `room`. Returns what is left."""
        return room

    def about(self, index: int) -> str:
        """A menu tells only of its chosen row."""
        menu = self.screen
        if not menu.explained:
            return ""
        chosen, menu.index = menu.index, index
        text = menu.about()
        menu.index = chosen
        return text

    def draw(self, c: "Canvas") -> None:
        self.draw_rows(c, heading(c, self.screen.title, self.screen.note))

    def draw_rows(self, c: "Canvas", room: "Rect") -> None:
        menu, scroll = self.screen, self.scroll
        names = menu.names
        rows = [n for n in range(menu.count()) if not (names and names[n] in self.left_out)]
        abouts = [self.about(index) for index in rows]
        x, y, width, height = room = inside(room, 0, 2)
        across = 2 if width >= _TWO_COLUMNS and len(rows) > 3 else 1
        down, wide = -(-len(rows) // across), (width - 6) // across
        least = _LINE + _ABOUT + 6 if any(abouts) else max(c.finger, _LINE + 4)
        if least * down <= height:
            pitch = min(height // down, least + _MOST_SPARE)
        else:
            pitch = (height - _PEEK) // max(1, (height - _PEEK) // least)
        shown = scroll.fit(room, pitch, down)
        is_settled = not self.app.keys.waiting()  # a tap is a run of keys
        if menu.index != self._followed and menu.index in rows and is_settled:
            self._followed = menu.index
            scroll.reveal(rows.index(menu.index) // across)
            shown = scroll.fit(room, pitch, down)
        if c.area(room, (scroll.first, scroll.hidden, pitch)):
            scroll.draw_bar(c)
            for column in range(across if scroll.first < scroll.hidden else 0):
                card(c, (x + 3 + column * wide, y + scroll.shown * pitch, wide, 3 * _PEEK))
        for place in range(shown.start * across, min(shown.stop * across, len(rows))):
            row, column = divmod(place, across)
            rect = (x + 3 + column * wide, y + (row - scroll.first) * pitch, wide, pitch)
            index = rows[place]
            state = self.row(index), abouts[place], index == menu.index
            if c.area(rect, state):
                self._draw_row(c, rect, index, abouts[place])

    def _draw_row(self, c: "Canvas", rect: "Rect", index: int, about: str) -> None:
        label, value = self.row(index)
        chosen, keys = index == self.screen.index, self.screen.keys_to(index)
        card(c, rect, CYAN if chosen else PANEL)
        x, y, width, height = line = inside(rect, 2 + _PADDING, 2)
        if about:
            tall = min(text_height(about, TEXT[2], width), _ABOUT)
            y += (height - _LINE - tall) // 2
            line = (x, y, width, _LINE)
        band = rect  # as high and low as the row's own buttons can be tapped
        if about:
            reach = max(c.finger, _LINE)
            band = (rect[0], max(rect[1], y + _LINE - reach), rect[2], reach)
        steps, ink = value.startswith("←"), NIGHT if chosen else YELLOW
        used = min(font(TEXT[1]).width(value) + 4, width // 2) if value else 0
        if steps:
            used = 2 * max(c.finger, 24) + self.width_of_value(index) - _PADDING + 2
        left, right = split(line, width - used)
        left = self.draw_extra(c, index, band, left)
        fonts = c.body if font(TEXT[1]).width(label) <= left[2] else c.small
        if not about and height >= _TALL and font(TEXT[0]).width(label) <= left[2]:
            fonts = c.heading
        if steps and self.starts:
            c.box(left[0] - 3, left[1], left[2] + 3, left[3] - 1, GREEN)
            c.write(label, left, NIGHT, fonts, CENTRE)
        else:
            c.write(label, left, NIGHT if chosen else WHITE, fonts, LEFT)
        if steps:
            right = (right[0], right[1], used + _PADDING - 2, right[3])
            way = [key for key in keys if key != "ENTER"]
            stepper(c, band, right, value[2:-2], way, ink, self.starts)
        elif value:
            c.write(value, right, ink, c.body, RIGHT)
        if about:
            under = (x, y + _LINE - 1, width, tall)
            c.write(about, under, NIGHT if chosen else MIST, c.small, LEFT)
        c.button(rect, *keys)


class ClockView(MenuView):
    drawn = ("UPDOWN", "LEFTRIGHT")
