"""Where the corners, the pool and the strip under them lie, and how they are drawn."""

from pickpocket.ui.canvas import CAPITALS, LEFT, RIGHT
from pickpocket.ui.colours import CREAM, FELT, MIST, NIGHT, PANEL, SEATS, WHITE
from pickpocket.ui.font import Font, font
from pickpocket.ui.screen import hint_height

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pickpocket.app import App
    from pickpocket.snaffle.entry import Entry
    from pickpocket.snaffle.rules import Game, Player
    from pickpocket.ui.canvas import Canvas


class Layout:
    def __init__(self, app: "App", players: int) -> None:
        c = app.canvas
        side, strip, self._band = (66, 27, 13) if c.compact else (96, 42, 20)
        self._fonts = CAPITALS[3:] if c.compact else CAPITALS[2:-1]
        self.figures = CAPITALS[4 if c.compact else 2 :]
        self._tiles = (26, 20, 17, 14, 11, 9) if c.compact else (40, 30, 24, 20, 17, 15, 13)
        height = app.frame.height - hint_height(c, 1) - strip
        self._say = app.say
        self.strip = (0, height, c.width, strip)
        self.pool = (side + 2, 0, c.width - 2 * side - 4, height - 1)
        half = height // 2
        # A player with nobody below takes the whole side.
        self.corners = [
            (0, 0, side, half - 1 if players > 3 else height - 1),
            (c.width - side, 0, side, half - 1 if players > 2 else height - 1),
            (c.width - side, half, side, height - half - 1),
            (0, half, side, height - half - 1),
        ]

    def _arrange(self, seat: int, words: "list[str]") -> "tuple[Font, list[str]] | None":
        """The largest font in which the words fit: a word a line if possible."""
        _, _, width, height = self.corners[seat]
        for name in self._fonts:
            face = font(name)
            for gap in ("\n", "  "):
                lines = face.wrap(gap.join(words), width - 5)
                whole = name == self._fonts[-1] or "-" not in "".join(lines)
                if whole and len(lines) * (face.height * 4 // 3 + 1) < height - self._band:
                    return face, lines
        return None

    def fits(self, seat: int, words: "list[str]") -> bool:
        return self._arrange(seat, words) is not None

    def draw_table(
        self, c: "Canvas", game: "Game", keys: "list[str]", lit: int, newest: int
    ) -> None:
        """`lit` is the seat whose initials flash, and `newest` the colour of the last tile."""
        for seat, player in enumerate(game.players):
            self._draw_corner(c, seat, player, keys[seat], seat == lit)
        self._draw_pool(c, game.pool, newest)

    def _draw_corner(self, c: "Canvas", seat: int, player: "Player", key: str, lit: bool) -> None:
        x, y, width, height = self.corners[seat]
        band, score = self._band, str(player.score())
        if c.area((x, y, width, band), (score, lit, player.stored)):
            c.box(x, y, width, band, SEATS[seat])
            face = font(self.figures[0])
            span = face.width(player.initials)
            if lit:
                c.box(x + 1, y + 1, span + 4, band - 2, NIGHT)
            top = y + (band - face.height) // 2
            end = c.text(player.initials, x + 3, top, WHITE if lit else NIGHT, face) + 3
            if key:
                cap = "plain6" if c.compact else "bold8"
                end = c.keycap(key, end, y + (band - font(cap).height - 4) // 2, cap, WHITE)
            c.write(score, (end + 1, y, x + width - end - 3, band), NIGHT, self.figures, RIGHT)
        words = player.words[player.stored :]
        if c.area((x, y + band, width, height - band), (words, player.stored), PANEL):
            # A mark for each stored word runs along the bottom edge.
            for index in range(min(player.stored, width // 4 - 1)):
                c.fill(x + 3 + index * 4, y + height - 1, 3, 1, MIST)
            face, lines = self._arrange(seat, words) or (font("plain6"), [])
            y += band + face.height // 4 + 1
            for line in lines:
                c.text(line.strip(), x + 3, y, WHITE, face)
                y += face.height * 4 // 3 + 1

    def _draw_pool(self, c: "Canvas", letters: str, newest: int) -> None:
        x, y, width, height = self.pool
        if not c.area(self.pool, (letters, newest), FELT):
            return
        for size in self._tiles:
            across = width // size
            if across * (height // size) >= len(letters):
                break
        x += (width - across * size + 1 + size // 20) // 2
        y += min(3, (height % size + 1) // 2)
        for index, letter in enumerate(letters):
            colour = newest if index == len(letters) - 1 else CREAM
            c.tile(letter, x + index % across * size, y + index // across * size, size, colour)

    def draw_news(self, c: "Canvas", game: "Game", prompt: str, news: str) -> None:
        if not c.area(self.strip, (prompt, news, game.left())):
            return
        _, y, width, height = self.strip
        bag, line = (32, 10) if c.compact else (44, 15)
        x = width - bag
        c.box(x, y, bag, height - 1, PANEL)
        c.write(str(game.left()), (x, y, bag, height - line), WHITE, self.figures)
        c.write(self._say("left"), (x, y + height - line - 2, bag, line), MIST, c.small)
        if font("plain8").width(news) <= (x - 6 if c.compact else x * 3 // 2):  # else it needs all
            colour = SEATS[game.turn()] if game.left() else MIST
            c.write(prompt, (3, y + 1, x - 6, line + 1), colour, c.body, LEFT)
            y, height = y + line + 1, height - line - 1
        c.write(news, (3, y, x - 6, height - 1), WHITE, c.body, LEFT)

    def draw_entry(self, c: "Canvas", entry: "Entry", title: str, invitation: str) -> None:
        if not c.area(self.strip, (entry.text, title), SEATS[entry.seat]):
            return
        x, y, width, height = self.strip
        if len(entry.text) < 32:
            line = 12 if c.compact else 16
            c.write(title, (3, y, width - 6, line), NIGHT, c.body, LEFT)
            x, y, width, height = 2, y + line, width - 4, height - line - 2
        c.box(x, y, width, height, NIGHT)
        colour, fonts = (WHITE, CAPITALS[2:]) if entry.text else (MIST, c.small)
        c.write(entry.text or invitation, (x + 3, y, width - 4, height), colour, fonts, LEFT)
