"""The layout of a display list: an array of halfwords, with registers and then records.

A record is one thing to paint, over those before it. An area's record is followed by the records
that lie in it, and they are clipped to it.
"""

import sys

if sys.implementation.name != "micropython":
    from pickpocket.system.standins import const

# A record's fields. Its edges have BIAS added, so that it may reach off the screen.
STYLE = const(0)
LEFT_EDGE = const(1)
TOP_EDGE = const(2)
RIGHT_EDGE = const(3)
BOTTOM_EDGE = const(4)
DATA = const(5)  # an area's length with its records; a slope's width; a text's codes; or:
EDGE_ROWS = const(5)  # how many of a box's last rows have another colour
EDGE_COLOUR = const(6)
RECORD = const(8)
BIAS = const(256)
CODES_IN_RECORD = const(6)

# A style is a kind | a colour << COLOUR_SHIFT | a font's number << FONT_SHIFT.
KIND_MASK = const(7)
COLOUR_SHIFT = const(4)
FONT_SHIFT = const(9)
SLANT = const(16)  # added to a text's colour
FILL = const(1)
BOX = const(2)  # a fill that lacks its four corner pixels
SLOPE = const(3)  # a band that moves a pixel to the left for every two rows
GLYPHS = const(4)
AREA = const(5)
OVERLAY = const(6)  # an area with no background

# The registers. While a screen is described, its list grows from FIRST to NEW, and what is left of
# the last one lies from OLD to the array's end.
NEW = const(0)
OLD = const(1)
OLD_AREA_END = const(2)  # the old records up to here are compared with the new ones in turn
OPEN_AREA = const(3)
CLIP = const(3)  # + an edge
PATCH = const(7)  # + an edge: the part of the screen to paint next
SCREEN = const(11)  # + an edge
DRAFT = const(16)  # a record in the making
FIRST = const(24)

# Changes are tracked in cells of 16 by 8 pixels: a word for each band of them, a bit for each.
CELL_SHIFT = const(4)
BAND_SHIFT = const(3)
CELL_PIXELS = const(128)

# A font file's header, and a glyph's: tools/make_fonts.py has the format.
FONT_HEIGHT = const(1)
FONT_LINE = const(2)
FONT_FIRST_CODE = const(3)
FONT_EXTRAS_SIZE = const(5)
FONT_ADVANCES = const(6)
FONT_EXTRAS = const(FONT_ADVANCES + 176)
GLYPH_BEARING = const(0)  # + BEARING_BIAS
GLYPH_RISE = const(1)  # + RISE_BIAS
GLYPH_ROWS = const(2)
GLYPH_ROW_SIZE = const(3)
GLYPH_BITS = const(4)
BEARING_BIAS = const(8)
RISE_BIAS = const(32)
