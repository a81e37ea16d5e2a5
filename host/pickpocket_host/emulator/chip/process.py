"""The Node process in which the chip runs. js/host.mjs describes the messages."""

import json
import subprocess
import threading
import time
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryFile
from typing import Any, Protocol

from pickpocket_host.emulator.chip import toolchain
from pickpocket_host.emulator.crashes import Stopped

_MAIN = Path(__file__).with_name("js") / "main.mjs"
PATIENCE_SECONDS = 120  # for one reply, which never covers more than a second of the chip's time


class ChipFault(Stopped):
    """The chip panicked, hung, or left the game."""


class Outside(Protocol):
    """What is wired to the chip."""

    def hear(self, events: Iterable[list[Any]], data: bytes) -> bytes:
        """Returns what is left of `data`."""

    def answer(self, question: str, us: float, values: list[Any]) -> object: ...


class Process:
    def __init__(self, chip: str) -> None:
        command = [toolchain.node(), str(_MAIN), str(toolchain.emulator()), chip]
        self._printed = TemporaryFile()  # noqa: SIM115
        self._node = subprocess.Popen(
            command,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=self._printed,
            start_new_session=True,  # Ctrl-C is for the host to handle
        )
        assert self._node.stdin and self._node.stdout
        self._out, self._in = self._node.stdin, self._node.stdout
        self._waiting_since: float | None = None
        self._hung = False
        self._closed = threading.Event()
        threading.Thread(target=self._watch, daemon=True).start()

    def command(
        self, outside: Outside, name: str, data: bytes = b"", **fields: object
    ) -> tuple[dict[str, Any], bytes]:
        """The reply and its data. A reply with `fault` means that the chip has stopped."""
        self._send({"command": name, **fields}, data)
        while True:
            message, data = self._receive()
            data = outside.hear(message["events"], data)
            if "question" not in message:
                return message, data
            answer = outside.answer(message["question"], message["us"], message["values"])
            self._send({"answer": answer})

    def _send(self, message: dict[str, object], data: bytes = b"") -> None:
        with suppress(BrokenPipeError):  # the next read reports it, with the cause
            self._out.write(json.dumps(message | {"size": len(data)}).encode() + b"\n" + data)
            self._out.flush()

    def _receive(self) -> tuple[dict[str, Any], bytes]:
        self._waiting_since = time.monotonic()
        line = self._in.readline()
        self._waiting_since = None
        if line.endswith(b"\n"):
            message = json.loads(line)
            return message, self._in.read(message["size"])
        if self._hung:
            raise ChipFault(f"the emulator gave no answer for {PATIENCE_SECONDS} s")
        status = self._node.wait()
        self._printed.seek(0)
        lines = self._printed.read().decode(errors="replace").splitlines()
        cause = next((line.strip() for line in lines if "Error" in line), f"status {status}")
        raise ChipFault(f"the emulator stopped: {cause}")

    def _watch(self) -> None:
        while not self._closed.wait(1):
            since = self._waiting_since
            if since is not None and time.monotonic() - since > PATIENCE_SECONDS:
                self._hung = True
                self._node.kill()

    def close(self) -> None:
        self._closed.set()
        self._node.kill()
        self._node.wait()
        for file in (self._in, self._out, self._printed):
            with suppress(BrokenPipeError):
                file.close()
