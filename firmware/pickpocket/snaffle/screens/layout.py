"""The corners and the pool as they are drawn, and the tiles that move between them."""

from pickpocket.snaffle.race import NOBODY
from pickpocket.snaffle.screens.corner import Corner
from pickpocket.snaffle.screens.plan import GUTTER, Plan
from pickpocket.ui.bar import bar_height
from pickpocket.ui.colours import CLEAR, CREAM, FELT, NIGHT, PANEL
from pickpocket.ui.motion import WHOLE
from pickpocket.ui.screen import SMALL_HINTS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pickpocket.app import App
    from pickpocket.snaffle.rules import Claim, Game
    from pickpocket.ui.canvas import Canvas, Rect

TURNING, FLYING, COUNTING = "turning", "flying", "counting"  # the movements
_MOST_FLYING = 6
# The strip's height; the size of a flying tile; and the sizes that the pool's tiles may have.
_LAYOUTS = ((42, 17, (40, 30, 24, 20, 17, 15, 13)), (27, 12, (26, 20, 17, 14, 11, 9)))


def table_height(c: "Canvas") -> int:
    return c.full_height - bar_height(c, SMALL_HINTS) - _LAYOUTS[c.layout][0]


class Layout:
    """`keys` has each seat's PICK key, or "". Under it is room for a `strip`."""

    def __init__(self, app: "App", game: "Game", keys: "list[str]") -> None:
        self._canvas = c = app.canvas
        self._motion = app.motion
        self._height = table_height(c)
        strip, self._flying_size, _ = _LAYOUTS[c.layout]
        self.strip = (0, self._height, c.width, strip)
        self._whole = (0, 0, c.width, self._height)
        self._flights: list[tuple[str, int, int, int, int]] = []  # a letter, from where, to where
        self._game = game
        self.corners = [Corner(player, key) for player, key in zip(game.players, keys)]
        self.lay_out()

    def lay_out(self, claim: "Claim | None" = None) -> None:
        """The game as it stands, or as it would with the `claim` that is being judged."""
        game = self._game
        pool, words = game.after(claim) if claim else (game.pool, [p.words for p in game.players])
        self.plan = Plan(self._canvas, self._height, words, len(pool))
        x, _, width, height = self.plan.pool
        right = x + width + GUTTER
        self._cloths = (
            ((0, 0, x - GUTTER, height), PANEL),
            (self.plan.pool, FELT),
            ((right, 0, self._canvas.width - right, height), PANEL),
        )
        for seat, corner in enumerate(self.corners):
            claimed = claim.word if claim and claim.seat == seat else ""
            corner.place(self.plan, seat, words[seat], claimed)
        self._lay_out_pool(pool, CREAM)

    def add_tile(self, colour: int) -> None:
        """Nothing else moves for it, as long as the pool has room."""
        if not self.plan.holds(len(self._game.pool)):
            self.lay_out()
        self._lay_out_pool(self._game.pool, colour)

    def _lay_out_pool(self, letters: str, newest: int) -> None:
        x, y, width, height = self.plan.pool
        for size in _LAYOUTS[self._canvas.layout][2]:
            across = width // size
            if across * (height // size) >= len(letters):
                break
        self._size, self._across = size, across
        self._left = x + (width - across * size + 1 + size // 20) // 2
        y += min(3, (height % size + 1) // 2)
        # Each row is an area, whose state is its letters, and its last tile's colour and inset.
        self._rows: list[tuple[Rect, tuple[str, int, int]]] = []
        for start in range(0, len(letters), across):
            colour = newest if len(letters) <= start + across else CREAM
            rect = (x, y + start // across * size, width, size)
            self._rows.append((rect, (letters[start : start + across], colour, 0)))
        for seat, player in enumerate(self._game.players):
            if player.safe:
                self.corners[seat].mark([w for w in player.words if self._game.is_safe(seat, w)])

    def show_claim(self, claim: "Claim") -> None:
        """Its tiles fly to the claimer's corner: from other corners, and from the pool."""
        starts: list[tuple[str, int, int]] = []
        for owner, old in claim.taken:
            for word, x, y in self.corners[owner].places():
                if word == old:
                    starts += [(each, x + self._flying_size * at, y) for at, each in enumerate(old)]
                    break
        pool = self._game.pool
        for letter in claim.added:
            row, column = divmod(pool.index(letter), self._across)
            pool = pool.replace(letter, " ", 1)
            starts.append((letter, self._left + column * self._size, row * self._size))
        self.lay_out(claim)
        places = list(self.corners[claim.seat].places())
        _, x, y = places[-1] if places else ("", 0, 0)
        step = self.plan.face.width(claim.word) // len(claim.word)
        self._flights = [
            start + (x + step * claim.word.index(start[0]) - 4, y - 4)
            for start in starts[-_MOST_FLYING:]
        ]
        self._colour = self.corners[claim.seat].colour
        self._motion.start(FLYING, 400)

    def draw(self, c: "Canvas", turn: int = NOBODY, lit: bool = False) -> None:
        """In the corner whose `turn` it is, the initials are `lit` and the edge glows by turns."""
        motion = self._motion
        for rect, colour in self._cloths:
            c.area(rect, None, colour)
        self._draw_flights(c)
        for seat, corner in enumerate(self.corners):
            score = motion.between(COUNTING, corner.last_score, corner.score)
            corner.draw(c, lit and seat == turn, score)
        self._draw_glow(c, turn, turn != NOBODY and motion.enabled and not lit)
        inset = motion.between(TURNING, self._size // 5, 0)
        for rect, state in self._rows:
            if inset and state[1] != CREAM:
                state = state[0], state[1], inset
            if c.area(rect, state, CLEAR):
                self._draw_row(c, rect[1], state[0], state[1], state[2])

    def _draw_glow(self, c: "Canvas", turn: int, bright: bool) -> None:
        """Its rect is empty while it is out, so that nothing is sent for it."""
        x, y, width, height = self.corners[turn].rect
        colour = self.corners[turn].colour
        c.area((x - GUTTER if x else width, y, GUTTER, height if bright else 0), colour, colour)

    def _draw_row(self, c: "Canvas", y: int, letters: str, last: int, inset: int) -> None:
        old = c.before[0] if c.before else ""
        kept = c.keep_tiles(len(old) - 1) if old and letters.startswith(old) else 0
        x, size = self._left + kept * self._size, self._size
        for letter in letters[kept:-1]:
            c.tile(letter, x, y, size)
            x += size
        c.tile(letters[-1], x, y, size, last, NIGHT, "bold", inset)

    def _draw_flights(self, c: "Canvas") -> None:
        """They pass under all the letters. The first frame, which is the answer, has none."""
        motion = self._motion
        part = motion.part(FLYING) % WHOLE
        if c.area(self._whole, part, CLEAR) and part:
            for letter, x, y, to_x, to_y in self._flights:
                x, y = motion.between(FLYING, x, to_x), motion.between(FLYING, y, to_y)
                c.tile(letter, x, y, self._flying_size, self._colour)
