"""`pickpocket party` in a process of its own, on loopback, with its table driven line by line."""

import os
import subprocess
import sys
from pathlib import Path

from boards.heaps import capped
from pickpocket_host.boards.loading import load_board

PICO_2_W = "pico2-w-ili9341"
_COMMAND = "from pickpocket_host.cli import main; main()"
_ON_A_STAGED_FOLDER = """
import contextlib, pathlib
from pickpocket_host.emulator import unix
interpreter = unix.MicroPython({program!r}, pathlib.Path({folder!r}), {heap})
unix.micropython = lambda: contextlib.nullcontext(interpreter)
"""


class Table:
    """Use it in a `with`. `options` go to the command.

    `micropython` is a fixture such as mp64, or what `as_a_pico_2_w` makes of mp32.
    """

    def __init__(self, *options, micropython=None, port=0):
        code = _COMMAND
        if micropython:
            fields = vars(micropython) | {"folder": str(micropython.folder)}
            code = _ON_A_STAGED_FOLDER.format(**fields) + code
            options = *options, "--runtime", "micropython"
        line = "party", "--host", "127.0.0.1", "--port", port, "--script", "-", *options
        self.process = subprocess.Popen(
            [sys.executable, "-c", code, *map(str, line)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            encoding="utf-8",
            env=os.environ | {"PYTHONUTF8": "1"},
        )
        self.first_line = self._line()
        self.address = self.first_line.split()[-1]

    @classmethod
    def as_a_pico_2_w(cls, mp32, *options, **more):
        """From .mpy files, under its heap, with its four phones and five connections."""
        limited = capped(load_board(PICO_2_W), mp32)
        return cls("--board", PICO_2_W, *options, micropython=limited, **more)

    def _line(self):
        line = self.process.stdout.readline()
        assert line, f"the party ended with status {self.process.wait()}"
        return line.removesuffix("\n")

    def do(self, *lines):
        """Play lines of a key script, other than `text`. Returns the screen's text after them."""
        self.process.stdin.write("".join(f"{line}\n" for line in (*lines, "text")))
        self.process.stdin.flush()
        return "\n".join(iter(self._line, ""))

    def connections(self):
        """How many the server has open, besides its listener. It needs Linux."""
        pid = self.process.pid
        children = Path(f"/proc/{pid}/task/{pid}/children").read_text().split()
        files = Path(f"/proc/{[*children, pid][0]}/fd").iterdir()
        held = {os.path.realpath(file).rpartition("socket:")[2] for file in files}
        rows = [row.split() for row in Path("/proc/net/tcp").read_text().splitlines()[1:]]
        return sum(f"[{row[9]}]" in held and row[3] != "0A" for row in rows)

    def end(self):
        """As when its input closes. Returns the exit status."""
        self.process.stdin.close()
        return self.process.wait()

    def __enter__(self):
        return self

    def __exit__(self, kind, *_):
        with self.process:  # closes its input, and waits for it
            if kind:
                self.process.kill()
