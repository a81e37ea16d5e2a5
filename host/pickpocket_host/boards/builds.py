"""What to tell a user whose board and build of MicroPython were not made for each other.

MicroPython names the board that it was built for, not the one that it is on. So where the two
disagree, either may be the mistake, and the advice covers both.
"""

from collections.abc import Iterator

from pickpocket_host.boards.loading import Board, bundled_boards
from pickpocket_host.boards.mcus import KB, MCUS, OCTAL_S3, Mcu

_PICO, _PICO_W, _PICO2, _PICO2_W, _S3 = (
    MCUS[key] for key in ("pico", "pico-w", "pico2", "pico2-w", "esp32-s3")
)


def _named_with(board: Board, mcu: str) -> str:
    """How to name the same wiring around that processor."""
    name = board["name"] if mcu == board["mcu"] else board["name"].replace(board["mcu"], mcu, 1)
    if {board["name"], name} <= set(bundled_boards()):
        return f"--board {name}"
    return "its --board" if mcu == board["mcu"] else f'its --board file, with "mcu" set to "{mcu}"'


def _more_flash(build: Mcu, other: Mcu) -> str:
    return f"{(build.files_size - other.files_size) // KB} KB more flash"


def mismatch(board: Board, build: Mcu | None, installed: bool) -> str:
    """Nothing if they go together. A build that is not `installed` is still a file."""
    name, mcu = board["name"], board["mcu"]

    def own_build() -> str:
        if installed:
            return f"{_named_with(board, mcu)} --reinstall"
        return f"--micropython {MCUS[mcu].download}"

    if (mcu, build) == ("pico2-w", _PICO2):
        return (
            f"{name} cannot host a party, since its MicroPython is a plain Pico 2's, with no "
            f"Wi-Fi. If this is a plain Pico 2, the wrong board was named: give "
            f"{_named_with(board, 'pico2')}. If it is a Pico 2 W, give {own_build()}"
        )
    if (mcu, build) == ("pico2", _PICO2_W):
        return (
            f"{name} cannot host a party, but its MicroPython is a Pico 2 W's. If this is a "
            f"Pico 2 W, the wrong board was named: for parties, give "
            f"{_named_with(board, 'pico2-w')}. If it is a plain Pico 2, give {own_build()} for "
            f"{_more_flash(_PICO2, _PICO2_W)}"
        )
    if (mcu, build) == ("pico", _PICO_W):
        return (
            f"{name} has a Pico W's MicroPython, whose Wi-Fi the games do not use. The plain "
            f"Pico's runs on either, with {_more_flash(_PICO, _PICO_W)}: give {own_build()}"
        )
    return ""


def before_installing(board: Board, new: Mcu | None, old: Mcu | None = None) -> Iterator[str]:
    """What it would cost to give the board the `new` build. None is one that we do not know."""
    if wrong := mismatch(board, new, installed=False):
        yield wrong
    elif (old, new) == (_PICO2_W, _PICO2):
        yield (
            f"this board runs a Pico 2 W's MicroPython, and {_PICO2.build} has no Wi-Fi, so it "
            "will host no party. If it is a Pico 2 W, stop and give "
            f"{_named_with(board, 'pico2-w')}"
        )
    elif (old, new) == (_PICO2, _PICO2_W):
        yield (
            f"this board runs a plain Pico 2's MicroPython, which has "
            f"{_more_flash(_PICO2, _PICO2_W)} than {_PICO2_W.build}. If it is a plain Pico 2, "
            f"which has no radio, stop and give {_named_with(board, 'pico2')}"
        )
    elif (old, new) == (_PICO_W, _PICO):
        yield f"{_PICO.build} has no Wi-Fi. The games use none here, but your own programs may"
    elif (old, new) == (_PICO, _PICO_W):
        yield f"the present build has {_more_flash(_PICO, _PICO_W)} than {_PICO_W.build}"
    elif (old, new) == (OCTAL_S3, _S3):
        yield (
            f"this board runs the build for octal PSRAM, which {_S3.build} does not find, so it "
            f"will host no party. To keep that, stop and give --micropython {OCTAL_S3.download}"
        )
    elif new == _S3 and not old and board.get("psram", True):
        yield (
            f"a party needs PSRAM, and {_S3.build} finds only the quad kind. For the octal kind, "
            f"as on an N8R8 or an N16R8, give --micropython {OCTAL_S3.download}"
        )
