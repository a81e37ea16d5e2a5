"""Square-wave tunes through an I2S amplifier or codec."""

from pickpocket.system.ticks import after, elapsed

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any

    from pickpocket.drivers.clock import Clock

_RATE = 16000
_PER_MS = _RATE // 1000
_HIGH, _LOW, _SILENT = b"\0\x10", b"\0\xf0", b"\0\0"  # samples
_BUFFER_BYTES = 8192
_AHEAD_MS, _PIECE_MS = 90, 30  # write while less than the first is left to play
_MOST_BYTES = 240  # in one write, since a used heap has no large holes
_STALE_MS = 200  # more than is ever written ahead, so the ticks have wrapped


class Driver:
    def __init__(self, config: "dict[str, Any]", machine: "Any", clock: "Clock") -> None:
        pin, i2s = machine.Pin, machine.I2S
        self._out = i2s(
            config["i2s"],
            sck=pin(config["bck"]),
            ws=pin(config["ws"]),
            sd=pin(config["data"]),
            mode=i2s.TX,
            bits=16,
            format=i2s.MONO,
            rate=_RATE,
            ibuf=_BUFFER_BYTES,
        )
        self._notes: list[int] = []
        self._until = clock.now()  # when what has been written will have been played
        codec = config.get("codec")
        if codec:
            sda, scl = pin(codec["sda"]), pin(codec["scl"])
            bus = machine.I2C(codec["i2c"], sda=sda, scl=scl, freq=codec["khz"] * 1000)
            try:
                for line in codec["setup"]:
                    octets = bytes(int(octet, 16) for octet in line.split())
                    bus.writeto(int(codec["address"], 16), octets)
            except OSError:
                pass  # the games can do without sound

    def play(self, notes: "Sequence[int]") -> None:
        self._notes = list(notes)

    def step(self, now: int) -> bool:
        # A write to a full buffer would hold up the key scan, so at most half of it is used.
        notes = self._notes
        if not 0 < elapsed(now, self._until) < _STALE_MS:
            self._until = now
        while notes and elapsed(now, self._until) < _AHEAD_MS:
            hertz, ms = notes[0], min(notes[1], _PIECE_MS)
            samples = (_RATE + hertz // 2) // hertz if hertz else _PER_MS
            low = samples // 2
            wave = _HIGH * (samples - low) + _LOW * low if hertz else _SILENT * samples
            left, most = max(1, ms * _PER_MS // samples), max(1, _MOST_BYTES // len(wave))
            while left > 0:
                self._out.write(wave * min(left, most))
                left -= most
            self._until = after(self._until, ms)
            notes[1] -= ms
            if not notes[1]:
                del notes[:2]
        return bool(notes)
