"""The corners and the pool as they are drawn, and the tiles that move between them."""

from pickpocket.snaffle.screens.corner import Corner
from pickpocket.ui.bar import bar_height
from pickpocket.ui.colours import CLEAR, CREAM, NIGHT
from pickpocket.ui.motion import WHOLE
from pickpocket.ui.screen import SMALL_HINTS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pickpocket.app import App
    from pickpocket.snaffle.rules import Game
    from pickpocket.ui.canvas import Canvas, Rect

TURNING, FLYING, COUNTING = "turning", "flying", "counting"  # the movements
# The strip's height; the size of a flying tile; and the sizes that the pool's tiles may have.
_LAYOUTS = ((42, 17, (40, 30, 24, 20, 17, 15, 13)), (27, 12, (26, 20, 17, 14, 11, 9)))


def table_height(c: "Canvas") -> int:
    return c.full_height - bar_height(c, SMALL_HINTS) - _LAYOUTS[c.layout][0]


class Layout:
    """`keys` has each seat's PICK key, or "". Under it is room for a `strip`.

    It cannot be drawn until `arrange` has given it these.
    """

    pool: "Rect"
    most_tiles: int  # that the pool has room for
    cloths: "tuple[tuple[Rect, int], ...]"
    landing: "tuple[str, int, int, int, int]"  # a claim's word, its place, spacing and colour

    def __init__(self, app: "App", game: "Game", keys: "list[str]") -> None:
        self.canvas = app.canvas
        self.game = game
        self._motion = app.motion
        self.flights: list[tuple[str, int, int]] = []  # each a letter, and from where
        self.corners = [Corner(player, key) for player, key in zip(game.players, keys)]
        self.measure()

    def measure(self, more: int = 0) -> None:
        """The strip is higher than usual by `more`."""
        c = self.canvas
        strip, self.flying_size, _ = _LAYOUTS[c.layout]
        top = table_height(c) - more
        self.strip = (0, top, c.width, strip + more)
        self._whole = (0, 0, c.width, top)

    def lay_out_pool(self, letters: str, newest: int) -> None:
        x, y, width, height = self.pool
        for size in _LAYOUTS[self.canvas.layout][2]:
            across = width // size
            if across * (height // size) >= len(letters):
                break
        self.size, self.across, self.newest = size, across, newest
        self.left = x + (width - across * size + 1 + size // 20) // 2
        y += min(3, (height % size + 1) // 2)
        row, column = divmod(len(letters) - 1, across)
        self.edge_on = (self.left + column * size + size // 2 - 1, y + row * size, 2, size - 2)
        # Each row is an area, whose state is its letters, and its last tile's colour and inset.
        # Empty ones are there too, since one more area would have all later ones sent again.
        self._rows: list[tuple[Rect, tuple[str, int, int]]] = []
        for start in range(0, max(len(letters), height // size * across), across):
            colour = newest if start < len(letters) <= start + across else CREAM
            rect = (x, y + start // across * size, width, size)
            self._rows.append((rect, (letters[start : start + across], colour, 0)))
        for seat, player in enumerate(self.game.players):
            if player.safe:
                self.corners[seat].mark([w for w in player.words if self.game.is_safe(seat, w)])

    def draw(self, c: "Canvas", turn: int = -1, lit: bool = False) -> None:
        """In the corner whose `turn` it is, the initials are `lit` and the edge glows by turns."""
        motion = self._motion
        for rect, colour in self.cloths:
            c.area(rect, None, colour)
        self._draw_flights(c)
        for seat, corner in enumerate(self.corners):
            score = motion.between(COUNTING, corner.last_score, corner.score)
            corner.draw(c, lit and seat == turn, score)
        self._draw_glow(c, turn, turn >= 0 and motion.enabled and not lit)
        inset = motion.between(TURNING, self.size // 5, 0)
        for rect, state in self._rows:
            if inset and state[1] != CREAM:
                state = state[0], state[1], inset
            if c.area(rect, state, CLEAR) and state[0]:
                self._draw_row(c, rect[1], state[0], state[1], state[2])

    def _draw_glow(self, c: "Canvas", turn: int, bright: bool) -> None:
        """Its rect is empty while it is out, so that nothing is sent for it."""
        x, y, width, height = self.corners[turn].edge
        colour = self.corners[turn].colour
        c.area((x, y, width, height if bright else 0), colour, colour)

    def _draw_row(self, c: "Canvas", y: int, letters: str, last: int, inset: int) -> None:
        old = c.before[0] if c.before else ""
        kept = c.keep_tiles(len(old) - 1) if old and letters.startswith(old) else 0
        x, size = self.left + kept * self.size, self.size
        for letter in letters[kept:-1]:
            c.tile(letter, x, y, size)
            x += size
        c.tile(letters[-1], x, y, size, last, NIGHT, "bold", inset)

    def _draw_flights(self, c: "Canvas") -> None:
        """They pass under all the letters. The first frame, which is the answer, has none."""
        motion = self._motion
        part = motion.part(FLYING) % WHOLE
        if c.area(self._whole, part, CLEAR) and part:
            word, left, to_y, step, colour = self.landing
            for letter, x, y in self.flights:
                to_x = left + step * word.index(letter)
                x, y = motion.between(FLYING, x, to_x), motion.between(FLYING, y, to_y)
                c.tile(letter, x, y, self.flying_size, colour)
