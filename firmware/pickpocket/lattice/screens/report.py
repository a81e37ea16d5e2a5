"""Every word of a lattice, to browse. A page at a time is searched for again when it is needed."""

from pickpocket.lattice.grid import points
from pickpocket.lattice.hints import left_by_length
from pickpocket.lattice.rules import LONGEST_WORD
from pickpocket.lattice.screens.board import Board, side_of
from pickpocket.lexicon.library import meaning_of
from pickpocket.lexicon.reader import EVERYDAY, OFFENSIVE
from pickpocket.lexicon.solver import PLAIN
from pickpocket.ui.bar import bar_height
from pickpocket.ui.canvas import LEFT
from pickpocket.ui.colours import CYAN, GREEN, MIST, NIGHT, PANEL, WHITE, YELLOW
from pickpocket.ui.font import CAPITALS, TEXT, font
from pickpocket.ui.screen import Screen, is_large

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pickpocket.lattice.screens.result import Result
    from pickpocket.system.keys import Key
    from pickpocket.ui.canvas import Canvas, Rect

TRACING = "tracing"
_TILE_MS = 70
# The heights of the list's heading and rows; and of a meaning under it, if not under the lattice.
_LAYOUTS = ((32, 16, 0), (24, 12, 36))
_LARGE_FOOT, _WIDE_FOOT = 76, 36  # of a meaning under both: in large text, and on a wider screen
_BOARDS_WIDTH = 320
_MEANING_LINE = 8
WORD_CODE = "WORD"  # and then its number in the list: the code of a click on a word
_FOUND = 0
# The parts of the list, in order: a kind of word, a text, a colour.
PARTS = ((EVERYDAY, "missed", YELLOW), (_FOUND, "you_found", GREEN), (PLAIN, "rarer", MIST))
_MOVES = {"F1": "LEFT", "F2": "UP", "F3": "DOWN", "F4": "RIGHT"}


class Report(Screen):
    def __init__(self, result: "Result") -> None:
        super().__init__(result.app)
        self._result = result
        self._by_length = False  # longest first, or else from A to Z and yours as you found them
        self.game = result.game
        self._lobby = result.lobby
        self._found = found = result.found
        self.hint_size = result.hint_size
        missed = max(0, self._lobby.solver.count(EVERYDAY) - found.everyday)
        self.sizes = (missed, found.count, max(0, result.total() - found.count - missed))
        # Where the words had to be shelved, there is no room to look meanings up.
        self._defines = self._lobby.lexicon.has_meanings() and not self.game.text
        self.lay_out()
        self.board = Board(self.game.grid, self._lobby.settings)
        self.index = 0
        self.news = ""  # in the list's heading, until the next key
        self.restart()

    def lay_out(self) -> None:
        c = self.app.canvas
        self._top, self._pitch, self._foot_room = _LAYOUTS[c.layout]
        foot = _LARGE_FOOT if is_large(self.app) else _WIDE_FOOT if c.width > _BOARDS_WIDTH else 0
        self._foot = foot or self._foot_room if self._defines else 0
        height = c.full_height - bar_height(c, self.hint_size)
        self.rows = (height - self._top - self._foot) // self._pitch

    def is_fetched(self) -> bool:
        return self._part > 2

    def restart(self) -> None:
        order = "L alphabetical" if self._by_length else "L longest_first"
        saving = tuple(hint for hint in self._result.hints if hint == "S save")
        self.hints = ("UPDOWN move", "ENTER page", "BREAK back", order, "LEFTRIGHT ends") + saving
        self._first = -1
        self._go(self.index)

    def share(self) -> "tuple[str, str]":
        return self._result.share()

    def report(self) -> "dict[str, object] | None":
        return self._result.report()

    def _go(self, index: int) -> None:
        self.index = max(0, min(index, sum(self.sizes) - 1))
        first = self.index - self.index % self.rows
        if first != self._first:
            self._first = first
            self.page: list[tuple[str, int]] = []  # each word, and its part
            self._part = -1  # the last that was asked for its share of the page
            self._fetching = False
        self.chosen = ""
        self._choose()

    def _choose(self) -> None:
        path = None
        if self.is_fetched() and self.index - self._first < len(self.page):
            self.chosen = self.page[self.index - self._first][0]
            path = self.game.grid.find_path(self.chosen)
        self.meaning: str | None = None if self.chosen and self._defines else ""  # None: due
        self._path = path or []
        self.board.light(self._path)
        self.app.motion.start(TRACING, _TILE_MS * len(self._path) + 1)

    def _take(self, word: str, marks: int = 0, path: object = None) -> None:
        self.page.append((word, self._part))

    def _sort_in(self, word: str, marks: int = 0, path: object = None) -> None:
        """Told of every word of the part. Each length's next place in the page is in `_places`."""
        place = self._places[len(word)]
        self._places[len(word)] += 1
        if self._filled <= place < len(self.page):
            self.page[place] = word, self._part

    def _fetch(self, kind: int, first: int, number: int) -> None:
        """Begin to add so many words of that kind to the page, from its number `first`."""
        solver, take, longest = self._lobby.solver, self._take, self._lobby.lexicon.longest
        if self._by_length:
            longest = max(longest, LONGEST_WORD + 1)
            counts = left_by_length(solver, self._found, kind, longest)
            for word, _ in self._found.items() if kind == _FOUND else ():
                counts[len(word)] += 1
            self._filled = len(self.page)
            self._places = [self._filled - first + sum(counts[n + 1 :]) for n in range(longest + 1)]
            self.page += [("", self._part)] * number
            take, first, number = self._sort_in, 0, self.sizes[self._part]
        if kind != _FOUND:
            solver.browse(kind, first, number, take, self._found)
            self._fetching = True
            return
        for index, (word, marks) in enumerate(self._found.items()):
            if first <= index < first + number:
                take(self.game.shown(word, marks))

    def work(self) -> bool:
        if self._fetching:
            self._fetching = self._lobby.solver.step(self.app.slice_us)
        elif self._part < 2:
            self._part += 1
            first = self._first + len(self.page) - sum(self.sizes[: self._part])
            number = min(self.rows - len(self.page), self.sizes[self._part] - first)
            if number > 0 and first >= 0:
                self._fetch(PARTS[self._part][0], first, number)
        elif self._part == 2:
            self._part = 3
            self._choose()
            self.app.renderer.redraw()
        elif self.meaning is None:
            self.screens.soon(self._look_up)
        else:
            return self._result.file()
        return True

    def refresh(self) -> None:
        self.meaning = None

    def _look_up(self) -> None:
        lexicon = self._lobby.lexicon
        is_rude = not self._path or lexicon.lookup(self.chosen) & OFFENSIVE
        self.meaning = "" if is_rude else meaning_of(lexicon, self.chosen)
        self.app.renderer.redraw()

    def key(self, key: "Key") -> None:
        move = _MOVES.get(key.code, key.nav)
        count, self.news = sum(self.sizes), ""
        if key.code in ("ENTER", "SPACE"):
            self._go(self._first + self.rows if self._first + self.rows < count else 0)
        elif key.code == "L":
            self._by_length = not self._by_length
            self.index = 0
            self.restart()
        elif key.code == "S":
            self.news = self._result.save()
            self.restart()
        elif move.startswith(WORD_CODE):
            self._go(int(move[len(WORD_CODE) :]))
        elif move == "BREAK":
            self.screens.pop()
        elif move in _MOVES.values():
            steps = {"LEFT": -count, "UP": -1, "DOWN": 1, "RIGHT": count}
            self._go(self.index + steps[move])

    def draw(self, c: "Canvas") -> None:
        side = side_of(c) if self._foot_room else min(side_of(c), c.height - self._foot)
        self.board.draw(c, side)
        self.board.draw_trace(c, self.app.motion.part(TRACING))
        x, width, row = side + 2, c.width - side - 3, self.index - self._first
        worth = self.chosen and "%s +%d" % (self.chosen, points(len(self.chosen)))
        room = c.height - side - 1
        foot = c.height - self._foot
        if self._defines and self._foot_room:
            self._draw_meaning(c, (x, foot, width, self._foot - 1), "")
        elif self._defines:
            rect = (
                (1, foot, c.width - 2, self._foot - 1)
                if self._foot
                else (1, side, side - 2, min(60, room))
            )
            self._draw_meaning(c, rect, worth and worth + "  ")
        elif not self._foot_room:
            rect = (1, side, side - 2, min(44, room))
            if c.area(rect, worth, PANEL) and worth:
                c.write(worth, rect, WHITE, CAPITALS[2:])
        page = self.page if self.is_fetched() else []
        rect = (x, 0, width, self._top)
        is_due = c.area(rect, (self.index, len(page), self.news))
        if is_due and self.news:
            c.write(self.news, rect, GREEN, c.body, LEFT)
        elif is_due:
            place = "%d/%d" % (min(self.index + 1, sum(self.sizes)), sum(self.sizes))
            _, name, colour = PARTS[page[row][1] if row < len(page) else 2]
            half = self._top // 2
            c.write(self.say(name) if page else "", (x, 0, width, half), colour, c.body, LEFT)
            c.write(place, (x, half, width, half), MIST, c.small, LEFT)
        for index, entry in enumerate(page):
            rect = (x, self._top + index * self._pitch, width, self._pitch)
            if c.area(rect, (entry, index == row)):
                self._draw_word(c, rect, entry[0], entry[1], index - row)

    def _draw_meaning(self, c: "Canvas", rect: "Rect", before: str) -> None:
        x, y, width, height = rect
        text = before + (self.meaning or "")
        if c.area(rect, (before, self.meaning), PANEL) and self.meaning is not None and text:
            text = font("plain6").clip(text, width - 4, height // _MEANING_LINE)
            c.write(
                text, (x + 2, y, width - 4, height), WHITE, TEXT if is_large(self.app) else c.small
            )

    def _draw_word(self, c: "Canvas", rect: "Rect", word: str, part: int, away: int) -> None:
        """`away` is how many rows it lies below the chosen one."""
        x, y, width, height = rect
        kind, _, colour = PARTS[part]
        if not away:
            c.box(x, y, width, height, CYAN)
        text = "✓" + word if kind == _FOUND else word
        while font("plain6").width(text) > width - 4:  # its tiles still show all of it
            text = text.rstrip(".")[:-1] + ".."
        c.write(text, (x + 2, y, width - 4, height), colour if away else NIGHT, c.body, LEFT)
        if c.takes_clicks:
            c.button(rect, WORD_CODE + str(self.index + away))
