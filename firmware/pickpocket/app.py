"""The one loop and the stack of screens: keys in, changes out, and then a slice of work."""

from pickpocket.system import heap
from pickpocket.system.chance import Random
from pickpocket.system.guard import Guard
from pickpocket.system.keys import SHARED_KEYS, Key
from pickpocket.system.loader import ASIDE, GAME, HELP, STAGE, borrow, load, unload
from pickpocket.system.power import DARK
from pickpocket.system.storage import Settings, Storage
from pickpocket.ui.bar import Bar
from pickpocket.ui.canvas import Canvas
from pickpocket.ui.dialogs import Notice
from pickpocket.ui.font import forget_rare_fonts
from pickpocket.ui.motion import Motion
from pickpocket.ui.painter import Painter
from pickpocket.ui.texts import DEFAULT_LANGUAGE, LANGUAGES, Texts

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence

    from pickpocket.lexicon.library import Library
    from pickpocket.lexicon.reader import Lexicon
    from pickpocket.system.hardware import Clock, Display, Files, Keys, Sound
    from pickpocket.system.power import Power
    from pickpocket.ui.screen import Screen

_DEFAULTS = {"words": DEFAULT_LANGUAGE, "menus": "", "sound": True, "motion": True}
_SLICE_US = 5000
_SHORT_SLICE_US = 700
_NAP_MS = 7  # less than a press takes to be confirmed, so that napping delays none
# Rough counts of what is left on the heap, by which an idle moment is used to collect it.
_KEY_LITTER = 8
_MOST_LITTER = 16


class App:
    """`short_slices` is for boards on which a long call would hold up the keyboard's scan."""

    def __init__(
        self,
        display: "Display",
        keys: "Keys",
        clock: "Clock",
        files: "Files",
        sound: "Sound | None",
        power: "Power",
        library: "Library",
        seed: int,
        short_slices: bool = False,
    ) -> None:
        self.canvas = Canvas(display.width, display.height)
        self.painter = Painter(self.canvas, display, short_slices)
        self.keys = keys
        self.clock = clock
        self.sound = sound
        self.power = power
        self.library = library
        self.random = Random(seed)
        self.slice_us = _SHORT_SLICE_US if short_slices else _SLICE_US  # for a search, on a Pico
        self.storage = Storage(files)
        self.settings = Settings(self.storage, "settings", _DEFAULTS)
        self.say = Texts(keys.label)
        self.screens: list[Screen] = []
        # Sees every press and release before the screen does, and returns True to keep it.
        self.listener: Callable[[Key], bool] | None = None
        self._bar = Bar(self.say, keys)
        self.letters = ""  # those beyond Z of the dictionary that was last played with
        self._game = ""  # or none, at home
        self._wanted: tuple[Callable[..., None], tuple[object, ...]] | None = None
        self._unasked = False  # whether no key has led to what is wanted
        self._drawn: Screen | None = None
        self._stale = True
        self._sounding = False
        self._litter = _MOST_LITTER
        self._plugging = 0  # slices
        self.guard = Guard()
        self.motion = Motion()
        self.motion.enabled = self.settings["motion"]
        self.set_language()

    def set_language(self) -> None:
        """Follow the settings: the menus' own language, else that of the words, else English."""
        for code in (self.settings["menus"], self.settings["words"], DEFAULT_LANGUAGE):
            if code in LANGUAGES:
                break
        self.say.use(code, self._game or "home")
        self._drawn = None

    def push(self, screen: "Screen") -> None:
        self.screens.append(screen)

    def pop(self) -> None:
        """Close the top screen. With a game's last one goes the game."""
        if len(self.screens) == 1:
            self.leave_game()
        else:
            self.screens.pop()
            self.screens[-1].uncovered()

    def pop_to(self, screen: "Screen") -> None:
        while self.screens[-1] is not screen:
            self.screens.pop()

    def soon(self, action: "Callable[..., None]", *values: object) -> None:
        """Before the next key is taken, and on a shallow stack, which the scanner shares."""
        self._wanted = action, values

    def enter_game(self, name: str, lexicon: "Lexicon", link: str = "") -> None:
        """`link` may name what to play: for Lattice, a code or "daily"."""
        self.letters = lexicon.own
        self.soon(self._switch_to, name, lexicon, link)

    def leave_game(self) -> None:
        self.soon(self._switch_to, "", self._game)

    def go_home(self) -> None:
        """At once: at start-up, and after a crash to let go of whatever may have caused it."""
        self.canvas.forget()
        self._wanted = None
        self._switch_to("", self._game)

    def begin_play(self, make: "Callable[[], Sequence[Screen]]") -> None:
        """Drop all but the code that playing needs, and then show the screens that `make` gives."""
        self.soon(self._begin_play, make)

    def open_stage(self, stage: str, *values: object) -> None:
        """In the place of all screens, what `open_stage` in that module of the game's pushes."""
        self.soon(self._load_stage, STAGE, stage, values)

    def open_aside(self, stage: str, *values: object) -> None:
        """The same, but over a stage's own screens. One that only does a job pushes none."""
        self.soon(self._load_stage, ASIDE, stage, values)

    def _module_of(self, stage: str) -> str:
        return "pickpocket." + self._game + ".screens." + stage

    def _begin_play(self, make: "Callable[[], Sequence[Screen]]") -> None:
        self._clear()
        unload(STAGE)
        self.screens.extend(make())
        self.screens[-1].uncovered()

    def _load_stage(self, level: int, stage: str, values: "Sequence[object]") -> None:
        if level == STAGE:
            self._clear()
        load(level, self._module_of(stage)).open_stage(*values)

    def _clear(self) -> None:
        self._drawn = self.listener = None
        self.screens.clear()
        self.canvas.forget_states()

    def _switch_to(self, game: str, *values: object) -> None:
        self._clear()
        self._game = game
        forget_rare_fonts()
        self.set_language()
        if game:
            load(GAME, self._module_of("lobby")).open_game(self, *values)
        else:
            load(GAME, "pickpocket.home.welcome").open_home(self, *values)

    def meaning(self, lexicon: "Lexicon", word: str) -> str:
        """Empty if it has none. It takes a moment, so ask for it in a screen's `work`."""
        try:
            return str(borrow("pickpocket.lexicon.meanings", "meaning", lexicon, word))
        except MemoryError:  # the game matters more
            return ""

    def notify(self, text: str) -> None:
        self.interrupt()
        self.push(Notice(self, self.say("notice"), text))

    def show_help(self, topic: str) -> None:
        self.soon(self._show_help, topic)

    def _show_help(self, topic: str) -> None:
        self.push(load(HELP, "pickpocket.ui.pager").Help(self, topic))

    def answer(self, key: "Key") -> "bool | None":
        """Whether a key says yes or no: Y and N always do, and so does the language's own yes."""
        if key.code not in ("Y", "N", self.say("yes_key")):
            return None
        self.guard.answered(key)
        return key.code != "N"

    def interrupt(self) -> None:
        """Keys have begun to mean something else, which nobody asked for.

        A change of screen needs no call: `step` notices that.
        """
        self.guard.interrupt(self.clock.now())

    def redraw(self) -> None:
        """For changes that come from neither a key nor a tick."""
        self._stale = True

    def rest(self) -> None:
        """The board is about to sleep, and may never wake: games pause and save."""
        for screen in list(self.screens):
            screen.rest()
        self._stale = True

    def play(self, tune: "tuple[int, ...]", pitch: int = 100) -> None:
        """One of ui/sounds.py, at so many percent of its own pitch."""
        if self.sound and self.settings["sound"]:
            notes = list(tune)
            for at in range(0, len(notes), 2):
                notes[at] = notes[at] * pitch // 100
            self.sound.play(notes)
            self._sounding = True

    def step(self) -> bool:
        """True while there is more to do; False if the board may `nap`."""
        while not self._wanted and (key := self.keys.poll(self.clock.now())):
            self._take(key)
        while self._wanted:
            (change, values), self._wanted = self._wanted, None
            change(*values)
            del values  # so that the collector finds no trace of them
        now = self.clock.now()
        front = self.screens[-1]
        if self._unasked and front is not self._drawn:
            self.interrupt()
        if front.tick(now) | self._bar.tick(now) | self.motion.tick(now):
            self._stale = True
        if self.storage.problems:
            self._report_problems(now)
        if self.sound:
            self._sounding = self.sound.step(now)
        self._mind_power(now)
        busy = self._wanted is not None or self.refresh()
        if not (busy or self.keys.waiting()):  # a slice begun now would delay that key's answer
            busy = self.screens[-1].work()
            self._litter += busy
            busy = busy or self._tidy()
        if self.screens[-1] is not front:  # and no key has done that
            self.interrupt()
        self._unasked = self._wanted is not None
        return busy

    def relabel(self, labels: "dict[str, str]") -> None:
        """Have the hints name other keys than the board's, such as a PC's."""
        self.keys.relabel(labels)
        self.say.forget()
        self._bar.restart(self.clock.now())
        self._drawn = None

    def tap(self, code: str) -> None:
        """From a pointer, where there is one: one of the codes of a screen's buttons."""
        while self._wanted:
            self.step()
        self.guard.lift()
        for down in (True, False):
            self._take(Key(code, code, self.clock.now(), down))

    def letter_hints(self) -> "tuple[str, ...]":
        """For a screen that `types_words`."""
        return tuple(SHARED_KEYS.get(letter, letter) + " " + letter for letter in self.letters)

    def _own_letter(self, key: Key) -> str:
        """Where it is no letter of the game's, the key means what it does with no shift."""
        for letter in self.letters if self.screens[-1].types_words else "":
            if key.code in (letter, SHARED_KEYS.get(letter)):
                return letter
        return key.base if key.base < "~" else "NONE"

    def _take(self, key: Key) -> None:
        if key.code > "~":
            key.code = key.nav = self._own_letter(key)
        if key.down:
            in_race = self.listener is not None and key.base in self.keys.seats
            if self.power.swallows(key, self.clock.now()) or self.guard.swallows(key, in_race):
                return
            self.motion.stop()
            self._stale = True
            self._litter += _KEY_LITTER
        if not (self.listener and self.listener(key)) and key.down:
            self.screens[-1].key(key)

    def _report_problems(self, now: int) -> None:
        while self.storage.problems:
            problem, name = self.storage.problems.pop()
            if problem.startswith("file_"):
                self.notify(self.say(problem, name))
            else:  # a failed save must not interrupt a game
                self._bar.warn(self.say(problem), now)
                self._stale = True

    def _mind_power(self, now: int) -> None:
        power = self.power
        if self.screens[-1].keeps_awake:
            power.used = now
        level = power.level_due(now)
        if level != power.level:
            if level == DARK:
                self.rest()
            power.set_level(level)
        self.keys.racing = level != DARK and self.listener is not None

    def refresh(self) -> bool:
        """Describe the screen if need be, and send some of what differs. False once all is sent."""
        if self._drawn is not self.screens[-1]:
            self._drawn = self.screens[-1]
            self._bar.restart(self.clock.now())
            self.canvas.forget_states()
            self._stale = True
        if self._stale:
            self._stale = False
            self._litter += 1
            self.draw(self.canvas)
        return self.painter.send_slice()

    def draw(self, c: Canvas) -> None:
        c.begin()
        self._bar.draw(c, self.screens[-1])
        self.screens[-1].draw(c)
        c.finish()

    def _tidy(self) -> bool:
        if self._stale or self._wanted or self._drawn is not self.screens[-1]:
            return True
        if self.motion.running:
            return False
        if self._litter >= _MOST_LITTER:
            self._litter = 0
            self._plugging = heap.collect()
        elif self._plugging:
            self._plugging = heap.plug_holes(self._plugging)
        return self._plugging > 0

    def nap(self) -> None:
        """Sleep until the next tick is due, or for a moment if a key, a note or a frame is."""
        keys, sleep = self.keys, self.clock.sleep
        soon = self._sounding or self.motion.running
        left = 0 if soon else self.screens[-1].tick_ms
        while left > 0 and not keys.waiting():
            sleep(min(left, _NAP_MS))
            left -= _NAP_MS
        if left > 0 or soon:
            sleep(1)
