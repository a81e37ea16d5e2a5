"""The firmware as the page runs it. The page calls `call`, and is never called back."""

import gc
import json

import vfs

from pickpocket import boot
from pickpocket.app import App
from pickpocket.drivers.clock import Clock
from pickpocket.home.waiting import open_game
from pickpocket.lexicon.reader import ImageError
from pickpocket.system.loader import module
from pickpocket.system.power import Power
from pickpocket.system.ticks import MASK
from pickpocket.ui.colours import PALETTE
from pickpocket.ui.texts import DEFAULT_LANGUAGE, HOME
from pickpocket_host.backup_format import Refused, files_among, members_for
from pickpocket_host.emulator.onboard.pointer import Pointer
from pickpocket_host.emulator.onboard.shaping import load_ahead, reshape, welcome_back
from pickpocket_host.web.onpage.files import WORDS, PageLibrary, Saves, WordFiles
from pickpocket_host.web.onpage.keys import GATHER_MS, PageKeys
from pickpocket_host.web.onpage.painter import ListPainter
from pickpocket_host.web.onpage.reading import read_screen

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any

    from pickpocket.lexicon.reader import Lexicon

_BOARD = "/p/board.json"  # in the pack
# Bytes cross as files, since JSON takes MicroPython the square of a long string's length.
_CROSSING = "/crossing%d"
_LITTER_BYTES = 1 << 20  # this port collects only between calls, and by default after nearly each
_NEVER_SLEEP = {"dim_s": 0, "sleep_s": 0}


def _take(paths: "list[str]") -> "dict[str, bytes]":
    files = {}
    for number, path in enumerate(paths):
        with open(_CROSSING % number, "rb") as file:
            size = file.seek(0, 2)
            file.seek(0)
            files[path] = file.read(size)  # with no size, a large file takes seconds
    return files


def _give(files: "dict[str, bytes]") -> "list[str]":
    for number, path in enumerate(files):
        with open(_CROSSING % number, "wb") as file:
            file.write(files[path])
    return list(files)


class _Time:
    """MicroPython's `time` and RTC, as of the page's last call."""

    def __init__(self) -> None:
        self.tick = 0
        self.calendar: Sequence[int] = ()

    def ticks_ms(self) -> int:
        return self.tick

    def sleep_ms(self, ms: int) -> None:
        pass  # the page does the waiting

    def datetime(self, fields: "Sequence[int] | None" = None) -> "Sequence[int]":
        return self.calendar


class _Speaker:
    def __init__(self) -> None:
        self.tune: Sequence[int] = ()

    def play(self, notes: "Sequence[int]") -> None:
        self.tune = list(notes)

    def step(self, now: int) -> bool:
        return False


class _App(App):
    put_off = ""  # a game whose dictionary is yet to be fetched

    def start_game(self, name: str, lexicon: "Lexicon | None", link: str = "") -> None:
        if lexicon:
            super().start_game(name, lexicon, link)
        else:
            self.put_off = name


class Console:
    """Each public method is a command. page/firmware.js has the types of what crosses."""

    def __init__(self) -> None:
        self._time = _Time()
        self._speaker = _Speaker()

    def start(self, setup: "dict[str, Any]", now: int, calendar: "list[int]") -> "dict[str, Any]":
        gc.threshold(_LITTER_BYTES)  # type: ignore[attr-defined]
        time = self._time
        time.tick, time.calendar = now & MASK, calendar
        with open(_BOARD, "rb") as file:
            board = json.loads(file.read())
        self._version = board["pickpocket"]
        self._saves = Saves(_take(setup["files"]))
        self._words = words = WordFiles(setup["words"], self._saves.files)
        vfs.mount(words, WORDS)
        self._library = PageLibrary(words)
        self._keys = PageKeys(board["keyboard"])
        self._painter = ListPainter(*setup["shape"][:2])
        power = Power(_NEVER_SLEEP, (), None, time.tick)
        self._app = app = _App(
            self._painter, self._keys, Clock(time, time), self._saves, self._speaker, power,
            self._library, setup["seed"], short_slices=True,
        )  # fmt: skip
        app.clock.settable = False
        app.settings.suggest("family", setup["family"])
        returning = bool(self._saves.names())
        if not returning:
            known = [code for code in setup["languages"] if code in self._library.paths]
            app.settings.suggest("words", "")  # so that even English is saved as a choice
            app.settings["words"] = known[0] if known else DEFAULT_LANGUAGE
        self._keys.stray = app.input.stray
        app.go_home()
        self.reshape(setup["shape"])
        self._pointer = Pointer(app)
        self._chosen = app.settings["words"]
        return {"palette": PALETTE, "words": self._chosen, "returning": returning}

    def reshape(self, shape: "list[int]") -> None:
        reshape(self._app, *shape)

    def welcome_back(self) -> None:
        welcome_back(self._app)

    def open_game(self, game: str, words: str) -> None:
        """One that was put off."""
        open_game(self._app, game, words)

    def step(self, now: int, calendar: "list[int]", events: "list[Any]") -> "dict[str, Any]":
        """One turn of the firmware's loop, and all that came of it."""
        app, keys, time = self._app, self._keys, self._time
        time.tick, time.calendar = now & MASK, calendar
        for code, base, at, down, repeat in events:
            keys.add(code, base, at, down, repeat, time.tick)
        busy = boot.step(app)
        front, listener = app.screens.front, app.screens.listener
        soon = keys.waiting() or app.motion.running
        if app.package == HOME and not (events or busy or soon or load_ahead()):
            self._library.open_ahead(app.settings["words"])
        news: dict[str, Any] = {"wait": 0 if busy else GATHER_MS if soon else front.tick_ms}
        if not app.screens.unsettled:
            racers = listener.racers() if listener else ()
            news["changed"] = self._pointer.is_behind()
            news["state"] = {
                "home": app.package == HOME,
                "top": app.package == HOME and len(app.screens.open) == 1,
                "playing": bool(listener or front.keeps_awake or front.types_words),
                "awake": front.keeps_awake,
                "spells": front.types_words,
                "typing": self._pointer.typing(),
                "seats": [each and {"name": each[0], "colour": each[1]} for each in racers],
            }
        self._add_wants(news)
        self._add_changes(news)
        return news

    def _add_wants(self, news: "dict[str, Any]") -> None:
        app = self._app
        if app.put_off:
            news["absent"] = {"game": app.put_off, "words": self._library.asked_for}
            app.put_off = ""
            app.settings["words"] = self._chosen  # for now, since the player may give up
            app.settings.save()
            app.follow_settings()
        self._chosen = app.settings["words"]
        if self._words.wanted:
            news["wanted"], self._words.wanted = self._words.wanted, ""

    def _add_changes(self, news: "dict[str, Any]") -> None:
        if self._painter.fonts:
            news["fonts"], self._painter.fonts = self._painter.fonts, []
        if self._speaker.tune:
            news["tune"], self._speaker.tune = self._speaker.tune, ()
        files, changed = self._saves.files, self._saves.changed
        if changed:
            news["written"] = _give({path: files[path] for path in changed if path in files})
            news["removed"] = [path for path in changed if path not in files]
            changed.clear()

    def read(self) -> "dict[str, Any]":
        words = self._chosen if self._app.package == HOME else self._library.asked_for
        return read_screen(self._app, self._pointer, words) | {"chosen": self._chosen}

    def point(self, now: int, action: str, values: "list[Any]") -> "Sequence[str]":
        """One of the pointer's actions, and the codes that come of it."""
        self._time.tick = now & MASK
        return getattr(self._pointer, action)(*values) or ()

    def refresh(self) -> None:
        """The file that was wanted has come."""
        self._app.screens.front.refresh()

    def rest(self) -> None:
        self._app.rest()

    def prefer_calm(self, calm: bool) -> None:
        self._app.settings.suggest("motion", not calm)
        self._app.follow_settings()

    def is_code(self, code: str) -> bool:
        return bool(module("lattice.deal").from_code(code))

    def open_link(self, words: str, link: str) -> None:
        """The dictionary has been fetched, and the games have rested."""
        app = self._app
        try:
            lexicon = self._library.open(words)
        except ImageError as error:
            app.go_home()
            app.notify(app.say("image_" + error.reason))
            return
        app.settings.save()  # on a first visit, the browser's language
        app.start_game("lattice", lexicon, link + "&words=" + words)

    def back_up(self) -> "list[str]":
        return _give(members_for(self._saves.files, self._version))

    def read_backup(self, members: "list[str]") -> "dict[str, Any]":
        try:
            return {"files": _give(files_among(_take(members)))}
        except Refused as refusal:
            return {"refusal": refusal.args[1], "place": refusal.args[2]}


_console = Console()


def call(request: str) -> str:
    """JSON in and out: a command's name and its arguments, and its result."""
    command = json.loads(request)
    return json.dumps(getattr(_console, command[0])(*command[1:]))
