"""The one loop: keys in, changes out, and then a slice of work. Screens find all else here too."""

from pickpocket.games import GAMES
from pickpocket.system import heap, loader
from pickpocket.system.chance import Random
from pickpocket.system.power import DARK
from pickpocket.system.storage import Settings, Storage
from pickpocket.ui.dialogs import Notice
from pickpocket.ui.font import forget_rare_fonts
from pickpocket.ui.input import Input
from pickpocket.ui.motion import Motion
from pickpocket.ui.renderer import Renderer
from pickpocket.ui.sounds import Speaker
from pickpocket.ui.stack import ScreenStack
from pickpocket.ui.texts import DEFAULT_LANGUAGE, HOME, LANGUAGES, Texts

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pickpocket.lexicon.library import Library
    from pickpocket.lexicon.reader import Lexicon
    from pickpocket.system.hardware import Clock, Files, Keys, Network, Painter, Room, Sound
    from pickpocket.system.power import Power

_DEFAULTS = {
    "words": DEFAULT_LANGUAGE, "menus": "", "sound": True, "motion": True, "family": False,
    "large": False, "crashed": [],  # the last has the saves of the games that have
}  # fmt: skip
_SLICE_US = 5000
_SHORT_SLICE_US = 700
_NAP_MS = 7  # less than a press takes to be confirmed in a race, so that napping delays none
# Rough counts of what is left on the heap, by which an idle moment is used to collect it.
_KEY_LITTER = 4
_MOST_LITTER = 16


class App:
    """`short_slices` is for boards on which a long call would hold up the keyboard's scan."""

    network: "Network | None" = None  # of a board that can host a party
    room: "Room | None" = None  # during one
    save_name: str  # of Lattice's latest game, for a crash to count against

    def __init__(
        self,
        painter: "Painter",
        keys: "Keys",
        clock: "Clock",
        files: "Files",
        sound: "Sound | None",
        power: "Power",
        library: "Library",
        seed: int,
        short_slices: bool = False,
    ) -> None:
        self.canvas = painter.canvas
        self.show_wait = getattr(painter, "show_wait", None)  # a page has no need of it
        self.keys = keys
        self.clock = clock
        self.power = power
        self.library = library
        self.random = Random(seed)
        self.slice_us = _SHORT_SLICE_US if short_slices else _SLICE_US  # for a search, on a Pico
        self._answering = False  # whether a screen has a key in hand
        self._waiting = False  # whether the storage has, in this step, shown the yellow line
        self.storage = Storage(files, self._before_waiting)
        self.settings = Settings(self.storage, "settings", _DEFAULTS, {"crashed": [str]})
        self.say = Texts(keys.label)
        self.motion = Motion()
        self.speaker = Speaker(sound, self.settings)
        self.screens = ScreenStack(self._return_home)
        self.renderer = Renderer(painter, self.screens, self.say, keys)
        self.input = Input(self)
        self.package = HOME  # or the game that is being played
        self._unasked = False  # whether there are jobs that no key has led to
        self._litter = _MOST_LITTER
        self._plugging = 0  # slices

    def follow_settings(self) -> None:
        """The menus are in their own language, else in that of the words, else in English."""
        for code in (self.settings["menus"], self.settings["words"], DEFAULT_LANGUAGE):
            if code in LANGUAGES:
                break
        in_menu = GAMES + ("party",) if self.network else GAMES
        self.say.use(code, self.package, in_menu if self.package == HOME else ())
        self.motion.enabled = self.settings["motion"]
        self.renderer.start_afresh()

    def start_game(self, name: str, lexicon: "Lexicon", link: str = "") -> None:
        """`link` may name what to play: for Lattice, a code or "daily"."""
        self.input.letters = lexicon.own
        self.screens.restart(self._start, name, lexicon, link)

    def go_home(self) -> None:
        """At once: at start-up, and after a crash to let go of whatever may have caused it."""
        screens = self.screens
        if self.room:
            self.room.close()
        screens.jobs.clear()
        screens.open.clear()  # before anything is allocated
        screens.front = screens.listener = self.renderer.drawn = None  # type: ignore[assignment]
        self.canvas.forget()
        self._return_home()
        screens.settle()

    def _return_home(self) -> None:
        self.screens.restart(self._start, HOME, self.package)

    def _start(self, package: str, *values: object) -> None:
        self.package = package
        self.library.abandon()
        loader.spare_the_heap(package == "party")
        forget_rare_fonts()
        self.follow_settings()
        loader.module(package).start(self, *values)

    def notify(self, text: str) -> None:
        self.input.interrupt()
        self.screens.push(Notice(self, self.say("notice"), text))

    def show_help(self) -> None:
        self.screens.soon(self._open_help)

    def _open_help(self) -> None:
        from pickpocket.ui.pager import Help

        self.screens.push(Help(self))

    def rest(self) -> None:
        """The board is about to sleep, and may never wake: games pause and save."""
        for screen in list(self.screens.open):
            screen.rest()
        self.screens.settle()
        self.renderer.redraw()

    def step(self) -> bool:
        """True while there is more to do; False if the board may `nap`."""
        screens, renderer = self.screens, self.renderer
        self._waiting = False
        if self.room:
            self.room.step(self.clock.now())
        while not screens.unsettled and (key := self.keys.poll(self.clock.now())):
            self._answering = True
            self.input.take(key)
            self._answering = False
            self._litter += _KEY_LITTER
            if screens.jobs and self.show_wait:  # they may load code for a good while
                self.show_wait()
        if screens.unsettled:
            screens.settle()
            self.forgive()
            self._litter = _MOST_LITTER
            if self._unasked and screens.front is not renderer.drawn:
                self.input.interrupt()
        now = self.clock.now()
        front = screens.front
        if front.tick(now) | renderer.bar.tick(now):
            renderer.stale = True
        if self.storage.problems and not screens.unsettled:
            self._report_problems(now)
        if self.speaker.sounding:
            self.speaker.step(now)
        self._mind_power(now)
        self._litter += renderer.stale if front is renderer.drawn else _MOST_LITTER
        busy = screens.unsettled or renderer.refresh()
        if not busy and self.motion.tick(now):  # only now, or each frame would hold up the last
            busy = renderer.stale = True
        if not (busy or self.keys.waiting()):  # a slice begun now would delay that key's answer
            busy = screens.front.work()
            self._litter += busy
            busy = busy or self._tidy()
        if screens.front is not front:  # and no key has done that
            self.input.interrupt()
        self._unasked = screens.unsettled and not front.answers_late
        return busy

    def _before_waiting(self) -> None:
        """For the files, whose reading or erasing takes too long for a key to go unanswered."""
        if self.show_wait and not self._waiting and (self._answering or self.keys.waiting()):
            self._waiting = True
            self.show_wait()

    def forgive(self) -> None:
        """A crash counts against a game only for as long as that is saved."""
        settings = self.settings
        for name in settings["crashed"]:
            if not self.storage.size(name):
                settings["crashed"] = [each for each in settings["crashed"] if each != name]
                settings.save()

    def _report_problems(self, now: int) -> None:
        while self.storage.problems:
            problem, name = self.storage.problems.pop()
            if problem.startswith("file_"):
                self.notify(self.say(problem, name))
            else:  # a failed save must not interrupt a game
                self.renderer.bar.warn(self.say(problem), now)
                self.renderer.redraw()

    def _mind_power(self, now: int) -> None:
        power = self.power
        if self.screens.front.keeps_awake:
            power.used = now
        level = power.level_due(now)
        if level != power.level:
            if level == DARK:
                self.rest()
            power.set_level(level)
        self.keys.racing = level != DARK and self.screens.listener is not None

    def _tidy(self) -> bool:
        """Use an idle moment for the heap. True while there is more to do, for it or the screen."""
        renderer, screens = self.renderer, self.screens
        if renderer.stale or screens.unsettled or renderer.drawn is not screens.front:
            return True
        if self.motion.running:
            return False
        if self._litter >= _MOST_LITTER:
            self._litter = 0
            heap.collect()
            self._plugging = heap.slices_to_plug()
        elif self._plugging:
            self._plugging = heap.plug_holes(self._plugging)
        return self._plugging > 0

    def nap(self) -> None:
        """Sleep until a key is on its way, or the next tick, note or frame may be due."""
        keys = self.keys
        soon = self.speaker.sounding or self.motion.running or self.room
        left = 1 if soon else self.screens.front.tick_ms
        while left > 0 and not keys.waiting():
            self.clock.sleep(min(left, _NAP_MS))
            left -= _NAP_MS
