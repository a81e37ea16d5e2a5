"""The twin of an I2S amplifier, behind an ES8311 codec if the board has one."""

from array import array
from functools import partial
from itertools import pairwise
from typing import Any

from pickpocket_host.emulator.circuit import ChipError, Circuit
from pickpocket_host.emulator.clock import Busy


class Es8311:
    """Silent until it is on, takes its clock from BCK, and has its DAC up and turned up."""

    def __init__(self) -> None:
        self.answering = True
        self._registers = {0x00: 0x1F, 0x01: 0x00, 0x0D: 0xFC, 0x12: 0x02, 0x32: 0x00}

    def offer(self) -> bytes:
        return b""

    def transfer(self, sent: bytes, count: int, hertz: int) -> bytes:
        if hertz > 400_000 or len(sent) != 2 or count or 0x45 < sent[0] < 0xFA:
            raise ChipError("ES8311: write one of its registers at a time, at up to 400 kHz")
        self._registers[sent[0]] = sent[1]
        return b""

    def audible(self) -> bool:
        state, clock, analogue, dac, volume = map(self._registers.__getitem__, (0, 1, 13, 18, 50))
        return bool(state == 0x80 and clock & 0x80 and analogue < 4 and not dac & 2 and volume)


class Twin:
    def __init__(self, config: dict[str, Any], circuit: Circuit) -> None:
        self._circuit = circuit
        self._ends_us = 0
        self.codec: Es8311 | None = None
        circuit.i2s_devices[config["bck"], config["ws"], config["data"]] = self
        if codec := config.get("codec"):
            self.codec = circuit.i2c_devices[codec["sda"], codec["scl"], 0x18] = Es8311()

    def start(self, options: dict[str, Any]) -> None:
        if (options["mode"], options["bits"], options["format"]) != ("tx", 16, "mono"):
            raise ChipError("I2S: the amplifier takes 16-bit mono")
        self._rate: int = options["rate"]
        self._buffer_us: int = options["ibuf"] // 2 * 1_000_000 // self._rate

    def receive(self, data: bytes) -> None:
        clock, samples = self._circuit.clock, array("h", bytes(data))
        waves = sum(now < 0 <= before for before, now in pairwise(samples))
        heard = self.codec is None or self.codec.audible()
        start = max(clock.us, self._ends_us)
        self._ends_us = start + len(samples) * 1_000_000 // self._rate
        clock.at(start, partial(self._sound, round(heard * waves * self._rate / len(samples))))
        clock.at(self._ends_us, partial(self._end, self._ends_us))
        clock.advance(max(0, self._ends_us - self._buffer_us - clock.us), Busy.BUS)

    def _sound(self, hertz: int) -> None:
        self._circuit.tone = hertz

    def _end(self, us: int) -> None:
        if us == self._ends_us:
            self._sound(0)
