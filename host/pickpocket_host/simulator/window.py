"""The simulator's window: the handheld, run against the wall clock."""

import os
from contextlib import closing

from pickpocket.errors import PickpocketError
from pickpocket.system.keys import SHARED_KEYS, is_own_letter
from pickpocket_dict.image import open_image
from pickpocket_host.emulator.handheld import Handheld
from pickpocket_host.export.report import make_report
from pickpocket_host.simulator.bare_screen import BareScreen
from pickpocket_host.simulator.face import WIDTH, Face
from pickpocket_host.simulator.pc_keys import LABELS, LETTER_SIGNS, meaning
from pickpocket_host.simulator.picture import pygame, quietly
from pickpocket_host.simulator.speaker import Speaker

_COMMAND = pygame.KMOD_CTRL | pygame.KMOD_GUI
_FRAME_US = 16_000
_NO_DISPLAY = (
    "there is no display to open a window on. Run this on a desktop or over `ssh -X`, "
    "or with no window: --script FILE"
)


def open_display() -> None:
    try:
        with quietly():
            pygame.display.init()
    except pygame.error:
        raise PickpocketError(_NO_DISPLAY) from None
    # With no display SDL quietly picks a driver that shows nothing.
    unseen = pygame.display.get_driver() in ("offscreen", "dummy", "evdev")
    if unseen and not os.environ.get("SDL_VIDEODRIVER"):
        raise PickpocketError(_NO_DISPLAY)


class Window:
    def __init__(self, handheld: Handheld, fullscreen: bool = False) -> None:
        self._handheld = handheld
        handheld.link.command("relabel", LABELS)
        handheld.link.command("attach_pointer")
        self._case = Face(handheld)
        scale = min(1.0, pygame.display.get_desktop_sizes()[0][1] * 0.9 / self._case.height)
        pygame.display.set_caption("Pickpocket")
        self._size = round(WIDTH * scale), round(self._case.height * scale)
        self._set_mode(fullscreen)
        self._speaker = Speaker()
        self._pressed: dict[int, str] = {}  # by scancode, or -1 for the mouse
        self._latched: str | None = None  # a shift that was clicked, waiting for its key
        self._changes = -1
        self.open = True

    def _set_mode(self, fullscreen: bool) -> None:
        self.face: Face | BareScreen = BareScreen(self._handheld) if fullscreen else self._case
        if fullscreen:
            self._surface = pygame.display.set_mode((0, 0), pygame.FULLSCREEN)
        else:
            self._surface = pygame.display.set_mode(self._size, pygame.RESIZABLE)
        self.face.resize(self._surface.size)
        self._shown: tuple[object, ...] = ()

    def handle(self, event: pygame.Event) -> None:
        typist = self._handheld.typist
        if event.type == pygame.QUIT:
            self._handheld.link.command("rest")  # games and settings save
            self.open = False
        elif event.type == pygame.KEYDOWN and event.key == pygame.K_c and event.mod & _COMMAND:
            pygame.scrap.put_text(self._copied(whole=not event.mod & pygame.KMOD_SHIFT))
        elif event.type == pygame.KEYDOWN and event.key == pygame.K_F11:
            if self.face is self._case:
                self._size = self._surface.size
            self._set_mode(self.face is self._case)
        elif event.type == pygame.KEYDOWN and event.scancode not in self._pressed:
            device = self._handheld
            rare = is_own_letter(event.unicode) or event.unicode in LETTER_SIGNS
            spelling = (device.words(), device.letters()) if rare else ("", "")
            for code in meaning(event, set(typist.chords), *spelling):
                if code in SHARED_KEYS:  # in a name, the board's key would give the other letter
                    self._point("tap", code)
                else:
                    self._press(event.scancode, code)
        elif event.type == pygame.KEYUP:
            self._release(event.scancode)
        elif event.type == pygame.MOUSEBUTTONDOWN and event.button == 1:
            self._click(event.pos)
        elif event.type == pygame.MOUSEBUTTONUP and event.button == 1:
            self._release(-1)
            self._point("release")
        elif event.type == pygame.MOUSEMOTION:
            for action in ("hover", "drag"):
                self._point(action, *self.face.pixel_at(event.pos))
        elif event.type == pygame.WINDOWLEAVE:
            self._point("hover", -1, -1)
        elif event.type == pygame.MOUSEWHEEL and event.y:
            typist.tap("UP" if event.y > 0 else "DOWN")
        elif event.type == pygame.WINDOWFOCUSLOST:
            self._pressed.clear()
            typist.release_all()
        elif event.type == pygame.WINDOWEXPOSED:
            self._shown = ()

    def _copied(self, whole: bool) -> str:
        """The whole of a Lattice report that is on the screen; else just the screen's text."""
        state = whole and self._handheld.link.command("report")
        if not state:
            return str(self._handheld.view())
        with closing(open_image(self._handheld.dictionaries[state["words"]])) as lexicon:
            text = make_report(state, lexicon).as_text()
        return f"{self._handheld.link.command('share')}\n\n{text}" if state["daily"] else text

    def _press(self, source: int, code: str) -> None:
        self._release(source)
        self._pressed[source] = f"{self._latched}+{code}" if self._latched and source < 0 else code
        self._latched = None
        self._handheld.typist.down(self._pressed[source])

    def _release(self, source: int) -> None:
        if source in self._pressed:
            self._handheld.typist.up(self._pressed.pop(source))

    def _click(self, point: tuple[int, int]) -> None:
        name = self.face.key_at(point)
        if name in self._handheld.board["keyboard"]["shifts"]:
            self._latched = None if self._latched == name else name
        elif name:
            self._press(-1, name)
        else:
            pixel = self.face.pixel_at(point)
            self._point("hover", *pixel)
            self._point("press", *pixel, 0, self._handheld.clock.ticks())

    def _point(self, action: str, *values: int | str) -> None:
        self._handheld.link.command("point", action, *values)

    def show(self) -> None:
        handheld = self._handheld
        look = self._surface.size, frozenset(handheld.keyboard.closed), self._latched
        if look != self._shown:
            self.face.resize(self._surface.size)
            self.face.draw(self._surface, self._latched)
        elif handheld.panel.changes != self._changes:
            self.face.draw_screen(self._surface)
        else:
            return
        self._shown, self._changes = look, handheld.panel.changes
        pygame.display.flip()

    def run(self) -> None:
        handheld = self._handheld
        busy, shown_at = True, 0
        while self.open:
            first = pygame.event.poll() if busy else pygame.event.wait(handheld.nap_ms)
            on_time = handheld.catch_up()
            for event in [first, *pygame.event.get()]:
                self.handle(event)
            busy = on_time and handheld.step(0)
            self._speaker.sound(handheld.circuit.tone)
            if handheld.clock.us - shown_at >= _FRAME_US:
                shown_at = handheld.clock.us
                self.show()
