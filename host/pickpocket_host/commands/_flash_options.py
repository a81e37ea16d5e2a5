"""What the flashing commands share of their command lines."""

import functools
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import click

from pickpocket.errors import PickpocketError
from pickpocket_dict.bundles import LANGUAGES, bundled_path
from pickpocket_host.commands._locale import computers_language
from pickpocket_host.commands._options import language_code
from pickpocket_host.packing.contents import Wishes, own_dictionaries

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
family_option = click.option(
    "--family", is_flag=True, help="Start with the Family setting on: rude words are refused."
)


def say(text: str) -> None:
    click.echo(text, err=True)


def named_languages(texts: Sequence[str]) -> list[str] | None:
    """The codes in what the user typed, in that order. None if nothing was."""
    names = " ".join(texts).lower().replace(",", " ").split()
    if "none" in names:
        if set(names) != {"none"}:
            raise PickpocketError("the language `none` cannot go with others")
        return []
    codes: list[str] = []
    for name in names:
        codes += [computers_language(), *LANGUAGES] if name == "all" else [language_code(name)]
        bundled_path(codes[-1])
    return list(dict.fromkeys(codes)) or None


def word_options(command: Callable[..., Any]) -> Callable[..., Any]:
    """Adds --language, --dict and --family, and passes `wishes: Wishes`."""

    @click.option(
        "--language",
        "named",
        multiple=True,
        metavar="L",
        help=f"A bundled dictionary ({', '.join(LANGUAGES)}), all, or none; repeat it for several.",
    )
    @click.option(
        "--dict",
        "images",
        multiple=True,
        type=FILE,
        metavar="IMAGE",
        help="A dictionary made by `dict build`, to add to the menu under its file's name.",
    )
    @family_option
    @functools.wraps(command)
    def with_words(
        named: tuple[str, ...], images: tuple[Path, ...], family: bool, **options: Any
    ) -> Any:
        own = own_dictionaries(images)
        wishes = Wishes(named_languages(named), own, computers_language(), family)
        return command(wishes=wishes, **options)

    return with_words
