"""Runs the firmware on a Raspberry Pi, or another computer with GPIO, through Adafruit's Blinka."""

import io
from contextlib import redirect_stdout
from importlib import import_module
from typing import Any


def library(name: str) -> Any:
    """One of Blinka's modules, without the warning that it prints among our results."""
    with redirect_stdout(io.StringIO()):
        return import_module(name)
