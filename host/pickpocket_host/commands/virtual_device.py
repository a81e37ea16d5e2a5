import os
import secrets
import signal
from contextlib import suppress
from pathlib import Path

import click

from pickpocket.errors import PickpocketError
from pickpocket_host.boards.loading import REFERENCE, load_board
from pickpocket_host.emulator import unix
from pickpocket_host.emulator.virtual.device import VirtualDevice
from pickpocket_host.shell import shown


@click.command()
@click.option("--board", default=REFERENCE, metavar="B", help="A board's name, or a board file.")
@click.option(
    "--data",
    required=True,
    type=click.Path(file_okay=False, path_type=Path),
    metavar="DIR",
    help="Where the board's flash is kept, as littlefs.bin.",
)
def command(board: str, data: Path) -> None:
    """Run real MicroPython behind a serial port, to try flashing with no board.

    Prints the port as its first line, and runs until it is ended.
    """
    if not hasattr(os, "openpty"):
        raise PickpocketError("the virtual device needs pseudo-terminals: use Linux, macOS or WSL")
    config = load_board(board)
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with (
        suppress(KeyboardInterrupt),
        unix.micropython() as micropython,
        VirtualDevice(config, data, micropython, seed=secrets.randbits(30), paced=True) as device,
    ):
        click.echo(device.port)
        flashing = shown("pickpocket", "flash", "--port", device.port)
        click.echo(f"Try {flashing}. Ctrl-C unplugs it.", err=True)
        device.wait()
