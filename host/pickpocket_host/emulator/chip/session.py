"""One run of `play --runtime chip`: saves go into the flash, and come out with the timings."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from pickpocket.errors import PickpocketError
from pickpocket_dict.bundles import LANGUAGES
from pickpocket_host.boards.loading import Board
from pickpocket_host.emulator.chip import toolchain
from pickpocket_host.emulator.chip.handheld import ChipHandheld
from pickpocket_host.emulator.chip.image import Port, check_board
from pickpocket_host.emulator.chip.timings import TimedHandheld
from pickpocket_host.files import replace_file
from pickpocket_host.packing.contents import SAVES, WORDS, own_dictionaries
from pickpocket_host.packing.fitting import Say
from pickpocket_host.packing.settings import chosen as chosen_setting
from pickpocket_host.packing.settings import store

_SAVE_FILES = ("*.sav", "*.log", "*.bad[0-9]*")


def _saves_in(folder: Path | None) -> dict[str, bytes]:
    paths = [path for pattern in _SAVE_FILES for path in folder.glob(pattern)] if folder else []
    return {path.name: path.read_bytes() for path in paths if path.is_file()}


def _choosing(values: dict[str, object], saves: dict[str, bytes]) -> dict[str, bytes]:
    """The saves, with those values in the settings."""
    with TemporaryDirectory() as folder:
        for name, content in saves.items():
            Path(folder, name).write_bytes(content)
        store(Path(folder), values)
        return _saves_in(Path(folder))


def _keep(saves: dict[str, bytes], before: dict[str, bytes], folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    for name, content in saves.items():
        if content != before.get(name):
            replace_file(folder / name, content)
    for name in before.keys() - saves.keys():
        (folder / name).unlink(missing_ok=True)


@contextmanager
def switched_on(
    board: Board,
    seed: int,
    words: str | None,
    image: Path | None,
    data: Path | None,
    uf2: Path | None,
    timings: Path | None,
    say: Say,
    family: bool = False,
) -> Iterator[ChipHandheld]:
    """`image` is a user's dictionary, and takes the place of `words` as the one to start with.

    A run that fails leaves `data` as it was.
    """
    check_board(board)
    if timings and not timings.absolute().parent.is_dir():
        raise PickpocketError(f"{timings}: there is no folder {timings.parent}")
    toolchain.node()  # before a build that takes minutes
    toolchain.emulator()
    port = Port.load(uf2, say, board["mcu"])
    own = own_dictionaries([image] if image else [])
    before = saves = _saves_in(data)
    language = words or chosen_setting(saves.get("settings.sav", b""), "words")
    files = port.game_files(board, seed, (), own, say)
    if language in LANGUAGES and f"{WORDS}/{language}.ppd" not in files:
        files = port.game_files(board, seed, [language], own, say)
    if chosen := own[0].name if own else words:
        saves = _choosing({"words": chosen}, saves)
    if family:
        saves = _choosing({"family": True}, saves)
    flash = port.flash(files | {f"{SAVES}/{name}": content for name, content in saves.items()})
    say(f"MicroPython {port.release} on an emulated {port.mcu.chip}")
    chip = TimedHandheld(board, flash, port.symbols()) if timings else ChipHandheld(board, flash)
    with chip:
        yield chip
        if data:
            _keep(port.saves(chip.flash()), before, data)
        if timings and isinstance(chip, TimedHandheld):
            report = {"micropython": port.release, **chip.report()}
            replace_file(timings, json.dumps(report, indent=1).encode() + b"\n")
