"""Plays on the emulated chip, where a test sees the screen and can ask, but holds no object."""

import random
from collections import Counter
from functools import cache, partial
from zlib import crc32

from pickpocket.lattice.grid import Grid
from pickpocket.lexicon.solver import Solver
from pickpocket.snaffle.match import JUDGING
from pickpocket.snaffle.race import Race
from pickpocket_dict.bundles import bundled_path
from pickpocket_dict.image import open_image
from pickpocket_host.emulator.chip.image import Port

SEED = 5
SPARE_STACK = 1500
_NO_MOTION = b'{"motion": false}'
STILL = {"/saves/settings.sav": b"# pickpocket 1 %08x\n" % crc32(_NO_MOTION) + _NO_MOTION}

port = cache(Port.load)


def flash_of(board, seed=SEED, languages=("en",), files=None):
    built = port(model=board["mcu"])
    return built.flash(built.game_files(board, seed, languages) | (files or {}))


def assert_stack_to_spare(chip):
    deepest = max(chip.keys, key=lambda key: key["stack"])
    assert chip.stack_limit - chip.stack() >= SPARE_STACK, (chip.stack(), deepest)


def screen(chip):
    return chip.ask("type(app.screens.front).__name__")


def wait_for_verdict(chip, seconds=60):
    """And for long enough to have read it."""
    for _ in range(2 * seconds):
        if chip.ask("app.screens.front.view.stage") == JUDGING:
            return chip.run(800)
        chip.run(500)
    raise AssertionError(f"no verdict after {seconds} s: {chip.view()!r}")


def seat_computers(chip, computers=3):
    """From Snaffle's first question to the table, with one person and the best computers."""
    chip.press(str(1 + computers), "ENTER", "M", "E", "ENTER")
    for _ in range(computers):
        chip.press("RIGHT", "RIGHT", "RIGHT", "ENTER")
    chip.press("ENTER")


def table(chip):
    """The pool, the letters left, and each player's words."""
    game = "app.screens.front.game"
    return chip.ask(f"{game}.pool, {game}.left(), [p.words for p in {game}.players]")


def lattice_words(chip, language="en"):
    """The hidden words of the lattice on the screen, as the host finds them."""
    letters, size = chip.ask(
        "app.screens.front.game.grid.letters, app.screens.front.game.grid.size"
    )
    words, solver = {}, Solver()
    note = lambda word, marks, path: words.update({word: marks})  # noqa: E731
    solver.start(open_image(bundled_path(language)), Grid(letters, size), 4, note)
    while solver.step(1 << 28):
        pass
    return words


# In place of main.py: the game as it is, but that PICK presses go to the USB port.
_TRACK = """
from pickpocket import boot
def run(app, play=boot.run):
    def listen(key):
        if key.down and key.base in app.keys.pick:
            print("pick", key.base, key.at)
        return key.base in app.keys.pick
    app.screens.front.hear = listen
    app.screens.listener = app.screens.front
    play(app)
boot.run = run
boot.main()
"""
TRACK_FILES = {"/main.py": _TRACK.encode()}


class Track:
    """Races on a chip that has TRACK_FILES, from the contacts to the stamps that the game gets."""

    def __init__(self, chip, seed=0):
        self._chip = chip
        self._keys = chip.board["keyboard"]["pick"]
        self._race = Race(len(self._keys), 0)
        self._chance = random.Random(seed)
        self.resolution_us = round(chip.board["keyboard"]["resolution_ms"] * 1000)

    def run(self, delays, while_drawing=False):
        """The winner, when each seat presses after its delay in microseconds."""
        chip = self._chip
        chip.finish_drawing()
        if while_drawing:  # the next language redraws the welcome screen
            sent = chip.circuit.spi_bytes
            chip.keyboard.move("8", True)
            chip.run(10)
            chip.keyboard.move("8", False)  # held, it would make ghosts with the PICK keys
            while chip.circuit.spi_bytes == sent:
                chip.run(1)
        chip.console = b""
        start = chip.clock.us + self._chance.randrange(2 * self.resolution_us)
        end = start + max(delays.values()) + chip.typist.noticed_us + self.resolution_us
        for seat, delay in delays.items():
            chip.clock.at(start + delay, partial(chip.keyboard.move, self._keys[seat], True))
            chip.clock.at(end, partial(chip.keyboard.move, self._keys[seat], False))
        chip.run((end - chip.clock.us + chip.typist.noticed_us + self.resolution_us) / 1000)
        chip.finish_drawing()
        chip.run(2)
        presses = [line.split()[1:] for line in chip.console.decode().splitlines()]
        assert len(presses) == len(delays), presses
        for name, at in presses:
            self._race.press(self._keys.index(name), int(at))
        winner = self._race.decide()
        self._race.reset()
        return winner

    def dead_heats(self, count):
        return Counter(self.run(dict.fromkeys(range(4), 0)) for _ in range(count))

    def upsets(self, count, gap_us, while_drawing=False):
        """How many of these races, each won by `gap_us`, go to the loser."""
        pairs = (self._chance.sample(range(4), 2) for _ in range(count))
        return sum(
            self.run({first: 0, second: gap_us}, while_drawing) != first for first, second in pairs
        )
