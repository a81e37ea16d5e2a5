"""The whole console on this computer's own pins."""

import sys
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any

from pickpocket import boot
from pickpocket.app import App
from pickpocket.drivers.assembly import assemble
from pickpocket.drivers.folder import Folder
from pickpocket.errors import PickpocketError
from pickpocket_host.blinka import library
from pickpocket_host.blinka.display import Panel
from pickpocket_host.blinka.machine import Machine, Time, gpio
from pickpocket_host.blinka.network import HomeNetwork
from pickpocket_host.boards.loading import Board
from pickpocket_host.emulator.hosting import Place, cut_off
from pickpocket_host.emulator.onboard.network import open_room
from pickpocket_host.shell import shown

_IDLE_S, _PARTY_IDLE_S = 0.004, 0.001
_PI_PACKAGES = "gpiod Adafruit-Blinka-Raspberry-Pi-PWM"


class GpioConsole:
    def __init__(self, app: App, machine: Machine) -> None:
        self.app = app
        self._machine = machine

    def step(self) -> None:
        if self._machine.failures:
            raise PickpocketError(f"the keys cannot be read: {self._machine.failures[0]}")
        if not boot.step(self.app):
            time.sleep(_PARTY_IDLE_S if self.app.room else _IDLE_S)

    def host(self, place: Place) -> str:
        """Open a party. Returns the address to join."""
        app = self.app
        app.network = HomeNetwork(place)
        open_room(app)
        while not (app.room and (app.room.address or app.room.trouble)):
            self.step()
        if not app.room.address:
            raise PickpocketError(f"the room did not open. {app.room.trouble}")
        return app.room.address


def _panel(config: dict[str, Any], machine: Machine, cleanup: ExitStack) -> Panel:
    wires = {"command": "dc", "chip_select": "cs", "reset": "rst"}
    pins = {name: gpio(config[field]) for name, field in wires.items()}
    spi = library("busio").SPI(gpio(config["sck"]), gpio(config["mosi"]))
    bus = library("fourwire").FourWire(spi, baudrate=int(config["mhz"] * 1e6), **pins)
    cleanup.callback(bus._release)  # Blinka's release_displays leaves the bus and its pins alone
    cleanup.callback(library("displayio").release_displays)
    backlight: Callable[[int], object] = lambda duty: None  # noqa: E731
    if "backlight" in config:
        backlight = machine.PWM(machine.Pin(config["backlight"]), freq=256, duty_u16=0).duty_u16
    return Panel(config, bus, Time.sleep_ms, backlight)


def _advice(error: Exception) -> str:
    missing = error.__cause__ or error
    if isinstance(missing, ModuleNotFoundError):  # Blinka's offer to install it is never seen
        return f"Blinka needs the module {missing.name}. On a Raspberry Pi, run " + shown(
            sys.executable, "-m", "pip", "install", *_PI_PACKAGES.split()
        )
    return (
        f"Blinka cannot drive the pins: {' '.join(str(error).split())[:400]}. On a "
        "Raspberry Pi, turn SPI on with raspi-config, and join the groups gpio and spi"
    )


@contextmanager
def switch_on(
    board: Board, data: Path, dictionaries: Mapping[str, Path], seed: int, words: str | None
) -> Iterator[GpioConsole]:
    """When it ends, games pause and save, and the pins are given back."""
    if board["mcu"] != "raspberry-pi":
        raise PickpocketError(f"{board['name']} is not for this computer's pins: try raspberry-pi")
    data.mkdir(parents=True, exist_ok=True)
    images = {name: str(path) for name, path in dictionaries.items()}
    with ExitStack() as cleanup:
        machine = Machine(cleanup)
        try:
            panel = _panel(board["display"], machine, cleanup)
            files = Folder(str(data))
            app = assemble(board, machine, Time, files, images, seed, panel, HomeNetwork())
        except PickpocketError:
            raise
        except Exception as error:  # Blinka's back ends each have errors of their own
            raise PickpocketError(_advice(error)) from None
        if words:
            app.settings["words"] = words
            app.follow_settings()
        cleanup.callback(cut_off, app)
        cleanup.callback(app.rest)
        yield GpioConsole(app, machine)
