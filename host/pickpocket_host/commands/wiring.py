from pathlib import Path

import click

from pickpocket.errors import PickpocketError
from pickpocket_host.boards import wiring
from pickpocket_host.boards.loading import REFERENCE, load_board


@click.command()
@click.option("--board", default=REFERENCE, metavar="B", help="A board's name, or a board file.")
@click.option("-o", "--output", type=Path, metavar="FILE.svg", help="Also draw it as a diagram.")
def command(board: str, output: Path | None) -> None:
    """Check a board's pins, and say what to wire to each."""
    config = load_board(board)
    if output:
        if output.suffix.lower() != ".svg":
            raise PickpocketError(f"{output}: the diagram is an SVG, so its name must end in .svg")
        try:
            output.write_text(wiring.diagram(config), "utf-8", newline="\n")
        except OSError as error:
            raise PickpocketError(f"{output}: {error.strerror}") from None
    click.echo("\n".join(wiring.table(config)))
