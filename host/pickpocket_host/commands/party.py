from typing import Any

import click

from pickpocket.errors import PickpocketError
from pickpocket_host.commands._simulating import Options, simulate, simulator_options
from pickpocket_host.simulator.addresses import PORT, find_place


@click.command()
@click.option(
    "--host",
    metavar="ADDRESS",
    help="This computer's address, or 0.0.0.0 for all of them.  [default: on the home network]",
)
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    default=PORT,
    metavar="N",
    help=f"The port to listen on. 0 picks a free one.  [default: {PORT}]",
)
@simulator_options
def command(host: str | None, port: int, **options: Any) -> None:
    """Open the simulator with a room, which phones join by its QR code."""
    if options["runtime"] == "chip":
        raise PickpocketError("the emulated chip has no radio: try --runtime micropython")
    simulate(Options(**options), lambda: find_place(host, port))
