import secrets
import shutil
import signal
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, nullcontext
from datetime import datetime
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import click

from pickpocket.errors import PickpocketError
from pickpocket.system.crash import CRASH_LOG
from pickpocket_dict.bundles import LANGUAGES, bundled_path
from pickpocket_dict.definitions import definitions_for
from pickpocket_dict.image import open_image, verify
from pickpocket_dict.roots import exceptions_for
from pickpocket_host.blinka.console import switch_on
from pickpocket_host.boards.loading import REFERENCE, load_board
from pickpocket_host.commands._dispatch import OUR_FAULT
from pickpocket_host.commands._flash_options import family_option
from pickpocket_host.commands._options import calendar_date, language_code
from pickpocket_host.emulator import unix
from pickpocket_host.emulator.crashes import Crash, noticing_crashes
from pickpocket_host.emulator.device import Device
from pickpocket_host.emulator.handheld import Handheld
from pickpocket_host.files import replace_file
from pickpocket_host.packing import settings
from pickpocket_host.packing.naming import simulator_name
from pickpocket_host.simulator.lock import in_use
from pickpocket_host.simulator.script import NotOnScreen, Script
from pickpocket_host.simulator.window import Window, open_display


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
        Script(script, device, click.echo).play()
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


@click.command()
@click.option("--board", metavar="B", help="A board's name, or a board file.")
@click.option(
    "--data",
    type=click.Path(file_okay=False, path_type=Path),
    metavar="DIR",
    help="Where settings and scores are kept. Without it a script starts afresh.",
)
@click.option("--seed", type=int, metavar="N", help="Gives the same letters every time.")
@click.option("--script", type=Path, metavar="FILE", help="Play these keys with no window.")
@click.option("--language", metavar="L", help=f"Start in one of: {', '.join(LANGUAGES)}.")
@click.option("--dict", "image", type=Path, metavar="IMAGE", help="Start with this dictionary.")
@family_option
@click.option(
    "--display",
    type=click.Choice(["spi", "displayio"], case_sensitive=False),
    help="Drive the panel with the firmware's own driver, or through Adafruit's displayio.",
)
@click.option(
    "--fullscreen", is_flag=True, help="Fill the screen with the game alone, as F11 does."
)
@click.option(
    "--date", metavar="YYYY-MM-DD", callback=calendar_date, help="The day that the calendar shows."
)
@click.option("--gpio", is_flag=True, help="Play on this Raspberry Pi's own panel and keys.")
@click.option(
    "--runtime",
    type=click.Choice(["cpython", "micropython", "chip"], case_sensitive=False),
    default="cpython",
    show_default=True,
    help="What runs the firmware: this Python, MicroPython's unix port, or an emulated Pico.",
)
@click.option(
    "--micropython",
    "uf2",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    metavar="FILE",
    help="The chip's MicroPython, a .uf2, in place of one built from Debian's sources.",
)
@click.option(
    "--timings",
    type=click.Path(dir_okay=False, path_type=Path),
    metavar="FILE",
    help="Write the chip's times, heap, stack and profile here, as JSON.",
)
def command(
    board: str | None,
    data: Path | None,
    seed: int | None,
    script: Path | None,
    language: str | None,
    image: Path | None,
    family: bool,
    display: str | None,
    fullscreen: bool,
    date: datetime | None,
    gpio: bool,
    runtime: str,
    uf2: Path | None,
    timings: Path | None,
) -> None:
    """Open the simulator."""
    config = load_board(board or ("raspberry-pi" if gpio else REFERENCE))
    if gpio and (script or display == "spi" or runtime != "cpython"):
        raise PickpocketError("--gpio cannot go with --script, --runtime or --display spi")
    if runtime != "chip" and (uf2 or timings):
        raise PickpocketError("--micropython and --timings need --runtime chip")
    if date and (gpio or runtime == "chip"):
        raise PickpocketError("--date cannot go with --gpio or --runtime chip: set it in Settings")
    if fullscreen and (script or gpio):
        raise PickpocketError("--fullscreen needs a window, so not --script or --gpio")
    if runtime == "chip" and not script:
        raise PickpocketError("the chip is too slow for a window: give it keys with --script FILE")
    if display:
        config["display"]["driver"] = "spi_panel" if display == "spi" else display
    dictionaries = {code: bundled_path(code) for code in LANGUAGES}
    words = language and language_code(language)
    if words and not image:
        bundled_path(words)
    seed = secrets.randbits(30) if seed is None else seed
    if runtime == "chip" and script:
        from pickpocket_host.emulator.chip.session import switched_on

        say = partial(click.echo, err=True)
        with (
            in_use(data) if data else nullcontext(),
            _telling_of_crashes(data),
            switched_on(config, seed, words, image, data, uf2, timings, say, family) as chip,
        ):
            _play(script, chip)
        return
    with ExitStack() as stack:
        if image:
            words = simulator_name(image)
            dictionaries[words] = _laid_out(image, Path(stack.enter_context(TemporaryDirectory())))
        if not (script or gpio):
            open_display()
        if data is None:
            scratch = script and stack.enter_context(TemporaryDirectory())
            data = Path(scratch or click.get_app_dir("pickpocket"))
        stack.enter_context(in_use(data))
        stack.enter_context(_telling_of_crashes(data))
        if family:
            settings.store(data, {"family": True})
        if gpio:
            signal.signal(signal.SIGTERM, signal.default_int_handler)  # a service's way to stop
            with switch_on(config, data, dictionaries, seed, words) as console:
                while True:
                    console.step()
        micropython = stack.enter_context(unix.micropython()) if runtime != "cpython" else None
        handheld = Handheld(
            config,
            data,
            dictionaries,
            seed=seed,
            words=words,
            micropython=micropython,
            date=date or datetime.now(),
            strict=bool(script),
        )
        stack.enter_context(handheld)
        if script:
            _play(script, handheld)
        else:
            Window(handheld, fullscreen).run()
