"""The views of the screens that every game may use."""

from pickpocket.touch.menus import ClockView, MenuView
from pickpocket.touch.parts import (
    button_height,
    buttons_under,
    card,
    cells,
    cut,
    inside,
    stepper,
    text_height,
)
from pickpocket.touch.reading import HelpView, PagerView
from pickpocket.touch.view import ScreenView
from pickpocket.ui.colours import CYAN, NIGHT, RED, SEATS, SLATE, WHITE, YELLOW
from pickpocket.ui.dialogs import Confirm, Notice
from pickpocket.ui.font import TEXT
from pickpocket.ui.menu import Menu
from pickpocket.ui.naming import Naming
from pickpocket.ui.pager import Help, Pager
from pickpocket.ui.prompt import Prompt
from pickpocket.ui.screen import heading
from pickpocket.ui.set_clock import SetClock

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from pickpocket.ui.canvas import Canvas, Rect

_DIALOG = 320  # its greatest width
_ONE_WAY = {"UPDOWN colour": ("DOWN colour",), "UPDOWN stronger": ("DOWN easier", "UP harder")}


class NoticeView(ScreenView):
    screen: Notice
    drawn = ("ENTER", "Y", "N")
    suits_keys = True

    def answers(self) -> "Sequence[tuple[str, str, int, int]]":
        return ((self.say("ok"), "ENTER", CYAN, NIGHT),)

    def draw(self, c: "Canvas") -> None:
        """No larger than its text needs, with the answers just under that."""
        room, text = heading(c, self.screen.title), self.screen.text
        room = inside(room, max(0, (room[2] - _DIALOG) // 2), 0)
        need = text_height(text, TEXT[0], room[2] - 28) + button_height(c) + 56
        room = buttons_under(c, inside(room, 0, max(0, (room[3] - need) // 2)), self.answers())
        if c.area(room, text):
            card(c, inside(room, 4, 2))
            c.write(text, inside(room, 14, 8), WHITE, c.heading)


class ConfirmView(NoticeView):
    def answers(self) -> "Sequence[tuple[str, str, int, int]]":
        """Only what cannot be taken back is asked about."""
        return (self.say("yes_button"), "Y", RED, WHITE), (self.say("no_button"), "N", SLATE, WHITE)


class PromptView(ScreenView):
    screen: Prompt

    def typing(self) -> str:
        return "digits" if self.screen.digits else "letters"


class NamingView(PromptView):
    screen: Naming
    drawn = ("LEFTRIGHT",)

    def hints(self) -> "Sequence[str]":
        return [each for hint in super().hints() for each in _ONE_WAY.get(hint, (hint,))]

    def draw(self, c: "Canvas") -> None:
        naming = self.screen
        room = inside(heading(c, naming.title), 4, 2)
        offered = naming.offered
        if offered:
            across = len(offered) if room[3] < 280 else min(2, len(offered))
            room, row = cut(room, len(offered) // -across * max(c.finger, 40))
            if c.area(row, len(naming.chosen)):
                self._draw_offered(c, cells(row, len(offered), across))
        if naming.note:
            room, row = cut(room, -max(c.finger, 30) - 2)
            row = inside(row, max(0, (row[2] - 260) // 2), 1)
            if c.area(row, naming.note):
                stepper(c, row, row, naming.note[1:-1].strip())
        top, rest = cut(room, room[3] // 2)
        if c.area(top, (naming.question, naming.complaint)):
            ink = YELLOW if naming.complaint else WHITE
            c.write(naming.complaint or naming.question, inside(top, 2, 3), ink, c.heading)
        if c.area(rest, (naming.typed, naming.colour)):
            blank = " " if len(naming.typed) < naming.limit else ""
            c.word(naming.typed + blank, cut(rest, min(rest[3], 56))[0], naming.colour)

    def _draw_offered(self, c: "Canvas", places: "list[Rect]") -> None:
        for number, (place, profile) in enumerate(zip(places, self.screen.offered), 1):
            card(c, place, SEATS[profile.colour])
            name, record = cut(inside(place, 3, 3), -13 if profile.games else place[3] - 6)
            c.write(profile.name, name, NIGHT, c.body)
            if profile.games:
                c.write(self.say("won_of", profile.wins, profile.games), record, NIGHT, c.small)
            c.button(place, str(number))


VIEWS = (
    (Confirm, ConfirmView), (Notice, NoticeView), (Naming, NamingView), (Prompt, PromptView),
    (Help, HelpView), (Pager, PagerView), (SetClock, ClockView), (Menu, MenuView),
)  # fmt: skip
