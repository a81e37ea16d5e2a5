"""Square-wave tunes through an I2S amplifier or codec."""

from pickpocket.system.ticks import after, elapsed

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any

    from pickpocket.drivers.clock import Clock

_RATE = 16000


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
            ibuf=8192,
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
        if not 0 < elapsed(now, self._until) < 200:
            self._until = now
        while notes and elapsed(now, self._until) < 90:
            hertz, ms = notes[0], min(notes[1], 30)
            samples = (_RATE + hertz // 2) // hertz if hertz else 16
            low = samples // 2
            wave = b"\0\x10" * (samples - low) + b"\0\xf0" * low if hertz else bytes(32)
            self._out.write(wave * max(1, ms * 16 // samples))
            self._until = after(self._until, ms)
            notes[1] -= ms
            if not notes[1]:
                del notes[:2]
        return bool(notes)
