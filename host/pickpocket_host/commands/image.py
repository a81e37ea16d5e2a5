from dataclasses import replace
from pathlib import Path

import click

from pickpocket.errors import PickpocketError
from pickpocket_host.boards.builds import before_installing
from pickpocket_host.boards.hosting import radio_of
from pickpocket_host.boards.loading import load_board
from pickpocket_host.boards.mcus import MB, blank_build, heap_under, mcu_of
from pickpocket_host.commands._flash_options import micropython_option, say, word_options
from pickpocket_host.files import replace_file
from pickpocket_host.flashing import cautions, interpreter
from pickpocket_host.packing import partitions
from pickpocket_host.packing.contents import MANIFEST, Manifest, Wishes
from pickpocket_host.packing.image import board_files, littlefs_image
from pickpocket_host.packing.notes import holdings
from pickpocket_host.shell import shown


@click.command()
@click.option("--board", "name", required=True, metavar="B", help="A board's name, or a file.")
@click.option(
    "--output",
    "-o",
    required=True,
    type=click.Path(dir_okay=False, path_type=Path),
    metavar="FILE",
    help="The littlefs alone; with MicroPython too if the name ends in .uf2, "
    "or if an ESP32-S3 is given --micropython.",
)
@word_options
@micropython_option
def command(
    name: str,
    output: Path,
    wishes: Wishes,
    interpreter_file: Path | None,
) -> None:
    """Make one file that holds all that `flash` would install."""
    board = load_board(name)
    joined = output.suffix.lower() == ".uf2"
    mcu = blank_build(board) if joined and not interpreter_file else mcu_of(board)
    if joined and not mcu.uf2_family:
        raise PickpocketError(f"an {mcu.chip} takes no UF2: give -o a name that ends in .bin")
    for source in (interpreter_file, *(dictionary.path for dictionary in wishes.own)):
        if source and output.exists() and output.samefile(source):
            raise PickpocketError(f"{output} is also an input: give -o another name")
    python = interpreter.obtain(interpreter_file, mcu, say) if joined or interpreter_file else None
    if python and python.files:  # a file system at any other address would be formatted away
        mcu = replace(python.build or mcu, files_at=python.files[0], files_size=python.files[1])
    flash_mb = (mcu.files_at + mcu.files_size) // MB
    if python and not python.uf2:
        try:
            address, size = partitions.files_place(python.data, flash_mb * MB)
        except ValueError as error:
            raise PickpocketError(f"{python.path} {error}: it should be {mcu.download}") from None
        mcu = replace(mcu, files_at=address, files_size=size)
    if python and python.uf2 and max(python.uf2.pages) >= mcu.files_at:
        raise PickpocketError(
            f"{python.path} reaches into the {mcu.title}'s files: it should be {mcu.download}"
        )
    mcu = replace(mcu, heap=heap_under(mcu, python.release if python else None))
    files, notes = board_files(board, mcu, wishes, say)
    data, free = littlefs_image(files, mcu)
    if joined and python and python.uf2:
        data = python.uf2.with_data(mcu.files_at, data).encode()
        how = "Hold BOOTSEL as you plug the board in, and copy this file to its drive."
    elif mcu.uf2_family:
        load = shown("picotool", "load", output, "-t", "bin", "-o", hex(mcu.files_at))
        how = (
            "It holds no MicroPython, as a .uf2 would. Beside the build "
            f"{python.name if python else mcu.build} and no other, write it with {load}."
        )
    elif python:
        data = partitions.with_files(python.data, mcu.files_at, data)
        how = (
            f"It is for {flash_mb} MB of flash, and holds MicroPython too. "
            f"Write it with {shown('esptool', 'write-flash', '0', output)}."
        )
    else:
        how = (
            f"It is for {flash_mb} MB of flash. Beside MicroPython, write it with "
            f"{shown('esptool', 'write-flash', hex(mcu.files_at), output)}."
        )
    replace_file(output, data)
    held = holdings(Manifest.decode(files[MANIFEST]).dictionaries, free, bool(radio_of(board)))
    click.echo("\n".join([*notes, f"Wrote {output}, with {held}. {how}"]))
    say(
        "Warning: it replaces every file on the device, scores too. "
        "`pickpocket flash` keeps them, and `pickpocket device backup` copies them."
    )
    for cost in before_installing(board, python.build if python else None):
        say(f"Warning: {cost}.")
    cautions.warn(board, say)
