"""What a user must hear before a board is left on its cable."""

from pickpocket_host.boards.loading import Board
from pickpocket_host.packing.fitting import Say

CELLS = (
    "Warning: take a PicoCalc's cells out before a cable goes into the Pico's own socket, "
    "which can overcharge them. If they are in now, unplug it and take them out."
)


def warn(board: Board | None, say: Say) -> None:
    """A PicoCalc is known by its keyboard, so that a user's own board file counts too."""
    if board and board["keyboard"]["driver"] == "picocalc":
        say(CELLS)
