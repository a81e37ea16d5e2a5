"""Filming the panel in virtual time, as an animated GIF or as a strip of its frames."""

import io
from pathlib import Path

from PIL import Image

from pickpocket.errors import PickpocketError
from pickpocket_host.emulator.device import Device
from pickpocket_host.files import replace_file
from pickpocket_host.simulator.picture import panel_surface, pygame

SUFFIXES = (".gif", ".png")
_FRAME_MS = 40
_MOST_FRAMES = 2000
_STRIP_ACROSS, _STRIP_GAP = 6, 4
_LAST_FRAME_MS = 1500


class Film:
    """It runs from when it is made until `cut`."""

    def __init__(self, device: Device, path: Path) -> None:
        self._device, self._path = device, path
        self._frames: list[Image.Image] = []
        self._lengths: list[int] = []
        self._seen = b""
        self._running = True
        self._shoot()

    def _shoot(self) -> None:
        device = self._device
        if not self._running or len(self._frames) == _MOST_FRAMES:
            return
        pixels = bytes(device.panel.pixels())
        if pixels != self._seen:
            surface = panel_surface(device)
            frame = Image.frombytes("RGB", surface.size, pygame.image.tobytes(surface, "RGB"))
            self._frames.append(frame.quantize(16, dither=Image.Dither.NONE))
            self._lengths.append(0)
            self._seen = pixels
        self._lengths[-1] += _FRAME_MS
        device.clock.at(device.clock.us + _FRAME_MS * 1000, self._shoot)

    def cut(self) -> None:
        self._shoot()
        self._running = False
        first, file = self._frames[0], io.BytesIO()
        if self._path.suffix.lower() == ".gif":
            self._lengths[-1] = max(self._lengths[-1], _LAST_FRAME_MS)
            rest = self._frames[1:]
            first.save(
                file, "gif", save_all=True, append_images=rest, duration=self._lengths, loop=0
            )
        else:
            self._strip().save(file, "png")
        try:
            self._path.parent.mkdir(parents=True, exist_ok=True)
            replace_file(self._path, file.getvalue())
        except OSError as error:
            raise PickpocketError(f"{self._path}: {error.strerror}") from None

    def _strip(self) -> Image.Image:
        width, height = (side + _STRIP_GAP for side in self._frames[0].size)
        across, down = min(len(self._frames), _STRIP_ACROSS), -(-len(self._frames) // _STRIP_ACROSS)
        strip = Image.new("RGB", (across * width, down * height), "#808080")
        for index, frame in enumerate(self._frames):
            strip.paste(frame, (index % across * width, index // across * height))
        return strip
