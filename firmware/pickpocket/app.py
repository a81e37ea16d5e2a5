"""The one loop: keys in, a slice of work, a slice of the screen out."""

import sys
from array import array

from pickpocket.system.chance import Random
from pickpocket.system.storage import Settings, Storage
from pickpocket.system.ticks import after, elapsed
from pickpocket.ui import texts
from pickpocket.ui.canvas import Canvas
from pickpocket.ui.colours import BLACK, PALETTE, RED, WHITE
from pickpocket.ui.frame import Frame
from pickpocket.ui.screen import Screen, draw_hints, hint_height

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from pickpocket.drivers.clock import Clock
    from pickpocket.system.hardware import Display, Files, Keys, Sound
    from pickpocket.system.keys import Key

_DEFAULTS = {"words": "en", "menus": "", "sound": True}
_ECHO_MS = 1500
_BAR_MS = 3000  # how long the bottom bar shows a page of hints, or a warning
# An ESP32 frees native code only at reset, so the games' viper modules are never unloaded.
_RESIDENT = ("walk", "sweep")


class App:
    """`dictionaries` maps a name, such as "en", to an image's path; `cache` is for its pages."""

    def __init__(
        self,
        display: "Display",
        pixels: bytearray,
        keys: "Keys",
        clock: "Clock",
        files: "Files",
        sound: "Sound | None",
        dictionaries: "dict[str, str]",
        cache: bytearray,
        seed: int,
    ) -> None:
        display.set_palette(PALETTE)
        self.frame = Frame(display, pixels)
        self.canvas = Canvas(self.frame)
        self.keys = keys
        self.clock = clock
        self.sound = sound
        self.dictionaries = dictionaries
        self.cache = cache
        self.tables = array("H", range(5632))  # as large as those of any bundled dictionary
        self.random = Random(seed)
        self.storage = Storage(files)
        self.settings = Settings(self.storage, "settings", _DEFAULTS)
        self.say = texts.Texts(keys.label)
        self.short_slices = False  # set where a long call would hold up the keyboard's scan
        self.battery: Callable[[], int | None] = lambda: None  # its charge in percent
        self.screens: list[Screen] = []
        # Sees every press and release before the screen does, and returns True to keep it.
        self.listener: Callable[[Key], bool] | None = None
        self._imported = [list(sys.modules)]  # the modules that came with each screen
        self._drawn: Screen | None = None
        self._opener: tuple[Callable[..., None], tuple[object, ...]] | None = None
        self._stale = True
        self._answered: Key | None = None
        self._warning = ""
        self._hint_page = 0
        self._hints_paged = False
        self._bar_since = 0
        self.set_language()

    def set_language(self, topic: str = "home") -> None:
        """Follow the settings: the menus' own language, else that of the words, else English."""
        known = texts.languages()
        wanted = [self.settings["menus"], self.settings["words"], "en"]
        self.say.use(next(code for code in wanted if code in known), topic)
        self._drawn = None

    def _new_modules(self) -> "list[str]":
        return [name for name in sys.modules if not any(name in old for old in self._imported)]

    def push(self, screen: Screen) -> None:
        self.screens.append(screen)
        self._imported.append(self._new_modules())

    def pop(self) -> None:
        self._drop()
        self.screens[-1].uncovered()

    def _drop(self) -> None:
        """Close the top screen, and unload the code that was imported to open it."""
        self.screens.pop()
        self._imported.pop()
        self._drawn = None
        self.unload()

    def unload(self) -> None:
        """Forget the modules that no open screen came with."""
        for name in self._new_modules() if sys.implementation.name == "micropython" else ():
            parent, _, child = name.rpartition(".")
            if name.startswith("pickpocket.") and child not in _RESIDENT:
                del sys.modules[name]
                if parent in sys.modules:
                    delattr(sys.modules[parent], child)

    def switch(self, base: Screen, opener: "Callable[..., None]", *arguments: object) -> None:
        """Close the screens over `base`, and call `opener` once their code has stopped running,
        so that theirs and the next screen's are never in memory together.
        """
        self.pop_to(base)
        self.listener = None
        self._opener = opener, arguments

    def pop_to(self, screen: Screen) -> None:
        while self.screens[-1] is not screen:
            self._drop()

    def notify(self, text: str) -> None:
        from pickpocket.ui.dialogs import Notice

        self.push(Notice(self, self.say("notice"), text))

    def show_help(self, topic: str) -> None:
        from pickpocket.ui.pager import Help

        self.push(Help(self, topic))

    def answer(self, key: "Key") -> "bool | None":
        """Whether a key says yes or no: Y and N always do, and so does the language's own yes."""
        if key.code not in ("Y", "N", self.say("yes_key")):
            return None
        self._answered = key
        return key.code != "N"

    def _is_echo(self, key: "Key") -> bool:
        """An answer given twice, by one player or by two, must not act on the next screen."""
        last = self._answered
        echo = last is not None and last.code == key.code and elapsed(last.at, key.at) < _ECHO_MS
        self._answered = last if echo else None
        return echo

    @property
    def slice_us(self) -> int:
        """How long a slice of a search may take, in a Pico's microseconds."""
        return 700 if self.short_slices else 5000

    def redraw(self) -> None:
        """For changes that come from neither a key nor a tick."""
        self._stale = True

    def rest(self) -> None:
        """The board is about to sleep, and may never wake: games pause and save."""
        for screen in list(self.screens):
            screen.rest()
        self._stale = True

    def beep(self, *notes: int) -> None:
        if self.sound and self.settings["sound"]:
            self.sound.play(notes)

    def step(self) -> bool:
        """True while there is more to do; False if the board may rest until the next key."""
        # Here, in a fresh frame, no stale reference keeps the last screen's code alive.
        while self._opener:
            (opener, arguments), self._opener = self._opener, None
            opener(*arguments)
        while not self._opener:
            key = self.keys.poll(self.clock.now())
            if key is None:
                break
            if key.down and self._is_echo(key):
                continue
            if not (self.listener and self.listener(key)) and key.down:
                self.screens[-1].key(key)
            self._stale |= key.down
        now = self.clock.now()
        self._stale |= self.screens[-1].tick(now)
        busy = self.screens[-1].work()
        if self._opener:
            return True
        self._update_bar(now)
        if self.sound:
            self.sound.step(now)
        screen = self.screens[-1]
        if self._drawn is not screen:
            self._drawn = screen
            self._hint_page, self._bar_since = 0, now
            self.canvas.clear()
            self._stale = True
        if self._stale:
            self._stale = False
            self.draw(self.canvas)
        return self.frame.send_slice() or busy

    def _update_bar(self, now: int) -> None:
        passing = self._warning or self._hints_paged
        if passing and not self.keys.trouble and elapsed(self._bar_since, now) >= _BAR_MS:
            self._hint_page += not self._warning
            self._warning, self._bar_since, self._stale = "", now, True
        if self.keys.trouble:
            self._stale |= not self._warning
            self._warning = self._warning or self.say(self.keys.trouble)
            self._bar_since = after(now, -_BAR_MS)  # so that it goes as soon as the trouble does
        while self.storage.problems:
            problem, name = self.storage.problems.pop()
            if problem.startswith("file_"):
                self.notify(self.say(problem, name))
            else:  # a failed save must not interrupt a game
                self._warning, self._bar_since, self._stale = self.say(problem), now, True

    def draw(self, c: Canvas) -> None:
        screen = self.screens[-1]
        height = hint_height(c, screen.hint_size or bool(self._warning))
        if c.height != self.frame.height - height:
            c.height = self.frame.height - height
            c.clear()
        screen.draw(c)
        bar = (0, c.height, c.width, height)
        if self._warning:
            if c.area(bar, self._warning, RED):
                c.write(self._warning, bar, WHITE, c.small)
        elif height and c.area(bar, (screen.hints, self._hint_page), BLACK):
            self._hints_paged = draw_hints(c, screen, self._hint_page)
