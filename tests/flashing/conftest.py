"""No test here can see a real port or drive, or reach the real download."""

import os
import sys
from contextlib import ExitStack
from pathlib import Path

import pytest
from serial.tools import list_ports

from pickpocket_dict import definitions
from pickpocket_dict.bundles import LANGUAGES
from pickpocket_dict.pack import pack
from pickpocket_host.boards.loading import REFERENCE, load_board
from pickpocket_host.emulator.virtual.device import VirtualDevice
from pickpocket_host.flashing import ports
from pickpocket_host.packing import contents

sys.path.insert(0, str(Path(__file__).parent))  # for bench.py


@pytest.fixture(autouse=True)
def _sealed(monkeypatch, tmp_path):
    monkeypatch.setattr(list_ports, "comports", list)
    monkeypatch.setattr(ports, "MOUNTS", (f"{tmp_path}/media/*",))
    monkeypatch.setenv("PICKPOCKET_CACHE", str(tmp_path / "cache"))
    monkeypatch.setenv("PICKPOCKET_BACKUPS", str(tmp_path / "backups"))
    monkeypatch.setenv("PICKPOCKET_MICROPYTHON_URL", (tmp_path / "no-mirror").as_uri())
    for name in [name for name in os.environ if name.lower().endswith("_proxy")]:
        monkeypatch.delenv(name)


@pytest.fixture
def kept_cuts(_sealed, monkeypatch, request):
    """Cutting a real dictionary takes seconds, so the cuts are kept from run to run."""
    monkeypatch.setenv("PICKPOCKET_CACHE", str(request.config.cache.mkdir("pickpocket")))


@pytest.fixture(scope="session")
def _small_images(tmp_path_factory):
    folder = tmp_path_factory.mktemp("small")
    for code in LANGUAGES:
        words = dict.fromkeys(["CAT", "DOG", "LEAP", code.upper() * 2], 0)
        (folder / f"{code}.ppd").write_bytes(pack(words, language=code))
    return folder


@pytest.fixture
def small_words(monkeypatch, _small_images):
    """Bundled dictionaries of a few words, for tests that are about something else."""
    monkeypatch.setattr(contents, "bundled_path", lambda code: _small_images / f"{code}.ppd")
    monkeypatch.setattr(definitions, "FOLDER", _small_images)
    return _small_images


@pytest.fixture
def plug_in(tmp_path, mp64):
    """Makes virtual devices. Those of one test share their flash unless given `data`."""
    devices = []
    with ExitStack() as stack:

        def make(board=REFERENCE, data="device", micropython=mp64, **options):
            config = load_board(board) if isinstance(board, str) else board
            devices.append(VirtualDevice(config, tmp_path / data, micropython, **options))
            return stack.enter_context(devices[-1])

        yield make
        for device in devices:  # at the port, this would show only as silence
            if device.failure:
                raise device.failure
