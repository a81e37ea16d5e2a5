"""Put MicroPython itself on a board: by UF2 on an RP2, and with esptool on an ESP32."""

import os
import time
from collections.abc import Callable, Collection
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

from pickpocket.errors import PickpocketError
from pickpocket_host.boards.builds import before_installing
from pickpocket_host.boards.loading import Board
from pickpocket_host.boards.mcus import BLOCK, Mcu, build_named
from pickpocket_host.flashing import backup, esptool, interpreter, ports, repair, wifi
from pickpocket_host.flashing.interpreter import Interpreter
from pickpocket_host.flashing.ports import Found
from pickpocket_host.flashing.remote import Remote
from pickpocket_host.flashing.restore import restore
from pickpocket_host.flashing.survey import Survey
from pickpocket_host.packing.contents import MANIFEST
from pickpocket_host.packing.fitting import Say

PATIENCE_S = 60.0
UNPLUGGING_S = 2.0  # for the system to see that a port has gone


@dataclass
class Bootstrap:
    board: Board
    mcu: Mcu  # the build to download
    file: Path | None
    confirm: Say  # is told the plan, and raises if it may not go ahead
    say: Say
    copies_flash: bool = True  # of an ESP32, before it is erased

    def on_blank(self, found: Found) -> Remote:
        """For an RP2's drive, or an ESP32's port on which no MicroPython answers."""
        image = self._obtain(None)
        if found.drive_chip:
            fate = (
                "The program on it now is lost: its drive cannot be read, though `picotool save "
                f"-a` could copy it. If it is MicroPython of another build than "
                f"{image.name}, its files are erased too, scores among them. To keep "
                "those, stop now, plug the board in without BOOTSEL, and repeat the command"
            )
        elif self.copies_flash:
            fate = "No MicroPython answers there. Its whole flash is copied here first, then erased"
        else:
            fate = "No MicroPython answers there. Its whole flash is erased, with no copy"
        self._confirm(image, found.place, fate)
        return self._write(image, found, self._others(found.place), found)

    def over(self, remote: Remote, was: Found, check: Callable[[Survey, Mcu], object]) -> Remote:
        """For a board whose MicroPython answers. Its files are carried over.

        Where the new build has less room for files, `check` raises if that would not do.
        """
        running = build_named(remote.facts.machine)
        image = self._obtain(running)
        fate = f"It replaces {remote.facts.release}"
        if image.uf2 and (not running or running.files != image.files):
            fate += f" with another build, {image.name}, which may format the flash"
        fate += ". The board's files are backed up and put back"
        self._confirm(image, remote.port, fate)
        if remote.facts.virtual:
            raise PickpocketError(
                "the virtual device has no bootloader, so its MicroPython cannot be replaced: "
                "leave out --reinstall"
            )
        survey = repair.sound_survey(remote, self.say)
        if image.files and image.files[1] < survey.total * BLOCK:
            check(survey, replace(image.build or self.mcu, files_size=image.files[1]))
        files = backup.gather(survey)
        copy = backup.safety_copy("before-reinstall", ".zip")
        backup.write(copy, files)
        self.say(f"Backed up {len(files)} files to {copy}")
        files |= wifi.carried(survey)
        others = self._others(remote.port)
        remote.enter_bootloader()
        try:
            remote = self._write(image, self._bootloader(was, others), others, was)
            if survey.manifest.files:
                files[MANIFEST] = survey.manifest.encode()
            restore(Survey(remote), files, exact=False)
        except PickpocketError as error:
            remote.close()
            raise backup.with_way_back(error, copy) from None
        return remote

    def _bootloader(self, was: Found, others: Collection[str]) -> Found:
        unlisted = [] if self.mcu.uf2_family or was.usb else [replace(was, maybe_esp32=True)]
        if unlisted:  # a bridge stays while the chip resets, and the chip's own port goes
            time.sleep(UNPLUGGING_S)
        return self._wait(
            lambda: self._new(others) + [port for port in unlisted if ports.exists(port.place)],
            lambda found: bool(found.drive_chip) if self.mcu.uf2_family else found.maybe_esp32,
            "If it does not appear, plug the board in again with BOOTSEL or BOOT held.",
            "the board's bootloader did not appear",
        )

    def _obtain(self, running: Mcu | None) -> Interpreter:
        image = interpreter.obtain(self.file, self.mcu, self.say)
        for cost in before_installing(self.board, image.build, running):
            self.say(f"Warning: {cost}.")
        return image

    def _confirm(self, image: Interpreter, place: str, fate: str) -> None:
        self.confirm(f"MicroPython {image.release} is to be installed on {place}. {fate}")

    def _others(self, ours: str) -> set[str]:
        """The other boards that are plugged in, which must not be taken for this one."""
        return {found.place for found in ports.scan()} - {ours}

    def _new(self, others: Collection[str]) -> list[Found]:
        return [found for found in ports.scan() if found.place not in others]

    def _write(
        self, image: Interpreter, found: Found, others: Collection[str], was: Found
    ) -> Remote:
        """`found` is the bootloader, and `was` is where the board was first met."""
        if found.drive_chip:
            self._copy(image, Path(found.place))
        else:
            if self.copies_flash:
                copy = backup.safety_copy("esp32-flash", ".bin")
                self.say(f"Copying the whole flash to {copy}, which takes a few minutes...")
                try:
                    esptool.copy_flash(found, copy, self.say)
                finally:
                    if copy.exists():
                        wifi.scrub(copy)
            self.say("Writing MicroPython...")
            esptool.write_flash(found, image.path)
        unlisted = [] if was.usb else [was]  # no scan finds it, so it is tried by its name
        remotes: list[Remote] = []

        def answers(found: Found) -> bool:
            if not found.drive_chip:
                with suppress(PickpocketError):
                    remotes.append(Remote(found.place))
            return bool(remotes)

        # An ESP32-S3 that was sent into its bootloader may go back there at every reset.
        hint = "If it does not start, unplug it, switch it off if it has cells, and plug it in."
        failure = "MicroPython was written, but has not answered"
        self._wait(lambda: self._new(others) + unlisted, answers, hint, failure)
        return remotes[0]

    def _copy(self, image: Interpreter, drive: Path) -> None:
        self.say(f"Copying MicroPython to {drive}...")
        data = image.data
        if image.uf2:
            leading = image.uf2.leading_below(image.files[0] if image.files else self.mcu.files_at)
            data = leading + data[len(leading) :]
        with (drive / "micropython.uf2").open("wb", buffering=0) as file:
            # The board restarts on the last block, and some systems call that an error.
            file.write(data[:-512])
            with suppress(OSError):
                file.write(data[-512:])
            with suppress(OSError):
                os.fsync(file.fileno())
            with suppress(OSError):
                file.close()

    def _wait(
        self,
        look: Callable[[], list[Found]],
        wanted: Callable[[Found], bool],
        hint: str,
        failure: str,
    ) -> Found:
        self.say(f"Waiting for the board. {hint}")
        deadline = time.monotonic() + PATIENCE_S
        while time.monotonic() < deadline:
            for found in look():
                if wanted(found):
                    return found
            time.sleep(0.2)
        raise PickpocketError(f"{failure}: plug it in again, and repeat the command")
