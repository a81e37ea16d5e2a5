"""Put MicroPython itself on a board: by UF2 on an RP2, and with esptool on an ESP32."""

import os
import subprocess
import sys
import time
from collections.abc import Callable, Collection
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import click

from pickpocket.errors import PickpocketError
from pickpocket_host.flashing import backup, interpreter, ports
from pickpocket_host.flashing.contents import MANIFEST
from pickpocket_host.flashing.fitting import Say
from pickpocket_host.flashing.install import Survey
from pickpocket_host.flashing.interpreter import Interpreter
from pickpocket_host.flashing.mcus import Mcu
from pickpocket_host.flashing.ports import Found
from pickpocket_host.flashing.remote import Remote

ESPTOOL = [sys.executable, "-m", "esptool"]  # a process of its own, since it is under the GPL
PATIENCE_S = 60.0


class Declined(Exception):
    """The user said no."""


@dataclass
class Bootstrap:
    mcu: Mcu
    file: Path | None
    agreed: bool
    say: Say

    def on_blank(self, found: Found) -> Remote:
        """For an RP2's drive, or an ESP32's port on which no MicroPython answers."""
        image = interpreter.obtain(self.file, self.mcu, self.say)
        fate = (
            "The program on it now is lost: its drive cannot be read, though `picotool save -a` "
            "could copy it. Files that MicroPython kept there normally stay"
            if found.drive_chip
            else "No MicroPython answers there. Its whole flash is copied here first, then erased"
        )
        self._confirm(image, found.place, fate)
        return self._write(image, found, self._others(found.place))

    def over(self, remote: Remote) -> Remote:
        """For a board whose MicroPython answers. Its files are carried over."""
        image = interpreter.obtain(self.file, self.mcu, self.say)
        fate = f"It replaces {remote.facts.release}. The board's files are backed up and put back"
        self._confirm(image, remote.port, fate)
        survey = Survey(remote)
        files = backup.gather(survey)
        copy = backup.safety_copy("before-reinstall", ".zip")
        backup.write(copy, files)
        self.say(f"Backed up {len(files)} files to {copy}")
        others = self._others(remote.port)
        remote.enter_bootloader()
        try:
            found = self._wait(
                others,
                lambda found: bool(found.drive_chip) if self.mcu.uf2_family else found.maybe_esp32,
                "If it does not appear, plug the board in again with BOOTSEL or BOOT held.",
                "the board's bootloader did not appear",
            )
            remote = self._write(image, found, others)
            if survey.manifest.files:
                files[MANIFEST] = survey.manifest.encode()
            backup.restore(Survey(remote), files, exact=False)
        except PickpocketError as error:
            remote.close()
            raise PickpocketError(
                f"{error}. If the board's files are gone, run `pickpocket device restore {copy}`"
            ) from None
        return remote

    def _confirm(self, image: Interpreter, place: str, fate: str) -> None:
        plan = f"MicroPython {image.release} is to be installed on {place}. {fate}"
        if not (self.agreed or ports.can_ask()):
            raise PickpocketError(f"{plan}. Add --yes to go ahead")
        self.say(plan + ".")
        if not (self.agreed or click.confirm("Go ahead?", err=True)):
            raise Declined

    def _others(self, ours: str) -> set[str]:
        """The other boards that are plugged in, which must not be taken for this one."""
        return {found.place for found in ports.scan()} - {ours}

    def _write(self, image: Interpreter, found: Found, others: Collection[str]) -> Remote:
        if found.drive_chip:
            self._copy(image, Path(found.place))
        else:
            copy = backup.safety_copy("esp32-flash", ".bin")
            self.say(f"Copying the whole flash to {copy}, which takes a few minutes...")
            _esptool(found.place, "--after", "no-reset", "read-flash", "0", "ALL", str(copy))
            self.say("Writing MicroPython...")
            _esptool(found.place, "write-flash", "--erase-all", "0", str(image.path.absolute()))
        remotes: list[Remote] = []

        def answers(found: Found) -> bool:
            if not found.drive_chip:
                with suppress(PickpocketError):
                    remotes.append(Remote(found.place))
            return bool(remotes)

        hint = "If it does not start, press the board's reset button or plug it in again."
        self._wait(others, answers, hint, "MicroPython was written, but has not answered")
        return remotes[0]

    def _copy(self, image: Interpreter, drive: Path) -> None:
        self.say(f"Copying MicroPython to {drive}...")
        with (drive / "micropython.uf2").open("wb", buffering=0) as file:
            # The board restarts on the last block, and some systems call that an error.
            file.write(image.data[:-512])
            with suppress(OSError):
                file.write(image.data[-512:])
            with suppress(OSError):
                os.fsync(file.fileno())
            with suppress(OSError):
                file.close()

    def _wait(
        self, others: Collection[str], wanted: Callable[[Found], bool], hint: str, failure: str
    ) -> Found:
        self.say(f"Waiting for the board. {hint}")
        deadline = time.monotonic() + PATIENCE_S
        while time.monotonic() < deadline:
            for found in ports.scan():
                if found.place not in others and wanted(found):
                    return found
            time.sleep(0.2)
        raise PickpocketError(f"{failure}: plug it in again, and repeat the command")


def _esptool(port: str, *arguments: str) -> None:
    command = [*ESPTOOL, "--chip", "esp32s3", "--port", port, *arguments]
    done = subprocess.run(command, capture_output=True, text=True, errors="replace")
    if done.returncode:
        said = " ".join((done.stderr.strip() or done.stdout).split())[-300:]
        raise PickpocketError(
            f"esptool failed ({said}): hold BOOT as you plug the board in, and repeat the command"
        )
