"""The chip's USB port behind a pseudo-terminal, for the commands that talk to a board."""

import os
import select
import threading
from contextlib import suppress
from typing import Self

from pickpocket_host.emulator.chip.pico import Pico

_SLICE_US = 5_000
_CHUNK = 4096


class Cable:
    """While it is plugged in the chip runs by itself, no faster than a real one."""

    def __init__(self, pico: Pico) -> None:
        import tty

        self._pico = pico
        # The slave end stays open here, or the master would fail between two clients.
        self._master, self._slave = os.openpty()
        tty.setraw(self._slave)
        os.set_blocking(self._master, False)
        self.port = os.ttyname(self._slave)
        self._failure: Exception | None = None
        self._unplugged = threading.Event()
        self._thread = threading.Thread(target=self._relay, daemon=True)
        self._thread.start()

    def _relay(self) -> None:
        outward = b""
        try:
            while not self._unplugged.is_set():
                asleep = self._pico.counters().asleep_us
                typed = b""
                with suppress(BlockingIOError):
                    typed = os.read(self._master, _CHUNK)
                outward += self._pico.advance(_SLICE_US, typed=typed)[1]
                with suppress(BlockingIOError):
                    outward = outward[os.write(self._master, outward) :]
                asleep = self._pico.counters().asleep_us - asleep
                select.select([self._master], [], [], max(0, asleep) / 1e6)
        except Exception as error:
            self._failure = error
        finally:
            os.close(self._master)  # so that a client is not left waiting for a dead chip

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self._unplugged.set()
        self._thread.join()
        os.close(self._slave)
        if self._failure:
            raise self._failure
