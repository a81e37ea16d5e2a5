"""Key scripts, which play the handheld with no window. docs/simulator.md lists the commands."""

import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path

from pickpocket.errors import PickpocketError
from pickpocket_dict.folding import fold
from pickpocket_host.emulator.crashes import noticing_crashes
from pickpocket_host.emulator.device import Device
from pickpocket_host.simulator.face import Face
from pickpocket_host.simulator.film import SUFFIXES, Film
from pickpocket_host.simulator.picture import panel_surface, save_png

Step = Callable[[], object]
Line = tuple[int, str, Step]  # its number and command first

_LONGEST_WAIT_MS = 2 * 3600 * 1000
_PATIENCE_MS, _LOOK_MS = 60_000, 50  # of an `until` line
_PLANNED = ("wait", "hold", "release")
_PC_NAMES = {"ESC": "BREAK", "ESCAPE": "BREAK", "BACKSPACE": "DELETE", "RETURN": "ENTER"}


class NotOnScreen(PickpocketError):
    """An `expect` line did not hold."""


class Script:
    """`name` is what errors call it."""

    def __init__(self, name: str, handheld: Device, say: Callable[[str], object]) -> None:
        self._name = name
        self._handheld = handheld
        self._say = say
        self._filming: Film | None = None
        self._ahead_us = 0  # of waits that have been read, and have yet to pass

    def _steps(self, lines: Iterable[str]) -> Iterator[Line]:
        for number, line in enumerate(lines, 1):
            if words := re.split(r"(?:^|\s)#", line)[0].split(None, 1):
                command = words[0].lower()
                with self._at_line(number):
                    step = self._parse(command, "".join(words[1:]).strip())
                yield number, command, step

    @contextmanager
    def _at_line(self, number: int) -> Iterator[None]:
        where = f"{self._name}: line {number}: "
        try:
            with noticing_crashes(where):
                yield
        except PickpocketError as error:
            kind = NotOnScreen if isinstance(error, NotOnScreen) else PickpocketError
            raise kind(f"{where}{error}") from None

    def play(self, text: str) -> None:
        """Every line is checked before any is played, so a slip on the last changes no save."""
        self._take(list(self._steps(text.split("\n"))))

    def follow(self, lines: Iterable[str]) -> None:
        """Play each as it comes."""
        self._take(self._steps(lines))

    def _take(self, steps: Iterable[Line]) -> None:
        """A run of waits and contacts is planned before it is played. The firmware cannot be
        stopped in mid-picture, and a contact that waited for that would move late.
        """
        waits: list[tuple[int, int]] = []  # each line's number, and when it ends
        for number, command, step in steps:
            if command not in _PLANNED:
                self._play_out(waits)
            with self._at_line(number):
                step()
            if command == "wait":
                waits.append((number, self._handheld.clock.us + self._ahead_us))
        self._play_out(waits)
        self._cut()

    def _play_out(self, waits: list[tuple[int, int]]) -> None:
        for number, end_us in waits:
            with self._at_line(number):
                self._handheld.run(max(0, end_us - self._handheld.clock.us) / 1000)
        waits.clear()
        self._ahead_us = 0

    def _parse(self, command: str, rest: str) -> Step:
        parsers: dict[str, Callable[[str], Step]] = {
            "type": self._type,
            "press": self._press,
            "hold": partial(self._move, True),
            "release": partial(self._move, False),
            "wait": self._wait,
            "powercycle": lambda rest: self._power_cycle,
            "text": lambda rest: lambda: self._say(f"{self._handheld.view()}\n"),
            "expect": lambda rest: partial(self._expect, rest),
            "until": lambda rest: partial(self._until, rest),
            "screenshot": lambda rest: partial(self._picture, Path(rest).expanduser(), False),
            "film": self._film,
            "cut": lambda rest: self._cut,
            "photo": lambda rest: partial(self._picture, Path(rest).expanduser(), True),
        }
        if command not in parsers:
            raise PickpocketError(f"'{command}' is not one of: {', '.join(parsers)}")
        if bool(rest) == (command in ("text", "powercycle", "cut")):
            raise PickpocketError(f"{command} needs {'nothing' if rest else 'something'} after it")
        return parsers[command](rest)

    def _type(self, text: str) -> Step:
        def keys(language: str = "", own: str = "") -> list[str]:
            return ["SPACE" if c.isspace() else c for c in fold(text, language, own)]

        for code in keys():
            self._handheld.typist.chord(code)
        return lambda: self._handheld.press(
            *(keys() if text.isascii() else keys(self._handheld.words(), self._handheld.letters()))
        )

    def _codes(self, text: str) -> list[str]:
        codes = [_PC_NAMES.get(code, code) for code in text.upper().split()]
        for code in codes:
            self._handheld.typist.chord(code)
        return codes

    def _press(self, text: str) -> Step:
        return partial(self._handheld.press, *self._codes(text))

    def _move(self, closed: bool, text: str) -> Step:
        names = [name for code in self._codes(text) for name in self._handheld.typist.chord(code)]

        def move() -> None:
            for name in names:
                self._handheld.keyboard.move(name, closed)

        def plan() -> None:
            clock = self._handheld.clock
            if self._ahead_us:
                clock.at(clock.us + self._ahead_us, move)
            else:
                move()

        return plan

    def _wait(self, text: str) -> Step:
        match = re.fullmatch(r"(\d+(?:\.\d+)?)\s*(ms|s|)", text.lower(), re.ASCII)
        ms = float(match[1]) * (1000 if match[2] == "s" else 1) if match else -1
        if not 0 <= ms <= _LONGEST_WAIT_MS:
            raise PickpocketError(
                f"wait takes a time up to two hours, like 500 or 2s, not '{text}'"
            )

        def plan() -> None:
            self._ahead_us += round(ms * 1000)

        return plan

    def _film(self, text: str) -> Step:
        path = Path(text).expanduser()
        if path.suffix.lower() not in SUFFIXES:
            raise PickpocketError(f"film writes a .gif, or a .png of its frames, not '{text}'")

        def begin() -> None:
            self._cut()
            self._filming = Film(self._handheld, path)

        return begin

    def _cut(self) -> None:
        film, self._filming = self._filming, None
        if film:
            film.cut()

    def _power_cycle(self) -> None:
        self._cut()
        self._handheld.power_cycle()

    def _expect(self, text: str) -> None:
        view = self._handheld.view()
        if text not in view:
            raise NotOnScreen(f"'{text}' is not on the screen: {' / '.join(view.lines())}")

    def _until(self, text: str) -> None:
        for _ in range(_PATIENCE_MS // _LOOK_MS):
            if text in self._handheld.view():
                return
            self._handheld.run(_LOOK_MS)
        self._expect(text)

    def _picture(self, path: Path, whole: bool) -> None:
        self._handheld.settle()
        save_png(Face(self._handheld).photo() if whole else panel_surface(self._handheld), path)
