"""Fixtures for every test: the command line, and the real MicroPython builds."""

import io
import os
import sys
from collections import namedtuple
from contextlib import ExitStack
from pathlib import Path

import pytest

from boards.heaps import capped
from pickpocket_host import cli
from pickpocket_host.boards.loading import REFERENCE, load_board
from pickpocket_host.emulator import unix
from pickpocket_host.emulator.handheld import Handheld
from support.harness import DICTIONARIES, board_of

ROOT = Path(__file__).parent.parent
Result = namedtuple("Result", "status out err")

os.environ["PICKPOCKET_DEBUG"] = "1"
os.environ["LANGUAGE"] = "en"  # which outranks the rest of the locale


@pytest.fixture
def pickpocket(capsys, monkeypatch):
    """Runs a command line in this process: pickpocket("dict", "check", "cat", stdin="")."""

    def run(*arguments, stdin=""):
        data = stdin if isinstance(stdin, bytes) else stdin.encode()
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(data), encoding="utf-8"))
        status = cli.run([str(argument) for argument in arguments])
        return Result(status, *capsys.readouterr())

    return run


def _staged(tmp_path_factory, program, arch):
    folder = tmp_path_factory.mktemp("staged")
    unix.stage(folder, arch)
    return unix.MicroPython(program, folder)


def _debian_build(variable, name):
    program = os.environ.get(variable) or ROOT / ".tools" / f"micropython-{name}"
    if not os.access(program, os.X_OK):
        missing = pytest.fail if os.environ.get("CI") else pytest.skip
        missing(f"no {name} MicroPython: run tools/get_micropython32.sh")
    return str(program)


@pytest.fixture(scope="session")
def mp64(tmp_path_factory):
    """The default MicroPython, on the firmware's source."""
    return _staged(tmp_path_factory, unix.find_micropython(), None)


@pytest.fixture(scope="session")
def mp32(tmp_path_factory):
    """32-bit MicroPython, on .mpy files."""
    return _staged(tmp_path_factory, _debian_build("MICROPYTHON32", "i386"), "x86")


@pytest.fixture(scope="session")
def pico_heap(mp32):
    """The heap test: 32-bit MicroPython with no more heap than a Pico can spare."""
    return capped(load_board(REFERENCE), mp32)


@pytest.fixture
def switch_on(tmp_path):
    """Makes emulated handhelds. Those of one test share their saves unless given `data`."""
    with ExitStack() as stack:

        def make(size="320x240", data="saves", **options):
            options.setdefault("board", board_of(size))
            options.setdefault("dictionaries", DICTIONARIES)
            return stack.enter_context(Handheld(data=tmp_path / data, **options))

        yield make


@pytest.fixture(params=["mp64", "mp32"])
def any_micropython(request):
    return request.getfixturevalue(request.param)
