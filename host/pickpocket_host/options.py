"""Options that several commands share."""

import functools
from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

from pickpocket_dict.bundles import LANGUAGES, bundled_path


def dictionary_options(command: Callable[..., Any]) -> Callable[..., Any]:
    """Adds --dict and --language, and passes the command the chosen `image: Path`."""

    @click.option(
        "--dict",
        "image",
        metavar="IMAGE",
        type=click.Path(exists=True, dir_okay=False, path_type=Path),
        help="A dictionary image made by `dict build`, in place of a bundled one.",
    )
    @click.option(
        "--language",
        metavar="L",
        default="en",
        help=f"A bundled dictionary: {', '.join(LANGUAGES)}.  [default: en]",
    )
    @functools.wraps(command)
    def with_image(*arguments: Any, image: Path | None, language: str, **options: Any) -> Any:
        return command(*arguments, image=image or bundled_path(language.lower()), **options)

    return with_image


def runtime_option(command: Callable[..., Any]) -> Callable[..., Any]:
    """Adds --runtime, and passes the command `runtime: str`."""
    return click.option(
        "--runtime",
        type=click.Choice(["cpython", "micropython"], case_sensitive=False),
        default="cpython",
        show_default=True,
        help="The interpreter that runs the firmware ($MICROPYTHON, else the one on PATH).",
    )(command)
