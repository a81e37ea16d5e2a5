"""The panel alone, as large as whole multiples of its pixels allow: for a TV."""

from pickpocket_host.emulator.device import Device
from pickpocket_host.simulator.picture import panel_surface, pygame


class BareScreen:
    """It stands in for the `Face` of a window."""

    def __init__(self, device: Device) -> None:
        self._device = device
        self.resize((device.panel.width, device.panel.height))

    def resize(self, size: tuple[int, int]) -> None:
        panel = self._device.panel
        self._scale = max(1, min(size[0] // panel.width, size[1] // panel.height))
        self._place = pygame.Rect(0, 0, panel.width * self._scale, panel.height * self._scale)
        self._place.center = size[0] // 2, size[1] // 2

    def key_at(self, point: tuple[int, int]) -> str | None:
        return None

    def pixel_at(self, point: tuple[int, int]) -> tuple[int, int]:
        return (point[0] - self._place.x) // self._scale, (point[1] - self._place.y) // self._scale

    def draw(self, surface: pygame.Surface, latched: str | None) -> None:
        surface.fill("black")
        self.draw_screen(surface)

    def draw_screen(self, surface: pygame.Surface) -> None:
        picture = pygame.transform.scale(panel_surface(self._device), self._place.size)
        if not self._device.panel.brightness():
            picture.fill("black")
        surface.blit(picture, self._place)
