"""Commands that we print, written so that the user can paste them."""

import os
from pathlib import Path

import oslex


def _word(argument: str | Path) -> str:
    if isinstance(argument, Path) and str(argument).startswith("-"):  # or it would be an option
        return os.path.join(os.curdir, argument)
    return str(argument)


def shown(*arguments: str | Path) -> str:
    """The command between backticks, quoted for this system's shell."""
    return f"`{oslex.join([_word(argument) for argument in arguments])}`"
