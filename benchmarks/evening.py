"""Whole games on the emulated chip, played by somebody who notes how each key was answered."""

import random
import sys
from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, cast

from pickpocket.lattice.grid import Grid
from pickpocket.lexicon.finder import Finder
from pickpocket.lexicon.reader import EVERYDAY
from pickpocket.lexicon.solver import Solver
from pickpocket.snaffle.match import OPEN
from pickpocket.ui.colours import PALETTE, YELLOW, rgb565
from pickpocket_dict.bundles import bundled_path
from pickpocket_dict.image import open_image
from pickpocket_host.boards.loading import Board
from pickpocket_host.emulator.chip.handheld import Answer, ChipHandheld
from pickpocket_host.emulator.chip.image import Port
from pickpocket_host.emulator.chip.pico import Counters
from pickpocket_host.emulator.chip.timings import by_true_line

LETTER, PICK, TILE, SCREEN, OPENING, DEAL, OTHER = range(7)  # the kinds of key
SMALL_RESULT, LARGE_RESULT, REVIEW = range(7, 10)  # screens that have budgets of their own
_GAMES = {"snaffle": 0, "lattice": 1}  # their rows in the menu
_TOP = "app.screens.front"
_BACK = "app.screens.open[0]"
_DRAWN = f"{_BACK}.game.drawn"
_TABLE = (  # in one question, since each takes the emulator as long as half a second of rest does
    f"type({_TOP}).__name__, not hasattr({_BACK}, 'view') or {_BACK}.view.stage == {OPEN}, "
    f"{_BACK}.game.pool, {_DRAWN}, {_BACK}.game.left()"
)
_PAUSE_US = 1500
_LONGEST_ANSWER_US = 3_000_000
_ALL_AT_ONCE = 1 << 28
_LOOKING_MS = 900
_TILES_BETWEEN_LOOKS = 4  # at the heap
_FILING_MS = range(0, 480, 40)
_YELLOW = int.from_bytes(rgb565(PALETTE[YELLOW]), "big").to_bytes(2, sys.byteorder)
_SETTLING_MS = 450  # after a race, until the PICK keys type letters


@dataclass(frozen=True)
class Timed:
    """A key's answer. The profile has the ms spent in each file, and in each of the C functions."""

    code: str
    ms: float
    begun_ms: float | None
    erased: bool
    profile: Counter[str]


class Player:
    """`times` has the answers to each kind of key."""

    def __init__(
        self,
        board: Board,
        languages: Iterable[str] = ("en",),
        seed: int = 5,
        heap_kb: int | None = None,
        profiled: bool = False,
    ) -> None:
        port = Port.load(model=board["mcu"])
        files = port.game_files(board, seed, list(languages))
        if heap_kb:
            ballast = (
                f"import gc\ngc.collect()\nballast = bytes(gc.mem_free() - {heap_kb} * 1024)\n"
            )
            files["/main.py"] = ballast.encode() + files["/main.py"]
        self.chip = ChipHandheld(board, port.flash(files), port.symbols() if profiled else None)
        self.booting = self._counted()[1]
        self.times: dict[int, list[Timed]] = defaultdict(list)
        self.free: dict[str, list[int]] = defaultdict(list)  # by where it was measured
        self.while_filing: list[Timed] = []
        self.awake: list[tuple[float, Counter[str]]] = []
        self._interrupted = False
        self._drawn = 0  # tiles, when the table was last looked at
        self._dice = random.Random(seed)
        self._lexicon = open_image(bundled_path(self.chip.words()))
        self.press(SCREEN, "ENTER")

    def ask(self, expression: str) -> Any:
        """The Ctrl-C that asks may find no screen open, and then the question must wait."""
        while (answer := self.chip.ask(f"app.screens.open and [({expression})]")) == []:
            self.chip.run(20)
        return cast("list[Any]", answer)[0]

    def screen(self) -> str:
        return str(self.ask(f"type({_TOP}).__name__"))

    def expect(self, name: str) -> None:
        if self.screen() != name:
            raise self.chip.fault(f"{name} was expected, and the screen shows {self.chip.view()!r}")

    def _counted(self, span: tuple[float, float] | None = None) -> tuple[Counters, Counter[str]]:
        """With the profile since the last call, or of a `span` within that."""
        counters, spent = self.chip.counters(span), Counter[str]()
        if counters.profile:
            for place, ms in by_true_line(counters.profile["lines"]).items():
                spent[place.partition(":")[0]] += ms
            spent.update({f"{name}()": ms for name, ms in counters.profile["functions"].items()})
        return counters, spent

    def press(self, kind: int, *codes: str) -> None:
        for code in codes:
            erases = self.chip.counters().erases
            answer = self._tap(kind, code)
            if answer.ms:
                start = answer.contact_us
                after, spent = self._counted((start, start + 1000 * answer.ms))
                timed = Timed(code, answer.ms, answer.begun_ms, after.erases > erases, spent)
                self.times[kind].append(timed)

    def _tap(self, kind: int, code: str) -> Answer:
        if kind == TILE:
            answer = self._first_picture(code, f"{_DRAWN} > {self._drawn}")
            self.chip.finish_drawing()
            return answer
        if kind == REVIEW:
            return self._first_picture(code, "type(app.renderer.drawn).__name__ == 'MissedPlays'")
        return self.chip.tap(code)

    def _first_picture(self, code: str, taken: str) -> Answer:
        """To the end of the first whole picture once `taken` is true, for keys after which the chip
        searches and draws on without a rest. At each pause on the bus, it is asked.
        """
        chip = self.chip
        shown = f"{taken} and not app.renderer.stale and not any(app.canvas.changed)"
        contact = chip.typist.tap(code)
        asked: float = contact
        answer = Answer(code, contact, None)
        while not answer.ms and chip.clock.us < contact + _LONGEST_ANSWER_US:
            chip.run(1)
            end = chip.wires.bursts[-1][1]
            if asked < end < chip.clock.us - _PAUSE_US:
                asked = end
                if self.ask(shown):
                    start = next(start for start, end in chip.wires.bursts if end > contact)
                    begun = (start - contact) / 1000 if start > contact else None
                    answer = Answer(code, contact, (end - contact) / 1000, begun)
        chip.run(max(0, chip.typist.done_us - chip.clock.us) / 1000)
        return answer

    def rest(self, ms: int = 3000) -> None:
        """Touch nothing, and note for how much of the time the processor is awake."""
        self.chip.settle()
        before = self.chip.counters().asleep_us
        self.chip.run(ms)
        after, spent = self._counted()
        self.awake.append((1 - (after.asleep_us - before) / ms / 1000, spent))

    def go_to_row(self, row: int) -> None:
        away = row - self.ask(f"{_TOP}.index")
        self.press(OTHER, *["DOWN"] * away, *["UP"] * -away)

    def choose(self, name: str, kind: int = SCREEN) -> None:
        self.go_to_row(self.ask(f"{_TOP}.names").index(name))
        self.press(kind, "ENTER")

    def open_game(self, name: str, kind: int = OPENING) -> None:
        self.expect("MainMenu")
        self.go_to_row(_GAMES[name])
        self.chip.run(_LOOKING_MS)
        self.press(kind, "ENTER")

    def next_language(self) -> None:
        self.press(SCREEN, "BREAK", "RIGHT", "ENTER")
        self._lexicon = open_image(bundled_path(self.chip.words()))

    def snaffle(self, tiles: int = 105) -> None:
        """One person and three of the best computers, until so many tiles have been drawn."""
        self.open_game("snaffle")
        self.press(OTHER, "4")
        self.press(SCREEN, "ENTER")
        self.press(LETTER, "M", "E")
        self.press(OTHER, "ENTER", *["RIGHT", "RIGHT", "RIGHT", "ENTER"] * 3)
        self.press(SCREEN, "ENTER")
        while (drawn := self._snaffle_move()) < tiles:
            if drawn % _TILES_BETWEEN_LOOKS == 0 or drawn > tiles - _TILES_BETWEEN_LOOKS:
                self.free["Snaffle"].append(self.chip.heap().free)
        while self.screen() in ("Table", "Confirm"):
            self._wait_for_table()
            self.press(SCREEN, "END" if self.screen() == "Table" else "Y")
            self.chip.run(_LOOKING_MS)
        self.expect("Winner")
        self.press(REVIEW, "R")
        self.times[SCREEN].append(self.times[REVIEW][-1])
        self.chip.run(_LOOKING_MS)
        self.press(OTHER, "LEFT", "LEFT", "UP", "RIGHT")
        self.free["a review or a report"].append(self.chip.heap().free)
        self.press(SCREEN, "BREAK", "T", "BREAK", "BREAK")

    def _wait_for_table(self) -> tuple[str, int, int] | None:
        """Until no claim is under way. Computers' claims stand by themselves.

        Returns the pool, and the tiles drawn and left; or None if another screen is in front.
        """
        while True:
            name, is_open, *table = self.ask(_TABLE)
            if is_open:
                return cast("tuple[str, int, int]", table) if name == "Table" else None
            self.chip.run(500)
            self._interrupted = True

    def _snaffle_move(self) -> int:
        """Returns how many tiles have been drawn. The person makes a word in one move of five."""
        table = self._wait_for_table()
        if self._interrupted:  # a person would take a moment to see what has happened
            self.chip.run(_LOOKING_MS)
            self._interrupted = False
            return self._snaffle_move()
        if not table:
            return _ALL_AT_ONCE
        pool, self._drawn, left = table
        words = self._pool_words(pool) if self._dice.random() < 0.2 else []
        if words:
            self._claim(max(words, key=len))
        elif left:
            self.press(TILE, "SPACE")
            self.chip.run(_LOOKING_MS)
        return self._drawn

    def _pool_words(self, pool: str) -> list[str]:
        words: list[str] = []
        finder = Finder()
        finder.start(
            self._lexicon, pool, [], lambda word, *_: words.append(word), everyday_only=True
        )
        while finder.step(_ALL_AT_ONCE):
            pass
        return words

    def _claim(self, word: str) -> None:
        self.press(PICK, self.chip.board["keyboard"]["pick"][0])
        self.chip.run(_SETTLING_MS)
        if self.ask(f"{_BACK}.view.person_is_typing()"):
            self.press(LETTER, *word)
            self.press(SCREEN, "ENTER")
            if self.screen() == "Chooser":
                self.chip.run(_LOOKING_MS)
                self.press(SCREEN, "ENTER")
            self.press(SCREEN, "Y")

    def quiet_table(self) -> None:
        """Two people who only look at the letters."""
        self.open_game("snaffle")
        self.press(OTHER, "ENTER", "A", "ENTER", "B", "ENTER", "ENTER", *"AAAAAA")
        self.rest()
        self.press(SCREEN, "END", "Y", "BREAK")

    def hurried_lattices(self) -> None:
        """Games of one word more each, whose results are left at moments all through the filing."""
        self.open_game("lattice", OTHER)
        self.choose("rules", OTHER)
        self.press(OTHER, *["LEFT"] * (self.ask(f"{_TOP}.settings['size']") - 5), "BREAK")
        for count, delay in enumerate(_FILING_MS, 1):
            self.choose("play", OTHER)
            self.chip.run(_LOOKING_MS)
            self._find_words(count, OTHER)
            self.press(OTHER, "PAUSE")
            self.chip.run(_LOOKING_MS)
            self._until_the_line("END")
            # Until the result begins to show. Asking the chip would let the filing end.
            self._await_line(False)
            self.chip.run(delay)
            self.while_filing.append(self._until_the_line("BREAK"))
            self.chip.finish_drawing()
            self.expect("LatticeMenu")
        self.press(OTHER, "BREAK")

    def _until_the_line(self, code: str) -> Timed:
        """By the yellow line, since the screen may be changing for other reasons too."""
        chip, erases = self.chip, self.chip.counters().erases
        contact = chip.typist.tap(code)
        self._await_line(True)
        ms = (chip.clock.us - contact) / 1000
        after, spent = self._counted((contact, chip.clock.us))
        return Timed(code, ms, ms, after.erases > erases, spent)

    def _await_line(self, shown: bool) -> None:
        chip, end = self.chip, self.chip.clock.us + _LONGEST_ANSWER_US
        while (chip.panel.pixels()[:2] == _YELLOW) != shown:
            if chip.clock.us > end:
                raise chip.fault("the yellow line never " + ("came" if shown else "went"))
            chip.run(1)

    def lattice(self, size: int, words: int, deals: int = 1) -> None:
        """The last of so many deals is played, and its report read."""
        self.open_game("lattice")
        self.choose("rules")
        step = size - self.ask(f"{_TOP}.settings['size']")
        self.press(OTHER, *["RIGHT"] * step, *["LEFT"] * -step)
        self.press(SCREEN, "BREAK")
        for left in reversed(range(deals)):
            self.choose("play", DEAL if size == 5 else OTHER)
            self.expect("Play")
            self.chip.run(_LOOKING_MS)
            if not left:
                self._find_words(words)
                self.rest()
            self.press(SCREEN, "PAUSE", "END")
            self.expect("Result")
            if not left:
                self.times[LARGE_RESULT if size > 5 else SMALL_RESULT] += self.times[SCREEN][-1:]
                self.press(OTHER, "S")
                self.press(SCREEN, "ENTER")
                self.press(OTHER, "DOWN", "ENTER", "RIGHT")
                self.free["a review or a report"].append(self.chip.heap().free)
                self.press(SCREEN, "BREAK")
            self.press(SCREEN, "BREAK")
        self.press(SCREEN, "BREAK")

    def _find_words(self, count: int, kind: int = LETTER) -> None:
        grid = Grid(*self.ask(f"{_TOP}.game.grid.letters, {_TOP}.game.grid.size"))
        hidden: dict[str, int] = {}
        solver = Solver()
        solver.start(self._lexicon, grid, 4, lambda word, marks, path: hidden.update({word: marks}))
        while solver.step(_ALL_AT_ONCE):
            pass
        everyday = [word for word, marks in hidden.items() if marks & EVERYDAY]
        words = self._dice.sample(everyday, min(count, len(everyday)))
        for word in words:
            self.press(kind, *word)
            self.press(OTHER, "ENTER")
        self.free["Lattice"].append(self.chip.heap().free)
        if self.ask(f"{_TOP}.game.lists[0].count") != len(words):
            raise self.chip.fault("some words were not taken")
