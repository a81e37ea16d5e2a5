"""The twin of an SPI panel controller. It shows what was sent, and refuses what the chip would."""

from array import array
from typing import Any

from pickpocket_host.boards.parts import MEMORY
from pickpocket_host.emulator.circuit import ChipError, Circuit

_SLEEP, _WAKE, _PLAIN, _INVERT, _OFF, _ON = 0x10, 0x11, 0x20, 0x21, 0x28, 0x29
_COLUMNS, _ROWS, _WRITE, _MADCTL, _FORMAT = 0x2A, 0x2B, 0x2C, 0x36, 0x3A
_PARAMETERS = {_COLUMNS: 4, _ROWS: 4, _MADCTL: 1, _FORMAT: 1}
_UNLOCK = 0xF0
_SWAP_AXES = 0x20
_LOCKED = range(0xB0, 0xF0)  # an ST7796's second set of commands
_NOISE = b"\x5a\xa5\x3c\xc3"
_INVERTED = bytes(range(255, -1, -1))


class Twin:
    def __init__(self, config: dict[str, Any], circuit: Circuit) -> None:
        self._config = config
        self._circuit = circuit
        self.width: int = config["width"]
        self.height: int = config["height"]
        self._writes = 0
        self._memory = bytearray(_NOISE * (self.width * self.height // 2))
        self._reset_at: int | None = None
        self._reset()
        circuit.spi_devices[config["sck"], config["mosi"]] = self
        circuit.on_write[config["rst"]] = self._reset_pin

    def _reset(self) -> None:
        self._awake = self._on = self._inverted = False
        self._slept_or_woke_at: int | None = None
        self._madctl, self._format = 0, 0x66
        self._unlocked = "F0 C3" not in self._config.get("setup", ())
        self._command: int | None = None
        self._parameters = b""
        self._window = {_COLUMNS: (0, 0), _ROWS: (0, 0)}
        self._written = 0
        self._key = b""

    def _reset_pin(self) -> None:
        if not self._circuit.levels[self._config["rst"]]:
            self._reset()
            self._reset_at = -1
        elif self._reset_at == -1:
            self._reset_at = self._circuit.clock.us

    def _refuse(self, cause: str) -> ChipError:
        return ChipError(f"{self._config['chip']}: {cause}")

    def _wait(self, since: int | None, ms: int, what: str) -> None:
        if since is not None and self._circuit.clock.us - since < ms * 1000:
            raise self._refuse(f"{what} needs a pause of {ms} ms")

    def receive(self, data: bytes, mode: int) -> None:
        levels = self._circuit.levels
        if levels.get(self._config["cs"], 1):
            return
        if mode:
            raise self._refuse(f"SPI mode {mode}, not 0")
        if not levels.get(self._config["dc"]):
            for command in data:
                self._begin(command)
        elif self._command == _WRITE:
            self._write(data)
        else:
            self._take_parameters(data)

    def _begin(self, command: int) -> None:
        if self._reset_at in (None, -1):
            raise self._refuse(f"command {command:02X} before a reset had ended")
        if len(self._parameters) < _PARAMETERS.get(self._command or 0, 0):
            raise self._refuse(f"command {self._command:02X} lacked parameters")
        self._wait(self._reset_at, 120 if command == _WAKE else 5, f"{command:02X} after reset")
        sleepy = command in (_SLEEP, _WAKE)
        self._wait(self._slept_or_woke_at, 120 if sleepy else 5, f"{command:02X} after 10 or 11")
        self._command, self._parameters, self._written = command, b"", 0
        if sleepy:
            self._awake, self._slept_or_woke_at = command == _WAKE, self._circuit.clock.us
        elif command in (_OFF, _ON):
            self._on = command == _ON
        elif command in (_PLAIN, _INVERT):
            self._inverted = command == _INVERT
        elif command == _WRITE:
            if self._format != 0x55:
                raise self._refuse("pixels were sent before 3A 55 chose two bytes for each")
            if self._madctl != int(self._config["madctl"], 16):
                raise self._refuse(f"MADCTL {self._madctl:02X} does not suit this board's glass")
        self._writes += 1

    def _take_parameters(self, data: bytes) -> None:
        command = self._command
        if command is None:
            raise self._refuse("data came before any command")
        self._parameters += bytes(data)
        if not self._unlocked and (command == _UNLOCK or command in _LOCKED):
            if command != _UNLOCK or (data == b"\x96" and self._key != b"\xc3"):
                raise self._refuse(f"command {command:02X} came before F0 C3 and F0 96")
            self._key, self._unlocked = bytes(data), data == b"\x96"
        if len(self._parameters) != _PARAMETERS.get(command):
            return
        if command == _MADCTL:
            self._madctl = self._parameters[0]
        elif command == _FORMAT:
            self._format = self._parameters[0]
        else:
            first, last = divmod(int.from_bytes(self._parameters), 1 << 16)
            axis = int(command == _ROWS)
            offset = self._config.get("offset", (0, 0))[axis]
            limit = MEMORY[self._config["chip"]][axis ^ bool(self._madctl & _SWAP_AXES)]
            if not offset <= first <= last < min(limit, offset + (self.width, self.height)[axis]):
                raise self._refuse(
                    f"{('columns', 'rows')[axis]} {first} to {last} are out of range"
                )
            self._window[command] = first - offset, last - offset

    def _write(self, data: bytes) -> None:
        (left, right), (top, bottom) = self._window[_COLUMNS], self._window[_ROWS]
        span = (right - left + 1) * 2
        if self._written + len(data) > span * (bottom - top + 1):
            raise self._refuse("more pixels were sent than the window holds")
        done = 0
        while done < len(data):
            row, column = divmod(self._written, span)
            count = min(span - column, len(data) - done)
            at = ((top + row) * self.width + left) * 2 + column
            self._memory[at : at + count] = data[done : done + count]
            done += count
            self._written += count
        self._writes += 1

    @property
    def changes(self) -> int:
        """A number that differs whenever what can be seen may."""
        return self._writes * 256 + round(self.brightness() * 255)

    def brightness(self) -> float:
        """From 0, when nothing can be seen, to 1."""
        circuit, pin = self._circuit, self._config.get("backlight")
        if not (self._awake and self._on):
            return 0
        if pin is None:
            return circuit.backlight
        return circuit.duties[pin] / 65535 if pin in circuit.duties else circuit.levels.get(pin, 0)

    def pixels(self) -> bytes:
        """What the glass shows, dimmed or not, as RGB565 in this computer's byte order."""
        if not self.brightness():
            return bytes(len(self._memory))
        wrong = self._inverted != self._config["invert"]
        words = array("H", self._memory.translate(_INVERTED) if wrong else self._memory)
        if array("H", [1]).tobytes()[0]:
            words.byteswap()
        return words.tobytes()
