"""Where the corners, the pool and the strip under them lie, and how the last two are drawn."""

from pickpocket.snaffle.screens.corner import Corner, figure_fonts
from pickpocket.ui.bar import bar_height
from pickpocket.ui.canvas import LEFT
from pickpocket.ui.colours import CREAM, FELT, MIST, NIGHT, PANEL, SEATS, WHITE
from pickpocket.ui.font import CAPITALS, font
from pickpocket.ui.screen import SMALL_HINTS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pickpocket.app import App
    from pickpocket.snaffle.entry import Entry
    from pickpocket.snaffle.rules import Game
    from pickpocket.ui.canvas import Canvas, Rect

_LONGEST_UNDER_A_TITLE = 31


class Layout:
    """`keys` has each seat's PICK key, or "". After a move, `lay_out` works out what is where."""

    def __init__(self, app: "App", keys: "list[str]") -> None:
        c = app.canvas
        side, strip = (66, 27) if c.compact else (96, 42)
        self._sizes = (26, 20, 17, 14, 11, 9) if c.compact else (40, 30, 24, 20, 17, 15, 13)
        height = c.full_height - bar_height(c, SMALL_HINTS) - strip
        self._say = app.say
        self._strip = (0, height, c.width, strip)
        self._pool = (side + 2, 0, c.width - 2 * side - 4, height - 1)
        half = height // 2
        # A player with nobody below takes the whole side.
        places = (
            (0, 0, side, half - 1 if len(keys) > 3 else height - 1),
            (c.width - side, 0, side, half - 1 if len(keys) > 2 else height - 1),
            (c.width - side, half, side, height - half - 1),
            (0, half, side, height - half - 1),
        )
        self.corners = [Corner(c, places[seat], SEATS[seat], key) for seat, key in enumerate(keys)]

    def lay_out(self, game: "Game", newest: int) -> None:
        for corner, player in zip(self.corners, game.players):
            corner.lay_out(player)
        self.lay_out_pool(game.pool, newest)

    def lay_out_pool(self, letters: str, newest: int) -> None:
        """`newest` is the colour of the last tile."""
        x, y, width, height = self._pool
        for size in self._sizes:
            across = width // size
            if across * (height // size) >= len(letters):
                break
        self.newest, self._size = newest, size
        self._left = x + (width - across * size + 1 + size // 20) // 2
        y += min(3, (height % size + 1) // 2)
        # Each row is an area, with its letters and its last tile's colour as its state.
        self._rows: list[tuple[Rect, tuple[str, int]]] = []
        for row in range(height // size):
            start, end = row * across, (row + 1) * across
            colour = newest if start < len(letters) <= end else CREAM
            tiles = letters[start:end] if start < len(letters) else ""
            self._rows.append(((x, y + row * size, width, size), (tiles, colour)))

    def draw_table(self, c: "Canvas", lit: int) -> None:
        """`lit` is the seat whose initials flash."""
        for seat, corner in enumerate(self.corners):
            corner.draw(c, seat == lit)
        c.area(self._pool, None, FELT)
        for rect, state in self._rows:
            if c.area(rect, state, FELT):
                self._draw_row(c, rect[1], state[0], state[1])

    def _draw_row(self, c: "Canvas", y: int, letters: str, last: int) -> None:
        for index, letter in enumerate(letters):
            colour = last if index == len(letters) - 1 else CREAM
            c.tile(letter, self._left + index * self._size, y, self._size, colour)

    def draw_news(self, c: "Canvas", game: "Game", prompt: str, news: str) -> None:
        if c.area(self._strip, (prompt, news, game.left())):
            self._fill_news(c, game, prompt, news)

    def _fill_news(self, c: "Canvas", game: "Game", prompt: str, news: str) -> None:
        _, y, width, height = self._strip
        bag, line = (32, 10) if c.compact else (44, 15)
        x = width - bag
        c.box(x, y, bag, height - 1, PANEL)
        c.write(str(game.left()), (x, y, bag, height - line), WHITE, figure_fonts(c))
        c.write(self._say("left"), (x, y + height - line - 2, bag, line), MIST, c.small)
        if font("plain8").width(news) <= (x - 6 if c.compact else x * 3 // 2):  # else it needs all
            colour = SEATS[game.turn()] if game.left() else MIST
            c.write(prompt, (3, y + 1, x - 6, line + 1), colour, c.body, LEFT)
            y, height = y + line + 1, height - line - 1
        c.write(news, (3, y, x - 6, height - 1), WHITE, c.body, LEFT)

    def draw_entry(self, c: "Canvas", entry: "Entry", title: str, invited: bool) -> None:
        if c.area(self._strip, (entry.text, title), SEATS[entry.seat]):
            self._fill_entry(c, entry.text, title, invited)

    def _fill_entry(self, c: "Canvas", text: str, title: str, invited: bool) -> None:
        x, y, width, height = self._strip
        if len(text) <= _LONGEST_UNDER_A_TITLE:
            line = 12 if c.compact else 16
            c.write(title, (3, y, width - 6, line), NIGHT, c.body, LEFT)
            x, y, width, height = 2, y + line, width - 4, height - line - 2
        c.box(x, y, width, height, NIGHT)
        if text:
            c.write(text, (x + 3, y, width - 4, height), WHITE, CAPITALS[2:], LEFT)
        elif invited:
            c.write(self._say("type_word"), (x + 3, y, width - 4, height), MIST, c.small, LEFT)
