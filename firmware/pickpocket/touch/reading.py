"""Long texts, which scroll as one document where a board turns pages."""

from pickpocket.touch.parts import capital, inside
from pickpocket.touch.view import ScreenView
from pickpocket.ui.colours import WHITE, YELLOW
from pickpocket.ui.font import TEXT, font
from pickpocket.ui.pager import Pager
from pickpocket.ui.screen import heading

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Sequence

    from pickpocket.ui.canvas import Canvas
    from pickpocket.ui.pager import Help

_ENDLESS = 1 << 20
_LEADING = 4
_GAP = ("", WHITE, "")  # a row is half a line, so one of these follows each


class PagerView(ScreenView):
    """The keys still go from section to section."""

    screen: Pager
    drawn = ("LEFTRIGHT", "PICK")
    body = TEXT[1]

    def hints(self) -> "Sequence[str]":
        paged = self.scroll.hidden and self.screen.sections > 1
        return (["RIGHT page"] if paged else []) + list(super().hints())

    def title(self) -> str:
        return self.screen.title(0)

    def section_title(self, section: int) -> str:
        return self.screen.title(section)

    def paragraphs(self, section: int) -> "Iterable[tuple[str, int]]":
        return self.screen.paragraphs(section)

    def reshape(self) -> None:
        pager = self.screen
        section, page = pager.section, pager.page
        pager.lay_out()
        if self.app.canvas.finger:
            pager.rows = _ENDLESS
            self._set_lines()
        pager.turn_to(section, page)

    def _set_lines(self) -> None:
        pager, face = self.screen, font(self.body)
        self._lines: list[tuple[str, int, str]] = []  # each with its colour and its font
        self._starts: list[int] = []  # of the sections
        for section in range(pager.sections):
            self._lines += [_GAP] if section else []
            self._starts.append(len(self._lines))
            if pager.sections > 1:
                self._lines += [(self.section_title(section), YELLOW, TEXT[1]), _GAP]
            for text, colour in self.paragraphs(section):
                for line in face.wrap(text, pager.line_width):
                    self._lines += [(line, colour, self.body), _GAP] if line else [_GAP]
        self._place = pager.section, -1  # the section and the first line, as they were last drawn

    def draw(self, c: "Canvas") -> None:
        pager, scroll = self.screen, self.scroll
        room = inside(heading(c, self.title()), 0, 4)
        pitch = (font(self.body).line + _LEADING) // 2
        scroll.fit(room, pitch, len(self._lines))
        if pager.section != self._place[0]:
            scroll.move(self._starts[pager.section] - scroll.first)
        elif scroll.first != self._place[1]:
            pager.turn_to(sum(start <= scroll.first for start in self._starts) - 1, 0)
        self._place = pager.section, scroll.first
        if c.area(room, scroll.first):
            scroll.draw_bar(c)
            for row in range(scroll.shown - 1):
                text, colour, name = self._lines[scroll.first + row]
                if text:
                    c.text(text, 7, room[1] + 4 + row * pitch, colour, font(name))


class HelpView(PagerView):
    """A line that names keys has another among the texts: PACKAGE_help_SECTION_LINE, from 1 and 0.
    A dash there leaves it out.
    """

    screen: "Help"

    def reshape(self) -> None:
        self.body = TEXT[1] if self.app.settings["large"] else TEXT[2]
        super().reshape()

    def _for_fingers(self, section: int, line: int, usual: str) -> str:
        try:
            return self.say("%s_help_%d_%d" % (self.app.package, section + 1, line))
        except KeyError:
            return usual

    def title(self) -> str:
        return capital(self.say("help"))

    def section_title(self, section: int) -> str:
        return self._for_fingers(section, 0, self.screen.title(section))

    def paragraphs(self, section: int) -> "Iterable[tuple[str, int]]":
        for number, line in enumerate(self.screen.lines_of(section), 1):
            text = self._for_fingers(section, number, self.say.expand(line.decode()))
            if text != "-":
                yield text, WHITE
                yield "", WHITE
