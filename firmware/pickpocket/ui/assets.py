"""Fonts and texts, read into one fixed buffer in which the newest overwrite the oldest.

Loading them as objects of their own would cut a Pico's heap into pieces too small to use.
"""

HOME = __file__.replace("\\", "/").rsplit("/", 2)[0] + "/"  # the package's folder
SHELF = bytearray(6656)
_kept: "dict[str, tuple[int, int, memoryview]]" = {}
_free = [0]


def load(path: str) -> "tuple[int, int, memoryview]":
    """Where the file starts and ends in SHELF, and a view of it: good until the next `load`."""
    if path not in _kept:
        with open(HOME + path, "rb") as file:
            size = file.seek(0, 2)
            start = _free[0] if _free[0] + size <= len(SHELF) else 0
            _free[0] = end = start + size
            for name, place in list(_kept.items()):
                if place[0] < end and start < place[1]:
                    del _kept[name]
            view = memoryview(SHELF)[start:end]
            file.seek(0)
            file.readinto(view)
        _kept[path] = start, end, view
    return _kept[path]
