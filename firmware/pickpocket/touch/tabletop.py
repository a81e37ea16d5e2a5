"""Snaffle's players and pool, in a rectangle of any shape."""

from pickpocket.snaffle.screens.layout import COUNTING, TURNING
from pickpocket.touch.parts import cells, inside
from pickpocket.ui.canvas import LEFT, RIGHT
from pickpocket.ui.colours import CREAM, FELT, GREEN, NIGHT, PANEL, SEATS, WHITE, YELLOW
from pickpocket.ui.font import CAPITALS, font

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from pickpocket.snaffle.rules import Claim
    from pickpocket.snaffle.screens.layout import Layout
    from pickpocket.ui.canvas import Canvas, Rect
    from pickpocket.ui.motion import Motion

# From the best: a font for the words, and the smallest tiles that the pool may have beside it.
_FACES = (("bold14", 33), ("bold11", 26), ("bold9", 21), ("bold8", 17), ("plain6", 11))
_TILES = (57, 45, 38, 33, 28, 25, 23, 21, 19, 17, 15, 13, 11, 9)
_USUAL_TILE = 38
_ROWS, _COLUMNS = ((0, 1), (3, 2)), ((0, 3), (1, 2))  # of seats, which go clockwise
_WIDE = 330  # from here, the players are beside the pool and not over and under it
_SIDES = (26, 32, 38)  # hundredths of the width that each side may take
_BAND = 22
_PADDING = 5
_NO_FIT = 9999


class Tabletop:
    """`stored` has, by seat, the words that it had no room for."""

    def __init__(self, layout: "Layout", motion: "Motion") -> None:
        self._layout = layout
        self._motion = motion
        self._planned: object = None
        self.stored: list[list[str]] = [[] for _ in layout.corners]

    def _places(self, seat: int, width: int) -> "list[tuple[int, int]]":
        """Each word's x and line."""
        face, places, x, line = self._face, [], 0, 0
        width -= 2 * _PADDING
        for word in self._shown[seat]:
            wide = face.width(word)
            if x and x + wide > width:
                x, line = 0, line + 1
            places.append((x, line if wide <= width else _NO_FIT))
            x += wide + face.height // 2 + 4
        return places

    def _need(self, seat: int, width: int) -> int:
        lines = max([line + 1 for _, line in self._places(seat, width)] + [0])
        return _BAND + lines * self._pitch + 5

    def _in_rows(self, rect: "Rect", tiles: int, tile: int) -> bool:
        x, y, width, height = rect
        groups = [[seat for seat in row if seat < len(self._shown)] for row in _ROWS]
        groups = [row for row in groups if row]
        needs = [max(self._need(seat, width // len(row)) for seat in row) for row in groups]

        def spare(size: int) -> int:
            return height - sum(needs) - 6 - -(-max(1, tiles) // ((width - 6) // size)) * size

        if spare(tile) < 0:
            return False
        usual, extra = height // (2 + len(groups)), max(0, spare(_USUAL_TILE)) // len(groups)
        needs = [max(need, min(usual, need + extra)) for need in needs]
        for row, tall, top in zip(groups, needs, (y, y + height - needs[-1])):
            for seat, place in zip(row, cells((x, top, width, tall), len(row), len(row))):
                self._rects[seat] = place
        self._pool = (x, y + needs[0], width, height - sum(needs))
        return True

    def _in_columns(self, rect: "Rect", tiles: int, tile: int) -> bool:
        x, y, width, height = rect
        groups = [[seat for seat in side if seat < len(self._shown)] for side in _COLUMNS]
        for share in _SIDES:
            wide = width * share // 100
            needs = [[self._need(seat, wide) for seat in side] for side in groups]
            room = (width - 2 * wide - 6) // tile * ((height - 6) // tile)
            if max(map(sum, needs)) <= height and room >= tiles:
                break
        else:
            return False
        for side, need, left in zip(groups, needs, (x, x + width - wide)):
            upper = max(need[0], min(height // 2, height - need[1])) if side[1:] else height
            for seat, top, tall in zip(side, (y, y + upper), (upper, height - upper)):
                self._rects[seat] = (left, top, wide, tall)
        self._pool = (x + wide, y, width - 2 * wide, height)
        return True

    def _plan(self, rect: "Rect", tiles: int, words: "Sequence[Sequence[str]]") -> None:
        self._shown = [list(each) for each in words]
        self._rects = [rect] * len(words)
        self.stored = [[] for _ in words]
        fits = self._in_columns if rect[2] >= _WIDE else self._in_rows
        starred = any("*" in word for each in words for word in each)
        for name, tile in _FACES:
            self._face = font(name)
            self._pitch = self._face.height * 4 // 3 + 3
            if (self._face.width("*") or not starred) and fits(rect, tiles, tile):
                return
        while not fits(rect, tiles, tile) and any(self._shown):
            seat = max(range(len(words)), key=lambda each: self._need(each, rect[2] // 3))
            longest = max(self._shown[seat], key=len)
            self._shown[seat].remove(longest)
            self.stored[seat].append(longest)

    def draw(self, c: "Canvas", rect: "Rect", claim: "Claim | None" = None, lit: int = -1) -> None:
        """As it would be with any `claim`. The initials of the seat `lit` are."""
        game = self._layout.game
        pool, held = game.after(claim) if claim else (game.pool, [p.words for p in game.players])
        words = tuple(tuple(map(game.shown, each)) for each in held)
        if self._planned != (rect, len(pool), words):
            self._planned = rect, len(pool), words
            self._plan(rect, len(pool), words)
        for seat, corner in enumerate(self._layout.corners):
            score = self._motion.between(COUNTING, corner.last_score, corner.score)
            safe = tuple(word for word in words[seat] if game.is_safe(seat, word))
            claimed = claim.word if claim and claim.seat == seat else ""
            shown = self._face.name, tuple(self._shown[seat]), len(self.stored[seat])
            state = shown, score, seat == lit, safe, claimed
            if c.area(self._rects[seat], state):
                self._draw_band(c, seat, score, seat == lit)
                self._draw_words(c, seat, safe, claimed)
        newest = CREAM if claim else self._layout.newest
        turned = self._motion.between(TURNING, 20, 0)
        size = self._tile_size(len(pool))
        if c.area(self._pool, (pool, size, newest, turned)):
            self._draw_pool(c, pool, size, newest, turned)

    def _tile_size(self, count: int) -> int:
        for size in _TILES:
            if (self._pool[2] - 6) // size * ((self._pool[3] - 6) // size) >= max(1, count):
                break
        return size

    def _draw_band(self, c: "Canvas", seat: int, score: int, lit: bool) -> None:
        player = self._layout.game.players[seat]
        x, y, width, height = inside(self._rects[seat], 1, 1)
        c.box(x, y, width, height, PANEL)
        c.box(x, y, width, _BAND - 2, SEATS[player.colour])
        wide = font(CAPITALS[3]).width(player.initials) + 8
        if lit:
            c.box(x + 1, y + 1, wide, _BAND - 4, NIGHT)
        name = (x + 5, y, wide, _BAND - 2)
        c.write(player.initials, name, WHITE if lit else NIGHT, CAPITALS[3:], LEFT)
        rest = (x + wide + 2, y, width - wide - 7, _BAND - 2)
        c.write(str(score), rest, NIGHT, CAPITALS[2:], RIGHT)

    def _draw_words(self, c: "Canvas", seat: int, safe: "Sequence[str]", claimed: str) -> None:
        left, top, width, height = self._rects[seat]
        face, pitch, words = self._face, self._pitch, self._shown[seat]
        places = self._places(seat, width)
        if _BAND + len(words) * pitch + 5 <= height:  # there is a line for each
            places = [(0, line) for line in range(len(words))]
        edge = (pitch - face.height) // 2
        for word, (x, line) in zip(words, places):
            x, y = left + _PADDING + x, top + _BAND + 1 + edge + line * pitch
            ink = GREEN if word in safe else WHITE
            if word == claimed:
                colour, ink = self._layout.corners[seat].colour, NIGHT
                c.box(x - 2, y - edge, face.width(word) + 4, pitch, colour)
            c.text(word, x, y, ink, face)
        for index in range(min(len(self.stored[seat]), width // 6 - 2)):  # a mark for each
            c.fill(left + _PADDING + index * 6, top + height - 4, 4, 2, YELLOW)

    def _draw_pool(self, c: "Canvas", pool: str, size: int, newest: int, turned: int) -> None:
        """The last tile is narrower on each side by the hundredths that have yet to be `turned`."""
        x, y, width, height = inside(self._pool, 1, 1)
        c.box(x, y, width, height, FELT)
        across, down = (width - 4) // size, (height - 4) // size
        x += (width - across * size + 1 + size // 20) // 2
        y += min(8, (height - down * size + 1 + size // 20) // 2)
        old, old_size, _, _ = c.before or ("", 0, 0, 0)
        alike = old and old_size == size and pool.startswith(old)
        kept = c.keep_tiles(len(old) - 1) if alike else 0
        for index, letter in enumerate(pool[kept:], kept):
            last = index == len(pool) - 1
            colour, inset = (newest, size * turned // 100) if last else (CREAM, 0)
            row, column = divmod(index, across)
            c.tile(letter, x + column * size, y + row * size, size, colour, NIGHT, "bold", inset)
