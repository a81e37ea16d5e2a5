"""The sixteen colours that screens draw in."""

NIGHT, PANEL, SLATE, MIST, WHITE, CREAM, SAND, FELT = range(8)
RED, YELLOW, GREEN, CYAN, BLUE, ORANGE, VIOLET, BLACK = range(8, 16)
CLEAR = -1  # for an area that lets those under it show

PALETTE = (
    0x0C0E20, 0x222848, 0x48507C, 0xB0B8D8, 0xFFFFFF, 0xFFF4D8, 0xC89468, 0x104838,
    0xE83838, 0xFFE848, 0x38C860, 0x80DCFF, 0x1838C8, 0xF87828, 0x9878F8, 0x000000,
)  # fmt: skip

# By seat, unless a player has chosen. Each kind of colour blindness tells all six apart.
SEATS = (ORANGE, CYAN, YELLOW, VIOLET, WHITE, SAND)
RAINBOW = (RED, YELLOW, GREEN, CYAN)
# Those that players choose among, by their names in settings and texts.
NAMED_COLOURS = {
    "blue": BLUE, "red": RED, "black": BLACK, "green": GREEN, "violet": VIOLET,
    "orange": ORANGE, "yellow": YELLOW, "cyan": CYAN, "cream": CREAM, "white": WHITE,
}  # fmt: skip


def rgb565(colour: int) -> bytes:
    """The two bytes that a panel takes for 0xRRGGBB."""
    return (colour >> 8 & 0xF800 | colour >> 5 & 0x07E0 | colour >> 3 & 0x001F).to_bytes(2, "big")
