"""The simulator's options, and running it: for `play` and `party`."""

import secrets
import shutil
import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager, nullcontext
from dataclasses import dataclass
from datetime import datetime
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import click

from pickpocket.drivers.assembly import resume_party
from pickpocket.errors import PickpocketError
from pickpocket.system.crash import CRASH_LOG
from pickpocket_dict.bundles import LANGUAGES, bundled_path
from pickpocket_dict.definitions import definitions_for
from pickpocket_dict.image import open_image, verify
from pickpocket_dict.roots import exceptions_for
from pickpocket_dict.textfile import read_text
from pickpocket_host.blinka.console import switch_on
from pickpocket_host.boards.loading import REFERENCE, Board, load_board
from pickpocket_host.commands._dispatch import OUR_FAULT
from pickpocket_host.commands._flash_options import family_option
from pickpocket_host.commands._options import calendar_date, language_code
from pickpocket_host.emulator import unix
from pickpocket_host.emulator.crashes import Crash, noticing_crashes
from pickpocket_host.emulator.device import Device
from pickpocket_host.emulator.handheld import Handheld
from pickpocket_host.emulator.hosting import Host, Place
from pickpocket_host.files import replace_file
from pickpocket_host.packing import settings
from pickpocket_host.packing.naming import simulator_name
from pickpocket_host.simulator.arriving import arriving
from pickpocket_host.simulator.lock import in_use
from pickpocket_host.simulator.script import NotOnScreen, Script
from pickpocket_host.simulator.window import Window, open_display

_OPTIONS = (
    click.option("--board", metavar="B", help="A board's name, or a board file."),
    click.option(
        "--data",
        type=click.Path(file_okay=False, path_type=Path),
        metavar="DIR",
        help="Where settings and scores are kept. Without it a script starts afresh.",
    ),
    click.option("--seed", type=int, metavar="N", help="Gives the same letters every time."),
    click.option(
        "--script",
        type=Path,
        metavar="FILE",
        help="Play these keys with no window. With -, those from standard input.",
    ),
    click.option("--language", metavar="L", help=f"Start in one of: {', '.join(LANGUAGES)}."),
    click.option("--dict", "image", type=Path, metavar="IMAGE", help="Start with this dictionary."),
    family_option,
    click.option(
        "--display",
        type=click.Choice(["spi", "displayio"], case_sensitive=False),
        help="Drive the panel with the firmware's own driver, or through Adafruit's displayio.",
    ),
    click.option(
        "--fullscreen", is_flag=True, help="Fill the screen with the game alone, as F11 does."
    ),
    click.option(
        "--date",
        metavar="YYYY-MM-DD",
        callback=calendar_date,
        help="The day that the calendar shows.",
    ),
    click.option("--gpio", is_flag=True, help="Play on this Raspberry Pi's own panel and keys."),
    click.option(
        "--runtime",
        type=click.Choice(["cpython", "micropython", "chip"], case_sensitive=False),
        default="cpython",
        show_default=True,
        help="What runs the firmware: this Python, MicroPython's unix port, or an emulated Pico.",
    ),
    click.option(
        "--micropython",
        "uf2",
        type=click.Path(exists=True, dir_okay=False, path_type=Path),
        metavar="FILE",
        help="The chip's MicroPython, a .uf2, in place of one built from Debian's sources.",
    ),
    click.option(
        "--timings",
        type=click.Path(dir_okay=False, path_type=Path),
        metavar="FILE",
        help="Write the chip's times, heap, stack and profile here, as JSON.",
    ),
)


def simulator_options(command: Callable[..., None]) -> Callable[..., None]:
    """They are the fields of `Options`."""
    for option in reversed(_OPTIONS):
        command = option(command)
    return command


@dataclass(frozen=True)
class Options:
    board: str | None
    data: Path | None
    seed: int | None
    script: Path | None
    language: str | None
    image: Path | None
    family: bool
    display: str | None
    fullscreen: bool
    date: datetime | None
    gpio: bool
    runtime: str
    uf2: Path | None
    timings: Path | None

    def __post_init__(self) -> None:
        gpio, script, chip = self.gpio, self.script, self.runtime == "chip"
        if gpio and (script or self.display == "spi" or self.runtime != "cpython"):
            raise PickpocketError("--gpio cannot go with --script, --runtime or --display spi")
        if not chip and (self.uf2 or self.timings):
            raise PickpocketError("--micropython and --timings need --runtime chip")
        if self.date and (gpio or chip):
            raise PickpocketError(
                "--date cannot go with --gpio or --runtime chip: set it in Settings"
            )
        if self.fullscreen and (script or gpio):
            raise PickpocketError("--fullscreen needs a window, so not --script or --gpio")
        if chip and not script:
            raise PickpocketError(
                "the chip is too slow for a window: give it keys with --script FILE"
            )

    def load_board(self) -> Board:
        board = load_board(self.board or ("raspberry-pi" if self.gpio else REFERENCE))
        if self.display:
            board["display"]["driver"] = "spi_panel" if self.display == "spi" else self.display
        return board


def _laid_out(image: Path, folder: Path) -> Path:
    """A copy of a user's image with its exceptions and definitions beside it, as on a device."""
    with closing(open_image(image)) as lexicon:
        verify(lexicon)
        if exceptions := exceptions_for(image, lexicon.language):
            shutil.copyfile(exceptions, folder / "own.roots")
        if meanings := definitions_for(image, lexicon.language):
            shutil.copyfile(meanings, folder / "own.defs")
    return shutil.copyfile(image, folder / "own.ppd")


def _play(script: Path, device: Device) -> None:
    try:
        if str(script) == "-":
            meanwhile = device.step if isinstance(device, Host) else None
            Script("standard input", device, click.echo).follow(
                arriving(sys.stdin.buffer, meanwhile)
            )
        else:
            Script(str(script), device, click.echo).play(read_text(script))
    except NotOnScreen as error:
        click.echo(f"pickpocket: {error}", err=True)
        click.get_current_context().exit(1)


@contextmanager
def _telling_of_crashes(data: Path | None) -> Iterator[None]:
    try:
        with noticing_crashes():
            yield
    except Crash as crash:
        click.echo(f"pickpocket: {crash.where}the firmware crashed\n{crash}", nl=False, err=True)
        if data:
            data.mkdir(parents=True, exist_ok=True)
            replace_file(data / CRASH_LOG, str(crash).encode())
        click.get_current_context().exit(OUR_FAULT)


def _invite(address: str) -> None:
    click.echo(f"Join the party at {address}")


@contextmanager
def _party(host: Host) -> Iterator[None]:
    """Ctrl-C waits for the step in hand, so that all can be saved. A second one does not."""

    def interrupt(*_: object) -> None:
        if host.interrupted:
            raise KeyboardInterrupt
        host.interrupted = True

    before = {
        number: signal.signal(number, interrupt) for number in (signal.SIGINT, signal.SIGTERM)
    }
    try:
        _invite(host.address)
        yield
    except KeyboardInterrupt:
        if not host.interrupted:
            raise
        host.link.command("rest")
    else:
        host.link.command("rest")
    finally:
        for number, handler in before.items():
            signal.signal(number, handler)


def simulate(options: Options, find_place: Callable[[], Place] | None = None) -> None:
    """With `find_place`, a party is open from the start."""
    board, script, image, data = options.load_board(), options.script, options.image, options.data
    dictionaries = {code: bundled_path(code) for code in LANGUAGES}
    words = options.language and language_code(options.language)
    if words and not image:
        bundled_path(words)
    seed = secrets.randbits(30) if options.seed is None else options.seed
    if options.runtime == "chip" and script:
        from pickpocket_host.emulator.chip.session import switched_on

        more = options.uf2, options.timings, partial(click.echo, err=True), options.family
        with (
            in_use(data) if data else nullcontext(),
            _telling_of_crashes(data),
            switched_on(board, seed, words, image, data, *more) as chip,
        ):
            _play(script, chip)
        return
    with ExitStack() as stack:
        if image:
            words = simulator_name(image)
            dictionaries[words] = _laid_out(image, Path(stack.enter_context(TemporaryDirectory())))
        if not (script or options.gpio):
            open_display()
        if data is None:
            scratch = script and stack.enter_context(TemporaryDirectory())
            data = Path(scratch or click.get_app_dir("pickpocket"))
        stack.enter_context(in_use(data))
        stack.enter_context(_telling_of_crashes(data))
        if options.family:
            settings.store(data, {"family": True})
        on_unix = options.runtime == "micropython"
        micropython = stack.enter_context(unix.micropython()) if on_unix else None
        place = find_place() if find_place else None  # last, so that a free port is still free
        if options.gpio:
            signal.signal(signal.SIGTERM, signal.default_int_handler)  # a service's way to stop
            with switch_on(board, data, dictionaries, seed, words) as console:
                if place:
                    _invite(console.host(place))
                else:
                    resume_party(console.app)
                while True:
                    console.step()
        switched: Callable[..., Handheld] = partial(Host, place) if place else Handheld
        handheld = switched(
            board,
            data,
            dictionaries,
            seed=seed,
            words=words,
            micropython=micropython,
            date=options.date or datetime.now(),
            strict=bool(script),
        )
        stack.enter_context(handheld)
        if isinstance(handheld, Host):
            stack.enter_context(_party(handheld))
        if script:
            _play(script, handheld)
        else:
            Window(handheld, options.fullscreen).run()
