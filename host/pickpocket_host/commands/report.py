from typing import Any

import click

from pickpocket_host.commands._exports import data_option, export_report, report_options


@click.command()
@data_option
@report_options
def command(**options: Any) -> None:
    """Print a Lattice report that the simulator saved: the latest, or NUMBER."""
    export_report(**options)
