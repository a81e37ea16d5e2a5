"""Draws the handheld around its screen, at any size, from the board file's `face`."""

from functools import lru_cache

from pickpocket.ui.colours import PALETTE, RAINBOW
from pickpocket_host.emulator.device import Device
from pickpocket_host.simulator.picture import panel_surface, pygame

# Lengths are in units of the face, which is WIDTH units wide.
WIDTH = 720
_MARGIN = 40
_ROW = 54
_DESK = "#30343f"
_SHIFT_COLOURS = {False: ("#ffffff", "#ff6a5a"), True: ("#b34700", "#0b5cad")}  # on a light case?
_WIDTHS = {"SPACE": 3.5, "SHIFT": 1.6, "SHIFT2": 1.6}  # in rows that have room to spare
_ARROWS = {"LEFT": (-1, 0), "RIGHT": (1, 0), "UP": (0, -1), "DOWN": (0, 1)}
_PC_KEYS = "On your keyboard:   Esc back    ? help    Tab stored words    End ends    "
_PC_DIGITS = "Ctrl+Z undo    / hint    F11 full screen"
_ASLEEP = "Asleep: press a key"


@lru_cache(maxsize=32)
def _font(size: int) -> pygame.Font:
    pygame.font.init()
    return pygame.Font(None, max(size, 6))


class Face:
    def __init__(self, handheld: Device) -> None:
        self._handheld = handheld
        keyboard = handheld.board["keyboard"]
        self._look = {"case": "#1c1c20", "keys": "#66707c", "rows": keyboard["keys"]}
        self._look |= handheld.board.get("face", {})
        self._shifts: dict[str, dict[str, str]] = dict(sorted(keyboard["shifts"].items()))
        self._labels: dict[str, str] = keyboard.get("labels", {})
        self._light = sum(pygame.Color(self._look["case"])[:3]) > 450
        panel = handheld.panel
        width = self._look.get("screen", 640 if panel.height < panel.width else 480)
        self._screen = pygame.FRect(
            (WIDTH - width) / 2, 44, width, width * panel.height / panel.width
        )
        self._keys: dict[str, pygame.FRect] = {}
        y = self._screen.bottom + 44
        row_height = _ROW if len(self._look["rows"]) < 6 else _ROW - 10
        for row in self._look["rows"]:
            names = row.split()
            widths = [_WIDTHS.get(name, 1) if len(names) < 10 else 1 for name in names]
            pitch, x = (WIDTH - 2 * _MARGIN + 8) / sum(widths), float(_MARGIN)
            for name, units in zip(names, widths, strict=True):
                if name != "NONE":
                    self._keys[name] = pygame.FRect(x, y, pitch * units - 8, row_height - 20)
                x += pitch * units
            y += row_height
        self.height = int(y) + (_ROW - row_height)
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
        if self._look.get("speakers"):
            for x in (self._screen.left / 2, WIDTH - self._screen.left / 2):
                for step in range(-6, 7):
                    slot = pygame.FRect(x - 28, self._screen.centery + step * 18, 56, 6)
                    self._box(surface, slot, "#101012", 3)
        ink = self._look.get("ink")
        self._label(surface, "P I C K P O C K E T", WIDTH / 2, 22, 24, ink or "#d8dce8")
        self._box(surface, self._screen.inflate(14, 14), "#000000", 8)
        if "CAPS" in self._shifts:
            guide, size = _PC_KEYS + "Shift+digit CAPS", 18
        else:
            guide, size = _PC_KEYS + _PC_DIGITS, 16
        self._label(surface, guide, WIDTH / 2, self._screen.bottom + 18, size, ink or "#98a0b4")
        for name, rect in self._keys.items():
            self._draw_key(surface, name, rect, name in self._handheld.keyboard.closed | {latched})
        self.draw_screen(surface)

    def _draw_key(self, surface: pygame.Surface, name: str, rect: pygame.FRect, down: bool) -> None:
        self._box(surface, rect.move(0, 3), "#000000", 6)
        top = rect.move(0, 2 * down)
        self._box(surface, top, "#b8c4d4" if down else self._look["keys"], 6)
        cap = name if name in _ARROWS else self._labels.get(name, name)
        size = (
            min(30, int(rect.height))
            if len(cap) == 1
            else min(19, int(rect.width * 1.9 / len(cap)))
        )
        self._label(surface, cap, top.centerx, top.centery + 1, size, "#ffffff")
        for index, meanings in enumerate(self._shifts.values()):
            if name in meanings:
                size = 24 if len(meanings[name]) == 1 else 15
                colour = _SHIFT_COLOURS[self._light][index > 0]
                self._label(surface, meanings[name], rect.centerx, rect.y - 8, size, colour)
                break

    def draw_screen(self, surface: pygame.Surface) -> None:
        place = self._place(self._screen)
        picture = panel_surface(self._handheld)
        # Whole steps first, so that pixels stay sharp and evenly sized at any window size.
        picture = pygame.transform.scale_by(picture, -(-place.width // picture.width))
        if picture.size != place.size:
            picture = pygame.transform.smoothscale(picture, place.size)
        brightness = self._handheld.panel.brightness()
        if brightness < 1:
            picture.fill([round(255 * brightness**0.45)] * 3, special_flags=pygame.BLEND_RGB_MULT)
        surface.blit(picture, place)
        if not brightness:
            self._label(surface, _ASLEEP, *self._screen.center, 24, "#6a7284")

    def photo(self) -> pygame.Surface:
        surface = pygame.Surface((WIDTH, self.height), 0, 24)
        self.draw(surface)
        return surface
