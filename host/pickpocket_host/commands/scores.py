from typing import Any

import click

from pickpocket_host.commands._exports import data_option, export_scores, score_options


@click.command()
@data_option
@score_options
def command(**options: Any) -> None:
    """Print the simulator's Lattice scores and Snaffle standings."""
    export_scores(**options)
