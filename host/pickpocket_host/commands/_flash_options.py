"""What the flashing commands share of their command lines."""

import functools
from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

from pickpocket_dict.bundles import LANGUAGES, bundled_path
from pickpocket_host.commands._options import language_code
from pickpocket_host.packing.contents import own_dictionaries

FILE = click.Path(exists=True, dir_okay=False, path_type=Path)

port_option = click.option(
    "--port", metavar="P", help="The board's serial port, if it is not found by itself."
)
micropython_option = click.option(
    "--micropython",
    "interpreter_file",
    type=FILE,
    metavar="FILE",
    help="MicroPython's .uf2 or .bin for the board, in place of the official download.",
)


def say(text: str) -> None:
    click.echo(text, err=True)


def word_options(command: Callable[..., Any]) -> Callable[..., Any]:
    """Adds --language and --dict, and passes `languages: list[str]` and `own: list[Dictionary]`."""

    @click.option(
        "--language",
        "named",
        multiple=True,
        metavar="L",
        help=f"A bundled dictionary ({', '.join(LANGUAGES)}); repeat it for several.",
    )
    @click.option(
        "--dict",
        "images",
        multiple=True,
        type=FILE,
        metavar="IMAGE",
        help="A dictionary made by `dict build`, to add to the menu under its file's name.",
    )
    @functools.wraps(command)
    def with_words(named: tuple[str, ...], images: tuple[Path, ...], **options: Any) -> Any:
        names = " ".join(named).replace(",", " ").split()
        codes = [code for n in names for code in (LANGUAGES if n == "all" else [language_code(n)])]
        for code in codes:
            bundled_path(code)
        return command(languages=codes, own=own_dictionaries(images), **options)

    return with_words
