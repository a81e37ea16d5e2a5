"""Options that several commands share."""

import functools
import re
from collections.abc import Callable
from datetime import datetime
from pathlib import Path
from typing import Any

import click

from pickpocket.errors import PickpocketError
from pickpocket.system.ticks import FIRST_YEAR, LAST_YEAR
from pickpocket_dict.bundles import LANGUAGES, bundled_path

_NAMES = {
    "english": "en", "french": "fr", "français": "fr", "francais": "fr",
    "dutch": "nl", "nederlands": "nl", "german": "de", "deutsch": "de",
}  # fmt: skip


def language_code(text: str) -> str:
    """The code for what a user typed: `de` for DE, de_AT, German or Deutsch."""
    code = _NAMES.get(text.lower()) or re.split("[-_]", text.lower())[0]
    if not re.fullmatch("[a-z]{2,3}", code):
        raise PickpocketError(f"{text!r} is not a language code, such as {', '.join(LANGUAGES)}")
    return code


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
        return command(*arguments, image=image or bundled_path(language_code(language)), **options)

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


def calendar_date(context: click.Context, option: object, text: str | None) -> datetime | None:
    """A callback that takes YYYY-MM-DD for noon on that day."""
    if text is None:
        return None
    try:
        day = datetime.strptime(text.strip(), "%Y-%m-%d")
    except ValueError:
        raise PickpocketError(f"'{text}' is not a date: write it like 2027-01-31") from None
    if not FIRST_YEAR <= day.year <= LAST_YEAR:
        raise PickpocketError(f"{text}: the calendar runs from {FIRST_YEAR} to {LAST_YEAR}")
    return day.replace(hour=12)
