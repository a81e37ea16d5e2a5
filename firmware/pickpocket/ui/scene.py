"""The display list of what is on the screen. Describing it afresh marks the cells that differ.

Nothing here allocates. records.py has the layout.
"""

import sys
from array import array

from pickpocket.ui.records import (
    AREA,
    BAND_SHIFT,
    BIAS,
    BOTTOM_EDGE,
    BOX,
    CELL_PIXELS,
    CELL_SHIFT,
    CLIP,
    CODES_IN_RECORD,
    COLOUR_SHIFT,
    DATA,
    DRAFT,
    EDGE_COLOUR,
    EDGE_ROWS,
    FILL,
    FIRST,
    FONT_SHIFT,
    GLYPHS,
    LEFT_EDGE,
    NEW,
    OLD,
    OLD_AREA_END,
    OPEN_AREA,
    OVERLAY,
    PATCH,
    RECORD,
    RIGHT_EDGE,
    SCREEN,
    SLOPE,
    STYLE,
    TOP_EDGE,
)
from pickpocket.ui.typeset import CODES, measure

if sys.implementation.name != "micropython":
    from pickpocket.system.standins import const, micropython, ptr8, ptr16, ptr32

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any as object  # viper's signatures take no other name

MOST_RECORDS = const(336)  # a pool of 105 tiles takes 210. A page makes its list longer.
_SMALLEST_ROUNDED = const(13)
_TILE = const(2 * RECORD)  # a box and its letter


@micropython.viper
def _copy(to: int, start: int, words: object, count: int) -> int:
    """Move `count` halfwords of whole records, which may overlap."""
    pairs = ptr32(words)
    step = 1
    to >>= 1
    start >>= 1
    count >>= 1
    if to > start:
        step = -1
        to += count - 1
        start += count - 1
    end = start + step * count
    while start != end:
        pairs[to] = pairs[start]
        to += step
        start += step
    return 0


@micropython.viper
def _touch(scene: object, at: int) -> int:
    """Mark the cells under a record, as far as they lie within the clip."""
    r = ptr16(scene.records)
    left = r[at + LEFT_EDGE] if r[at + LEFT_EDGE] > r[CLIP + LEFT_EDGE] else r[CLIP + LEFT_EDGE]
    top = r[at + TOP_EDGE] if r[at + TOP_EDGE] > r[CLIP + TOP_EDGE] else r[CLIP + TOP_EDGE]
    right = r[at + RIGHT_EDGE]
    if right > r[CLIP + RIGHT_EDGE]:
        right = r[CLIP + RIGHT_EDGE]
    bottom = r[at + BOTTOM_EDGE]
    if bottom > r[CLIP + BOTTOM_EDGE]:
        bottom = r[CLIP + BOTTOM_EDGE]
    if left < right and top < bottom:
        changed = ptr32(scene.changed)
        cells = (2 << ((right - BIAS - 1) >> CELL_SHIFT)) - (1 << ((left - BIAS) >> CELL_SHIFT))
        for band in range((top - BIAS) >> BAND_SHIFT, ((bottom - BIAS - 1) >> BAND_SHIFT) + 1):
            changed[band] = changed[band] | cells
    return 0


@micropython.viper
def _clip_to(scene: object, at: int) -> int:
    """Clip to the part of a record that is on the screen."""
    r = ptr16(scene.records)
    for edge in range(LEFT_EDGE, BOTTOM_EDGE + 1):
        inward = r[at + edge] - r[SCREEN + edge]
        if edge >= RIGHT_EDGE:
            inward = 0 - inward
        r[CLIP + edge] = r[at + edge] if inward > 0 else r[SCREEN + edge]
    return 0


def _drop_old_area(scene: "Scene") -> None:
    r = scene.records
    old = r[OLD]
    _clip_to(scene, old)
    _touch(scene, old)
    r[OLD] = r[OLD_AREA_END] = old + r[old + DATA]


@micropython.viper
def _put(scene: object, style: int, x: int, y: int, width: int, height: int) -> int:
    """Add a record with the draft's data, in the place of the area's next old one."""
    r = ptr16(scene.records)
    r[DRAFT + STYLE] = style
    r[DRAFT + LEFT_EDGE] = x + BIAS
    r[DRAFT + TOP_EDGE] = y + BIAS
    r[DRAFT + RIGHT_EDGE] = x + width + BIAS
    r[DRAFT + BOTTOM_EDGE] = y + height + BIAS
    new = r[NEW]
    old = r[OLD]
    same = 0
    if old < r[OLD_AREA_END]:
        while same < RECORD and r[old + same] == r[DRAFT + same]:
            same += 1
        if same < RECORD:
            _touch(scene, old)
        r[OLD] = old + RECORD
    elif new == old:
        if old == int(len(scene.records)):
            r[DRAFT + DATA] = r[DRAFT + DATA + 1] = r[DRAFT + DATA + 2] = 0
            scene.cut_short = True
            scene.overflow("the display list")
            return 0
        _drop_old_area(scene)  # for its room
        r[OLD_AREA_END] = 0  # so that no later area is taken for the one that it was
        scene.out_of_step = True
        _clip_to(scene, SCREEN)
    if same < RECORD:
        _touch(scene, DRAFT)
    for field in range(RECORD):
        r[new + field] = r[DRAFT + field]
    r[DRAFT + DATA] = r[DRAFT + DATA + 1] = r[DRAFT + DATA + 2] = 0
    r[NEW] = new + RECORD
    return 0


@micropython.viper
def _close_area(scene: object) -> int:
    r = ptr16(scene.records)
    while r[OLD] < r[OLD_AREA_END]:
        _touch(scene, r[OLD])
        r[OLD] = r[OLD] + RECORD
    r[r[OPEN_AREA] + DATA] = r[NEW] - r[OPEN_AREA] if r[OPEN_AREA] >= FIRST else 0
    return 0


class Scene:
    """Between `begin` and `finish`, each area is kept or opened, in the same order as before."""

    def __init__(self, width: int, height: int) -> None:
        self.records = array("H", bytes(2 * (FIRST + MOST_RECORDS * RECORD)))
        self.changed = array("I", bytes(4 * ((height - 1 >> BAND_SHIFT) + 1)))
        edges = (BIAS, BIAS, BIAS + width, BIAS + height)
        self.records[SCREEN + LEFT_EDGE : SCREEN + BOTTOM_EDGE + 1] = array("H", edges)
        self.forget()

    def forget(self) -> None:
        """Take it that nothing is known of what the panel shows."""
        self.records[NEW] = FIRST
        self.cut_short = False  # whether the list had no room for all that was described
        _clip_to(self, SCREEN)
        _touch(self, SCREEN)

    def overflow(self, what: str) -> None:
        """Told of whatever does not fit. The simulator's probe listens here."""

    def begin(self) -> None:
        records = self.records
        count = records[NEW] - FIRST
        records[NEW], records[OLD] = FIRST, len(records) - count
        _copy(records[OLD], FIRST, records, count)
        records[OLD_AREA_END], records[OPEN_AREA] = 0, DRAFT
        self.out_of_step = self.cut_short  # whether the old areas are not all there to keep
        self.cut_short = False

    def finish(self) -> None:
        _close_area(self)
        while self.records[OLD] < len(self.records):
            _drop_old_area(self)

    @micropython.viper
    def keep_areas(self: object, count: int) -> int:
        """The next so many areas are as they were."""
        _close_area(self)
        r = ptr16(self.records)
        size = 0
        for _ in range(count):
            r[OPEN_AREA] = r[NEW] + size
            size += r[r[OLD] + size + DATA]
        _copy(r[NEW], r[OLD], self.records, size)
        r[NEW] = r[NEW] + size
        r[OLD] = r[OLD] + size
        return 0

    def keep_tiles(self, count: int) -> int:
        """The area's next so many tiles are as they were. Returns `count`, or 0 if it has none."""
        return count if self._keep(count * _TILE) else 0

    def keep_rest(self) -> int:
        """Of the area, after as many things as it had before this point. 0 if it cannot be kept."""
        return self._keep(self.records[OLD_AREA_END] - self.records[OLD])

    @micropython.viper
    def _keep(self: object, size: int) -> int:
        r = ptr16(self.records)
        if size <= 0 or r[OLD] + size > r[OLD_AREA_END]:
            return 0
        _copy(r[NEW], r[OLD], self.records, size)
        r[NEW] = r[NEW] + size
        r[OLD] = r[OLD] + size
        return size

    @micropython.viper
    def open_area(self: object, x: int, y: int, width: int, height: int, colour: int) -> int:
        """The next area is to be described afresh. A colour below 0 gives no background."""
        _close_area(self)
        r = ptr16(self.records)
        style = AREA | colour << COLOUR_SHIFT if colour >= 0 else OVERLAY
        old = r[OLD]
        if old < int(len(self.records)):
            r[OLD_AREA_END] = old + r[old + DATA]
            r[DRAFT + DATA] = r[old + DATA]
            if not (
                r[old + STYLE] == style
                and r[old + LEFT_EDGE] == x + BIAS
                and r[old + TOP_EDGE] == y + BIAS
                and r[old + RIGHT_EDGE] == x + width + BIAS
                and r[old + BOTTOM_EDGE] == y + height + BIAS
            ):
                _drop_old_area(self)
        _clip_to(self, SCREEN)
        at = r[NEW]
        _put(self, style, x, y, width, height)
        if r[NEW] > at:
            r[OPEN_AREA] = at
            _clip_to(self, at)
        return 0

    def fill(self, x: int, y: int, width: int, height: int, colour: int) -> None:
        if width > 0 and height > 0:
            _put(self, FILL | colour << COLOUR_SHIFT, x, y, width, height)

    def box(self, x: int, y: int, width: int, height: int, colour: int) -> None:
        """A rectangle with rounded corners, unless it is tiny."""
        if width > 0 and height > 0:
            kind = BOX if width >= _SMALLEST_ROUNDED else FILL
            _put(self, kind | colour << COLOUR_SHIFT, x, y, width, height)

    def edged(self, rows: int, colour: int) -> None:
        """The next box has an edge along its bottom."""
        self.records[DRAFT + EDGE_ROWS] = rows
        self.records[DRAFT + EDGE_COLOUR] = colour

    def slope(self, x: int, y: int, width: int, height: int, colour: int) -> None:
        """A band whose top row starts at `x`, and which leans like a slash."""
        self.records[DRAFT + DATA] = width
        _put(self, SLOPE | colour << COLOUR_SHIFT, x - height // 2, y, width + height // 2, height)

    @micropython.viper
    def glyphs(self: object, face: object, start: int, end: int, x: int, y: int, ink: int) -> int:
        """Part of the text last spelled, with its capitals' top at `y`. Returns its end."""
        draft = ptr8(self.records)
        codes = ptr8(CODES)
        margin = int(face.margin)
        height = int(face.height) + 2 * margin
        style = GLYPHS | ink << COLOUR_SHIFT | int(face.number) << FONT_SHIFT
        while start < end:
            count = end - start if end - start < CODES_IN_RECORD else CODES_IN_RECORD
            for index in range(count):
                draft[2 * (DRAFT + DATA) + index] = codes[start + index]
            width = int(measure(face, start, start + count))
            _put(self, style, x - margin, y - margin, width + 2 * margin, height)
            x += width
            start += count
        return x

    @micropython.viper
    def next_patch(self: object, most_pixels: int) -> int:
        """Choose a rectangle of changed cells as the patch. Returns its pixels, or 0 if none."""
        r = ptr16(self.records)
        changed = ptr32(self.changed)
        bands = int(len(self.changed))
        top = 0
        while not changed[top]:
            top += 1
            if top == bands:
                return 0
        left = 0
        while not changed[top] >> left & 1:
            left += 1
        right = left + 1
        while changed[top] >> right & 1 and (right + 1 - left) * CELL_PIXELS <= most_pixels:
            right += 1
        cells = (1 << right) - (1 << left)
        bottom = top
        while bottom < bands and changed[bottom] & cells == cells:
            most_pixels -= (right - left) * CELL_PIXELS
            if most_pixels < 0:
                break
            changed[bottom] = changed[bottom] ^ cells
            bottom += 1
        r[PATCH + LEFT_EDGE] = (left << CELL_SHIFT) + BIAS
        r[PATCH + TOP_EDGE] = (top << BAND_SHIFT) + BIAS
        r[PATCH + RIGHT_EDGE] = (right << CELL_SHIFT) + BIAS
        bottom = (bottom << BAND_SHIFT) + BIAS if bottom < bands else r[SCREEN + BOTTOM_EDGE]
        r[PATCH + BOTTOM_EDGE] = bottom
        return ((right - left) << CELL_SHIFT) * (bottom - r[PATCH + TOP_EDGE])
