"""Draws the handheld around its screen, at any size, from the board file's `face`."""

from functools import lru_cache

from pickpocket.ui.colours import PALETTE, RAINBOW
from pickpocket_host.emulator.handheld import Handheld
from pickpocket_host.simulator.picture import panel_surface, pygame

# Lengths are in units of the face, which is WIDTH units wide.
WIDTH = 720
_MARGIN = 40
_ROW = 54
_DESK = "#30343f"
_SHIFT_COLOURS = ("#ffffff", "#ff6a5a")
_ARROWS = {"LEFT": (-1, 0), "RIGHT": (1, 0), "UP": (0, -1), "DOWN": (0, 1)}
_PC_KEYS = (
    "On your keyboard:   Esc back    ? help    Tab stored words    End ends    Shift+digit CAPS"
)


@lru_cache(maxsize=32)
def _font(size: int) -> pygame.Font:
    pygame.font.init()
    return pygame.Font(None, max(size, 6))


class Face:
    def __init__(self, handheld: Handheld) -> None:
        self._handheld = handheld
        keyboard = handheld.board["keyboard"]
        self._look = {"case": "#1c1c20", "keys": "#66707c", "rows": keyboard["keys"]}
        self._look |= handheld.board.get("face", {})
        self._shifts: dict[str, dict[str, str]] = dict(sorted(keyboard["shifts"].items()))
        panel = handheld.panel
        width = 640 if panel.height < panel.width else 480
        self._screen = pygame.FRect(
            (WIDTH - width) / 2, 44, width, width * panel.height / panel.width
        )
        self._keys: dict[str, pygame.FRect] = {}
        y = self._screen.bottom + 44
        for row in self._look["rows"]:
            names = row.split()
            pitch = (WIDTH - 2 * _MARGIN + 8) / len(names)
            for index, name in enumerate(names):
                self._keys[name] = pygame.FRect(_MARGIN + index * pitch, y, pitch - 8, _ROW - 20)
            y += _ROW
        self.height = int(y)
        self.resize((WIDTH, self.height))

    def resize(self, size: tuple[int, int]) -> None:
        self._scale = max(0.05, min(size[0] / WIDTH, size[1] / self.height))
        self._left = (size[0] - WIDTH * self._scale) / 2
        self._top = (size[1] - self.height * self._scale) / 2

    def _point(self, x: float, y: float) -> tuple[int, int]:
        return round(self._left + x * self._scale), round(self._top + y * self._scale)

    def _place(self, rect: pygame.FRect) -> pygame.Rect:
        size = round(rect.width * self._scale), round(rect.height * self._scale)
        return pygame.Rect(self._point(rect.x, rect.y), size)

    def key_at(self, point: tuple[int, int]) -> str | None:
        hits = (name for name, rect in self._keys.items() if self._place(rect).collidepoint(point))
        return next(hits, None)

    def centre_of(self, name: str) -> tuple[int, int]:
        return self._place(self._keys[name]).center

    def pixel_at(self, point: tuple[int, int]) -> tuple[int, int]:
        """The panel's pixel under a point of the window, which may lie off the panel."""
        screen, panel = self._place(self._screen), self._handheld.panel
        return (
            (point[0] - screen.x) * panel.width // screen.width,
            (point[1] - screen.y) * panel.height // screen.height,
        )

    def _label(
        self, surface: pygame.Surface, text: str, x: float, y: float, size: int, colour: str
    ) -> None:
        if text in _ARROWS:
            dx, dy = _ARROWS[text]
            corners = ((6 * dx, 5 * dy), (-4 * dx - 6 * dy, -4 * dy - 5 * dx))
            points = (*corners, (-4 * dx + 6 * dy, -4 * dy + 5 * dx))
            pygame.draw.polygon(surface, colour, [self._point(x + a, y + b) for a, b in points])
        else:
            image = _font(round(size * self._scale)).render(text, True, colour)
            surface.blit(image, image.get_rect(center=self._point(x, y)))

    def _box(self, surface: pygame.Surface, rect: pygame.FRect, colour: str, radius: int) -> None:
        pygame.draw.rect(surface, colour, self._place(rect), 0, round(radius * self._scale))

    def draw(self, surface: pygame.Surface, latched: str | None = None) -> None:
        surface.fill(_DESK)
        self._box(surface, pygame.FRect(4, 4, WIDTH - 8, self.height - 8), self._look["case"], 26)
        if self._look.get("stripes"):
            right, bottom = WIDTH - 5, self.height - 5
            for index, colour in enumerate(RAINBOW):
                outer, inner = 54 - index * 9, 45 - index * 9
                corners = [(right - outer, bottom), (right, bottom - outer * 1.2)]
                corners += [(right, bottom - inner * 1.2), (right - inner, bottom)]
                points = [self._point(x, y) for x, y in corners]
                pygame.draw.polygon(surface, f"#{PALETTE[colour]:06x}", points)
        self._label(surface, "P I C K P O C K E T", WIDTH / 2, 22, 24, "#d8dce8")
        self._box(surface, self._screen.inflate(14, 14), "#000000", 8)
        self._label(surface, _PC_KEYS, WIDTH / 2, self._screen.bottom + 18, 18, "#98a0b4")
        for name, rect in self._keys.items():
            self._draw_key(surface, name, rect, name in self._handheld.keyboard.closed | {latched})
        self.draw_screen(surface)

    def _draw_key(self, surface: pygame.Surface, name: str, rect: pygame.FRect, down: bool) -> None:
        self._box(surface, rect.move(0, 3), "#000000", 6)
        top = rect.move(0, 2 * down)
        self._box(surface, top, "#b8c4d4" if down else self._look["keys"], 6)
        size = 30 if len(name) == 1 else min(19, int(rect.width * 1.9 / len(name)))
        self._label(surface, name, top.centerx, top.centery + 1, size, "#ffffff")
        for index, meanings in enumerate(self._shifts.values()):
            if name in meanings:
                size = 24 if len(meanings[name]) == 1 else 15
                colour = _SHIFT_COLOURS[index % 2]
                self._label(surface, meanings[name], rect.centerx, rect.y - 8, size, colour)

    def draw_screen(self, surface: pygame.Surface) -> None:
        place = self._place(self._screen)
        picture = panel_surface(self._handheld)
        # Whole steps first, so that pixels stay sharp and evenly sized at any window size.
        picture = pygame.transform.scale_by(picture, -(-place.width // picture.width))
        if picture.size != place.size:
            picture = pygame.transform.smoothscale(picture, place.size)
        surface.blit(picture, place)

    def photo(self) -> pygame.Surface:
        surface = pygame.Surface((WIDTH, self.height), 0, 24)
        self.draw(surface)
        return surface
