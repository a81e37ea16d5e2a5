"""Text as a QR code."""

from adafruit_miniqr import QRCode

DARK, LIGHT = "#", " "
# The bytes that each version holds. The library's own choice overlooks a code's header, and a
# larger code would not fit into the display list.
_HOLDS = (17, 32, 53, 78)


def modules(text: str) -> "tuple[str, ...]":
    """The code's rows, with no quiet zone. It is slow on a board, so keep what it gives."""
    data = text.encode()
    if len(data) > _HOLDS[-1]:
        raise ValueError("too long for a code")
    code = QRCode(qr_type=1 + sum(len(data) > most for most in _HOLDS))
    code.add_data(data)
    code.make()
    places = range(code.module_count)
    return tuple("".join(DARK if code.matrix[y, x] else LIGHT for x in places) for y in places)
