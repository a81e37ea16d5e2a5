"""The panel's pixels as a pygame surface or a PNG."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")

import pygame

from pickpocket.errors import PickpocketError
from pickpocket_host.emulator.device import Device

__all__ = ["panel_surface", "pygame", "quietly", "save_png"]  # pygame, without its greeting

_RGB565 = (0xF800, 0x07E0, 0x001F, 0)


@contextmanager
def quietly() -> Iterator[None]:
    """Drop what ALSA and Wayland print while SDL tries them in turn."""
    sys.stderr.flush()
    real = os.dup(2)
    try:
        with open(os.devnull, "wb") as nowhere:
            os.dup2(nowhere.fileno(), 2)
        yield
    finally:
        os.dup2(real, 2)
        os.close(real)


def panel_surface(handheld: Device) -> pygame.Surface:
    size = handheld.panel.width, handheld.panel.height
    packed = pygame.Surface(size, 0, 16, _RGB565)
    packed.get_buffer().write(handheld.panel.pixels())
    surface = pygame.Surface(size, 0, 24)
    surface.blit(packed, (0, 0))
    return surface


def save_png(surface: pygame.Surface, path: Path) -> None:
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with path.open("wb") as file:
            pygame.image.save(surface, file, "png")
    except OSError as error:
        raise PickpocketError(f"{path}: {error.strerror}") from None
