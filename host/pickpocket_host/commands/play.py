from typing import Any

import click

from pickpocket_host.commands._simulating import Options, simulate, simulator_options


@click.command()
@simulator_options
def command(**options: Any) -> None:
    """Open the simulator."""
    simulate(Options(**options))
