import threading
import webbrowser
from pathlib import Path

import click

from pickpocket_host.boards.mcus import KB
from pickpocket_host.commands._flash_options import say, word_options
from pickpocket_host.packing.contents import Wishes
from pickpocket_host.web import site
from pickpocket_host.web.publishing import publish
from pickpocket_host.web.serving import PORT, Server


@click.command()
@click.option(
    "--output",
    "-o",
    type=click.Path(file_okay=False, path_type=Path),
    metavar="DIR",
    help="Write the site into this folder, to publish it, and do not serve it.",
)
@word_options
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    default=PORT,
    metavar="N",
    help=f"The port to serve on. A browser keeps each port's saves apart.  [default: {PORT}]",
)
@click.option("--no-open", is_flag=True, help="Serve it without opening a browser.")
def command(output: Path | None, wishes: Wishes, port: int, no_open: bool) -> None:
    """Play in a browser, or write a static site that anyone can play on."""
    files = site.build(wishes.languages, wishes.own, say, wishes.family)
    if output:
        publish(files, output)
        size = sum(map(len, files.values())) // KB
        click.echo(f"Wrote {output} ({size} KB). Copy the folder to any web host.")
        return
    with Server(files, port) as server:
        click.echo(f"Pickpocket is at {server.url} until you press Ctrl-C.")
        if not no_open:  # a browser in the terminal would not return
            threading.Thread(target=webbrowser.open, args=[server.url], daemon=True).start()
        server.serve_forever()
