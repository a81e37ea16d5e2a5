"""Links between the firmware and the circuit: calls on CPython, pipes to real MicroPython."""

import json
import os
import subprocess
from collections.abc import Callable
from contextlib import suppress
from tempfile import TemporaryFile
from typing import Any

from pickpocket_host.emulator.circuit import Circuit
from pickpocket_host.emulator.crashes import Stopped
from pickpocket_host.emulator.own_copy import OwnCopy
from pickpocket_host.emulator.unix import MicroPython

# Each module's path stays on the heap, so it is made as short as it is on a board.
_RELAY = """
import os
os.chdir(sys.path[0])
sys.path[0] = ""
from pickpocket_host.emulator.onboard.relay import Relay
Relay(int(sys.argv[1]), int(sys.argv[2])).serve()
"""


class DirectLink:
    def __init__(self, circuit: Circuit) -> None:
        self._circuit = circuit
        self.timers: dict[int, Callable[[], object]] = {}
        self.firmware = OwnCopy()
        self.console = self.firmware.module("pickpocket_host.emulator.onboard.console").Console(
            self
        )

    def ticks(self) -> int:
        return self._circuit.clock.ticks()

    def tell(self, operation: str, *values: Any) -> None:
        getattr(self._circuit, operation)(*values)

    def ask(self, operation: str, *values: Any, data: Any = None) -> Any:
        method = getattr(self._circuit, operation)
        return method(*values) if data is None else method(*values, data)

    def command(self, name: str, *values: Any) -> Any:
        return getattr(self.console, name)(*values)

    def close(self) -> None:
        self.console.close()


class PipeLink:
    """onboard/relay.py describes the messages."""

    def __init__(self, circuit: Circuit, micropython: MicroPython) -> None:
        self._circuit = circuit
        their_in, our_out = os.pipe()
        our_in, their_out = os.pipe()
        self._printed = TemporaryFile()  # noqa: SIM115
        self._process = subprocess.Popen(
            micropython.command(_RELAY, str(their_in), str(their_out)),
            stdin=subprocess.DEVNULL,
            stdout=self._printed,
            stderr=subprocess.STDOUT,
            pass_fds=(their_in, their_out),
            start_new_session=True,  # Ctrl-C is for the host to handle
        )
        os.close(their_in)
        os.close(their_out)
        self._in = os.fdopen(our_in, "rb")
        self._out = os.fdopen(our_out, "wb", buffering=0)

    def _send(self, command: str, values: Any) -> None:
        message = json.dumps([command, values, self._circuit.clock.ticks()], ensure_ascii=False)
        with suppress(BrokenPipeError):  # the next read reports it, with the cause
            self._out.write(message.encode(errors="surrogateescape") + b"\n")

    def command(self, name: str, *values: Any) -> Any:
        self._send(name, values)
        while line := self._in.readline():
            operation, arguments, wants_reply, length = json.loads(line)
            if operation == "reply":
                return arguments[0]
            if length >= 0:
                arguments.append(self._in.read(length))
            result = getattr(self._circuit, operation)(*arguments)
            if wants_reply:
                self._send("reply", result)
        self._process.wait()
        self._printed.seek(0)
        printed = self._printed.read().decode(errors="replace")
        last_lines = " ".join(map(str.strip, printed.splitlines()[-5:]))
        raise Stopped(f"MicroPython stopped: {last_lines}", printed)

    def close(self) -> None:
        self._process.kill()
        self._process.wait()
        for file in (self._in, self._out, self._printed):
            file.close()
