"""Shares the table's room among the corners and the pool, so that every word stays in view."""

from pickpocket.ui.colours import CREAM, FELT, PANEL
from pickpocket.ui.font import font

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pickpocket.snaffle.rules import Claim
    from pickpocket.snaffle.screens.corner import Corner
    from pickpocket.snaffle.screens.layout import Layout
    from pickpocket.ui.canvas import Canvas, Rect
    from pickpocket.ui.font import Font

GUTTER = 3  # between a corner and the pool
MARGIN = 3  # on either side of a corner's words
_SIDES = ((0, 3), (1, 2))  # the seats on the left and on the right, from the top
# From the best: a font for the words, and the smallest tiles that the pool may have beside it.
_ROOMY = (("bold14", 20), ("bold11", 17), ("bold9", 15), ("bold8", 13), ("plain6", 13))
_COMPACT = (("bold11", 17), ("bold9", 14), ("bold8", 11), ("plain6", 9))
# A band's height; a corner's least and usual width; and those fonts.
_LAYOUTS = ((20, 79, 95, _ROOMY), (13, 58, 66, _COMPACT))
_LEAST_COLUMNS = 3
_WIDTH_STEP = 8
_NO_FIT = 1000


def pitch(face: "Font") -> int:
    return face.height * 4 // 3 + 1


def word_gap(face: "Font") -> int:
    return face.height // 2 + 3


def _rows(widths: "list[int]", room: int, gap: int) -> int:
    rows, x = 0, room
    for width in widths:
        if width > room:
            return _NO_FIT
        if x + width > room:
            rows, x = rows + 1, 0
        x += width + gap
    return rows


class Plan:
    """Made for each corner's words and a count of tiles in the pool.

    It has `face`, the words' font; by seat, `rects` and the words that are `shown`; and `pool`.
    """

    def __init__(self, c: "Canvas", height: int, words: "list[list[str]]", tiles: int) -> None:
        self.band, self._narrowest, usual, faces = _LAYOUTS[c.layout]
        self._height = height
        self.shown = [list(each) for each in words]
        self._sides = [[seat for seat in side if seat < len(words)] for side in _SIDES]
        for name, self._tile in faces:
            self.face = font(name)
            if not self.face.width("*") and any("*" in "".join(each) for each in words):
                continue  # it has only capitals
            self._widths = [[self.face.width(word) for word in each] for each in words]
            self._room = c.width - 2 * GUTTER - self._pool_width(tiles)
            left, right = self._need(0), self._need(1)
            if left + right <= self._room:
                break
        while left + right > self._room and self._store(1 if right > left else 0):
            left, right = self._need(0), self._need(1)
        left += max(0, min(usual - left, (self._room - left - right) // 2))
        right += max(0, min(usual - right, self._room - left - right))
        self.pool = (left + GUTTER, 0, c.width - left - right - 2 * GUTTER, height - 1)
        self.rects: list[Rect] = [self.pool] * len(words)
        self._divide(self._sides[0], 0, left)
        self._divide(self._sides[1], c.width - right, right)

    def _pool_width(self, tiles: int) -> int:
        down = (self._height - 1) // self._tile
        return max(_LEAST_COLUMNS, -(-tiles // down)) * self._tile

    def most_tiles(self) -> int:
        return (self._height - 1) // self._tile * (self.pool[2] // self._tile)

    def place(self, corner: "Corner", seat: int, words: "list[str]") -> None:
        x, y, width, height = self.rects[seat]
        corner.edge = (x - GUTTER if x else width, y, GUTTER, height)
        corner.band = (x, y, width, self.band)
        corner.below = (x, y + self.band, width, height - self.band)
        corner.face = self.face
        corner.spacing = (MARGIN, pitch(self.face), word_gap(self.face))
        corner.shown, corner.stored = tuple(self.shown[seat]), list(words)
        for word in corner.shown:
            corner.stored.remove(word)

    def _tall(self, seat: int, width: int) -> int:
        rows = _rows(self._widths[seat], width - 2 * MARGIN, word_gap(self.face))
        return self.band + rows * pitch(self.face) + 3

    def _need(self, side: int) -> int:
        """The least width that holds the words of that side, or one that is too great."""
        width = self._narrowest
        while width < self._room:
            tall = 0
            for seat in self._sides[side]:
                tall += self._tall(seat, width)
            if tall <= self._height:
                break
            width += _WIDTH_STEP
        return width

    def _store(self, side: int) -> bool:
        """Put away the side's widest word, which frees the most and is the hardest to steal."""
        widest = [(max(self._widths[n]), n) for n in self._sides[side] if self._widths[n]]
        if widest:
            width, seat = max(widest)
            at = self._widths[seat].index(width)
            del self._widths[seat][at]
            del self.shown[seat][at]
        return bool(widest)

    def _divide(self, seats: "list[int]", x: int, width: int) -> None:
        """In halves, unless one of the two needs more."""
        upper = height = self._height
        if len(seats) > 1:
            upper = min(height // 2, height - self._tall(seats[1], width))
            upper = max(upper, self._tall(seats[0], width))
            self.rects[seats[1]] = (x, upper, width, height - upper - 1)
        self.rects[seats[0]] = (x, 0, width, upper - 1)


def arrange(layout: "Layout", claim: "Claim | None" = None, newest: int = CREAM) -> None:
    """For the game as it stands, or as it would with the `claim` that is being judged."""
    game, c = layout.game, layout.canvas
    pool, words = game.after(claim) if claim else (game.pool, [p.words for p in game.players])
    if game.hidden:
        words = [list(map(game.shown, each)) for each in words]
    plan = Plan(c, layout.strip[1], words, len(pool))
    x, _, width, height = layout.pool = plan.pool
    layout.most_tiles = plan.most_tiles()
    right = x + width + GUTTER
    layout.cloths = (
        ((0, 0, x - GUTTER, height), PANEL),
        (plan.pool, FELT),
        ((right, 0, c.width - right, height), PANEL),
    )
    for seat, corner in enumerate(layout.corners):
        plan.place(corner, seat, words[seat])
        corner.update(claim.word if claim and claim.seat == seat else "")
    if claim:
        corner = layout.corners[claim.seat]
        _, x, y = ([("", 0, 0)] + list(corner.places()))[-1]
        step = plan.face.width(claim.word) // len(claim.word)
        layout.landing = (claim.word, x - 4, y - 4, step, corner.colour)
    layout.lay_out_pool(pool, newest)
