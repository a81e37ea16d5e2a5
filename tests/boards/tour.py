"""A short game of each kind and a walk round the other screens, with a picture of each.

Run this file to draw the stored pictures afresh, and then look at them:

    python tests/boards/tour.py
"""

import sys
from collections import Counter, namedtuple
from pathlib import Path
from tempfile import TemporaryDirectory

sys.path.insert(0, str(Path(__file__).parent.parent))

from pickpocket_host.boards import wiring
from pickpocket_host.boards.loading import load_board
from pickpocket_host.emulator.handheld import Handheld
from pickpocket_host.simulator.face import Face
from pickpocket_host.simulator.picture import panel_surface, pygame, save_png
from support import lattice_play as lattice
from support import snaffle_play as snaffle
from support.harness import DICTIONARIES, top

Shot = namedtuple("Shot", "name surface")

PICTURES = Path(__file__).with_name("pictures")
DOCS = Path(__file__).parents[2] / "docs" / "pictures"
SHEETS = ("pico-ili9341", "picocalc", "cardputer")  # one for each pairing of panel and keys
DIAGRAMS = ("pico-ili9341", "esp32-s3-ili9341", "raspberry-pi")
SEED = 5
_ACROSS, _GAP = 6, 4


def sheet_for(name):
    return PICTURES / f"{next((one for one in SHEETS if name.startswith(one)), SHEETS[0])}.png"


class Camera:
    """Stands for a Handheld, and takes a picture of each kind of screen when it first comes up."""

    def __init__(self, device):
        self._device = device
        self._seen = {"Table", "Build", "Play"}  # their pictures are taken when they have more on
        self.shots = []

    def __getattr__(self, name):
        return getattr(self._device, name)

    def press(self, *codes):
        for code in codes:
            self._device.press(code)
            screen = type(top(self))
            if not self._seen & {screen.__name__, screen.__module__ + screen.__name__}:
                self._seen.add(screen.__module__ + screen.__name__)
                self._device.run(2000)  # until any animation is over
                self.shoot(screen.__name__)

    def shoot(self, name):
        self._device.run(500)
        self._device.finish_drawing()
        assert not self.view().faults(), name
        self.shots.append(Shot(name, panel_surface(self._device)))
        if hasattr(self._device, "look"):  # it is a lockstep.Recorder
            self._device.look()


def _open(device, name):
    menu = top(device)
    device.press(*["DOWN"] * ((menu.names.index(name) - menu.index) % len(menu.names)), "ENTER")


def _back_to(device, screen):
    for _ in range(6):
        if device.view().screen != screen:
            device.press("BREAK")
    assert device.view().screen == screen


def open_claim(device):
    """From the welcome screen to a word typed but not entered. The seed decides which."""
    game = snaffle.set_up(device, 4)
    snaffle.draw(device, 16)
    device.press("PAUSE", "ENTER")  # the same page of hints, however slow the keys are
    device.run(500)
    device.shoot("Table")
    word = max(snaffle.makeable(game.pool), key=lambda word: (len(word) == 4, word))
    device.press("M")
    device.run(420)
    device.press(*word)
    device.shoot("a claim")
    return game, word


def play_snaffle(device):
    device.shoot("Welcome")
    game, word = open_claim(device)
    device.press("ENTER")
    device.shoot("a verdict")
    device.press("Y")
    while not (steals := snaffle.makeable(game.pool, word)):
        snaffle.draw(device, 1)
    steal = max(steals, key=lambda word: (len(word), word))
    added = "".join((Counter(steal) - Counter(word)).elements())
    snaffle.claim(device, 1, f"{word}+{added}={steal}", "Y")
    device.press("STORED", "BREAK", "END", "Y")
    assert [player.words for player in game.players] == [[], [steal], [], []]
    device.press("N")
    _back_to(device, "MainMenu")


def play_lattice(device):
    _open(device, "lattice")
    _open(device, "build")
    device.press("LEFT", *"STARELINDOPEMCHS")
    device.shoot("Build")
    device.press("ENTER")
    game = top(device).game
    lattice.enter(device, "STAR", "LINE", "PEAR")
    device.press(*"TAIL")
    device.run(10_000 - game.ms)  # the same time on the clock, however slow the keys are
    device.shoot("Play")
    device.press("ENTER", "PAUSE", "END", "S", "ENTER")
    assert game.lists[0].count == 3 and device.view().screen == "Report"
    _back_to(device, "LatticeMenu")


def other_screens(device):
    for name in ("code", "rules", "look", "best", "today", "reports"):
        _open(device, name)
        _back_to(device, "LatticeMenu")
    _open(device, "daily")
    _back_to(device, "LatticeMenu")
    _open(device, "party")
    device.press("1", "2")
    device.press("BREAK", "END")
    lattice.end_lists(device, 2)
    device.press("P")
    _back_to(device, "LatticeMenu")
    device.press("HELP")
    _back_to(device, "MainMenu")
    _open(device, "settings")
    for name in ("clock", "self_test"):
        _open(device, name)
        _back_to(device, "DeviceSettings")
    _back_to(device, "MainMenu")
    _open(device, "snaffle")
    device.press("S", "UP", "UP", "ENTER", "BREAK", "BREAK", "ENTER", "A", "ENTER", "B", "ENTER")
    device.press("ENTER")
    snaffle.draw(device, 22)
    pool = top(device).game.pool
    word = "".join(sorted({letter for letter in pool if pool.count(letter) > 1})[:3])
    for seat in (0, 1):
        snaffle.claim(device, seat, word, "Y")
    added = top(device).game.pool[0]
    snaffle.claim(device, 0, f"{word}+{added}={word}{added}")
    assert device.view().screen == "Chooser"
    device.press("ENTER", "Y", "PAUSE", "END", "Y", "R", "BREAK", "T")
    if not hasattr(device, "look"):  # no key leads here, so a lockstep.Recorder cannot repeat it
        top(device).app.notify(top(device).say("image_damaged"))
        device.press("A")


def tour(device, everywhere=True):
    """The shots of both games; then, if asked, those of the other screens."""
    camera = Camera(device)
    play_snaffle(camera)
    play_lattice(camera)
    if everywhere:
        other_screens(camera)
    return camera.shots


def _place(index, size):
    row, column = divmod(index, _ACROSS)
    return pygame.Rect((column * (size[0] + _GAP), row * (size[1] + _GAP)), size)


def differing(taken, path):
    """The names of the shots that are not as the stored sheet has them."""
    sheet = pygame.image.load(path)
    return [
        name
        for index, (name, surface) in enumerate(taken)
        if pygame.image.tobytes(sheet.subsurface(_place(index, surface.size)), "RGB")
        != pygame.image.tobytes(surface, "RGB")
    ]


def _save_sheet(taken, path):
    """With a palette, which makes the file half as big."""
    size = taken[0].surface.size
    whole = _place(len(taken) - 1, size).union(_place(_ACROSS - 1, size)).union((0, 0, 1, 1))
    sheet = pygame.Surface(whole.size, 0, 24)
    sheet.fill("#808080")
    for index, shot in enumerate(taken):
        sheet.blit(shot.surface, _place(index, size))
    data = pygame.image.tobytes(sheet, "RGB")
    pixels = list(zip(data[::3], data[1::3], data[2::3], strict=True))
    numbers = {colour: number for number, colour in enumerate(sorted(set(pixels)))}
    indexed = pygame.image.frombytes(bytes(map(numbers.get, pixels)), whole.size, "P")
    indexed.set_palette(list(numbers))
    save_png(indexed, path)


def redraw():
    for name in SHEETS:
        board = load_board(name)
        with TemporaryDirectory() as data:
            with Handheld(board, Path(data, "a"), DICTIONARIES, seed=SEED) as device:
                _save_sheet(tour(device), sheet_for(name))
            if name != SHEETS[0]:
                with Handheld(board, Path(data, "b"), DICTIONARIES, seed=SEED) as device:
                    open_claim(Camera(device))
                    save_png(Face(device).photo(), DOCS / f"{name}.png")
    for name in DIAGRAMS:
        diagram = wiring.diagram(load_board(name))
        (DOCS / f"wiring-{name}.svg").write_text(diagram, "utf-8", newline="\n")


if __name__ == "__main__":
    redraw()
