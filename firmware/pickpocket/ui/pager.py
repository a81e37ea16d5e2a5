"""Text of any length, a page at a time; and the help that uses it."""

from pickpocket.system.assets import open_asset
from pickpocket.ui.colours import WHITE
from pickpocket.ui.font import font
from pickpocket.ui.screen import Screen, heading
from pickpocket.ui.texts import COMMON, DEFAULT_LANGUAGE, HELP_FILE, HOME, text_folder

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator, Sequence

    from pickpocket.app import App
    from pickpocket.system.keys import Key
    from pickpocket.ui.canvas import Canvas

_LAST_PAGE = -1
_PIECE = 128  # bytes
# What is added to each line; the height that is not for text; the margin above it; and the count of
# empty lines between paragraphs of help.
_LAYOUTS = ((2, 54, 8, 1), (-1, 34, 4, 0))


class Pager(Screen):
    """A subclass gives `sections`, `title` and `paragraphs`. Only the page in view is kept."""

    hints: "Sequence[str]" = ("LEFTRIGHT page", "BREAK back")
    sections = 1

    def __init__(self, app: "App") -> None:
        super().__init__(app)
        self.lay_out()
        self.turn_to(0, 0)

    def lay_out(self) -> None:
        c = self.app.canvas
        self.face = font(c.body[0])
        self.line_width = c.width - 14
        leading, taken, self._margin, self.blank_lines = _LAYOUTS[c.layout]
        self._pitch = self.face.line + leading
        self.rows = (c.full_height - taken) // self._pitch

    def title(self, section: int) -> str:
        raise NotImplementedError

    def paragraphs(self, section: int) -> "Iterator[tuple[str, int]]":
        """Each with its colour."""
        raise NotImplementedError

    def turn_to(self, section: int, page: int) -> None:
        self.section, self.page, self._more = section, 0, False
        self._title = self.title(section)
        self._lines: list[tuple[str, int]] = []
        for text, colour in self.paragraphs(section):
            for line in self.face.wrap(text, self.line_width):
                if len(self._lines) == self.rows:
                    if self.page == page:
                        self._more = True
                        return
                    self.page += 1
                    self._lines = []
                self._lines.append((line, colour))

    def key(self, key: "Key") -> None:
        if key.nav in ("RIGHT", "DOWN", "ENTER"):
            if self._more:
                self.turn_to(self.section, self.page + 1)
            elif self.section + 1 < self.sections:
                self.turn_to(self.section + 1, 0)
            elif key.nav == "ENTER":
                self.screens.pop()
        elif key.nav in ("LEFT", "UP"):
            if self.page:
                self.turn_to(self.section, self.page - 1)
            elif self.section:
                self.turn_to(self.section - 1, _LAST_PAGE)
        elif key.nav in ("BREAK", "HELP", "STORED"):
            self.screens.pop()

    def draw(self, c: "Canvas") -> None:
        note = "%d/%d" % (self.section + 1, self.sections) if self.sections > 1 else ""
        rect = heading(c, self._title, note + " →" if self._more else note)
        if c.area(rect, (self.section, self.page)):
            y = rect[1] + self._margin
            for line, colour in self._lines:
                c.text(line, 7, y, colour, self.face)
                y += self._pitch


def read_help(language: str, package: str) -> "list[bytes]":
    """Its sections. It is read in pieces, since a game's heap may have no hole for the whole."""
    name = "/" + (COMMON if package == HOME else package) + HELP_FILE
    sections, piece = [b""], bytearray(_PIECE)
    try:
        with open_asset(text_folder(language, package) + name) as file:
            while count := file.readinto(piece):  # type: ignore[attr-defined]
                sections += (sections.pop() + piece[:count]).split(b"\n# ")
    except OSError:
        if language != DEFAULT_LANGUAGE:
            return read_help(DEFAULT_LANGUAGE, package)
    return sections


class Help(Pager):
    """Shows the package's NAME_help.txt, in which a line `# Title` starts each section.

    A line that starts with + is only for keyboards on which some things take two keys.
    """

    def __init__(self, app: "App") -> None:
        self._texts = read_help(app.say.language, app.package)
        self.sections = len(self._texts)
        super().__init__(app)

    def title(self, section: int) -> str:
        return self._texts[section].partition(b"\n")[0].decode().lstrip("# ")

    def lines_of(self, section: int) -> "list[bytes]":
        return self._texts[section].strip().split(b"\n")[1:]

    def paragraphs(self, section: int) -> "Iterator[tuple[str, int]]":
        for index, line in enumerate(self.lines_of(section)):
            if line.startswith(b"+") and " " not in self.app.keys.label("HELP"):
                continue
            if index and self.blank_lines:
                yield "", WHITE
            yield self.say.expand(line.decode().lstrip("+ ")), WHITE
