import click

from pickpocket_host.boards.loading import bundled_boards, load_board


@click.command()
def command() -> None:
    """List the boards."""
    names = bundled_boards()
    width = max(map(len, names))
    for name in names:
        click.echo(f"{name:{width}}  {load_board(name)['title']}")
