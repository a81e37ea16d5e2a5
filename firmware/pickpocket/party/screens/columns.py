"""Many names on a small screen."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from pickpocket.ui.font import Font


def page_of(count: int, most_rows: int, turns: int) -> "tuple[int, int, int]":
    """Its columns, its rows and its first name's place. Past two columns, the pages take turns."""
    columns = 1 if count <= most_rows else 2
    pages = -(-count // (most_rows * columns)) or 1
    rows = -(-count // (pages * columns)) or 1
    return columns, rows, turns % pages * rows * columns


def shortened(label: str, among: "Sequence[str]", face: "Font", width: int) -> str:
    """To so many pixels. If another starts in the same way, its last character stays."""
    short, most = label, len(label)
    while most > 1 and face.width(short) > width:
        most -= 1
        is_alike = any(other != label and other[:most] == label[:most] for other in among)
        short = label[: most - 1] + label[-1] if is_alike else label[:most]
    return short
