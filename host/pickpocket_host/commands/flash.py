from collections.abc import Callable
from contextlib import ExitStack
from dataclasses import replace
from datetime import datetime
from functools import partial
from pathlib import Path

import click
from tqdm import tqdm

from pickpocket import VERSION
from pickpocket.errors import PickpocketError
from pickpocket_dict.bundles import LANGUAGES
from pickpocket_dict.languages import about
from pickpocket_host.boards.hosting import radio_of
from pickpocket_host.boards.loading import Board, bundled_boards, load_board
from pickpocket_host.boards.mcus import (
    BLOCK,
    KB,
    MCUS,
    OCTAL_S3,
    Mcu,
    blank_build,
    build_named,
    mcu_of,
)
from pickpocket_host.commands._asking import (
    Declined,
    ask_until_sound,
    ask_which,
    confirm,
    which_board,
)
from pickpocket_host.commands._flash_options import (
    micropython_option,
    named_languages,
    port_option,
    say,
    word_options,
)
from pickpocket_host.files import replace_file
from pickpocket_host.flashing import backup, cautions, install, interpreter, repair
from pickpocket_host.flashing.bootstrap import Bootstrap
from pickpocket_host.flashing.remote import Remote, SilentError
from pickpocket_host.flashing.survey import Survey
from pickpocket_host.packing.contents import Contents, Wishes
from pickpocket_host.packing.notes import holdings

_BOOT_S = 15


@click.command()
@click.option("--board", "name", metavar="B", help="A board's name, or a board file.")
@port_option
@word_options
@click.option(
    "--remove-dict",
    multiple=True,
    metavar="NAME",
    help="Take off one of your own, by its name or its file's.",
)
@micropython_option
@click.option("--reinstall", is_flag=True, help="Replace MicroPython too. The files are kept.")
@click.option("--yes", "-y", is_flag=True, help="Ask nothing that has a usual answer.")
@click.option("--no-flash-copy", is_flag=True, help="Erase an ESP32 without copying its flash.")
def command(
    name: str | None,
    port: str | None,
    wishes: Wishes,
    remove_dict: tuple[str, ...],
    interpreter_file: Path | None,
    reinstall: bool,
    yes: bool,
    no_flash_copy: bool,
) -> None:
    """Install or update a device. Scores, settings and other files stay.

    A device remembers its board and its dictionaries, so an update needs no options.
    A new one gets this computer's language, and other whole ones as far as they fit.
    """
    board = load_board(name) if name else None
    cautions.warn(board, say)
    bootstrap_for = partial(
        Bootstrap,
        file=interpreter_file,
        confirm=partial(confirm, agreed=yes),
        say=say,
        copies_flash=not no_flash_copy,
    )
    if board:
        mcu = mcu_of(board)
        if interpreter_file:
            interpreter.read(interpreter_file, mcu)

    def check_room(board: Board, survey: Survey, build: Mcu) -> None:
        install.choose(survey, board, wishes, remove_dict, say, smaller=build)

    with ExitStack() as stack:
        try:
            board, remote = _connect(board, port, bootstrap_for, check_room, reinstall, stack)
        except Declined:
            say("Nothing was changed.")
            click.get_current_context().exit(1)
        survey = repair.sound_survey(remote, say)
        say(f"Compiling for {board['name']} on {remote.port}...")
        choose = partial(install.choose, survey, board, removed=remove_dict, say=say)
        contents = choose(wishes)
        if wishes.languages is None and not (yes or survey.manifest.lengths):
            contents = _ask_languages(
                contents, lambda codes: choose(replace(wishes, languages=codes))
            )
        for note in contents.notes:
            click.echo(note)
        update = install.Update(survey, contents)
        if replaced := update.replaced_words():
            copy = backup.safety_copy("before-flash", ".zip")
            backup.write(copy, backup.gather(survey))
            say(f"A backup with the old {', '.join(replaced)} is in {copy}")
        size = update.size
        hidden = None if size else True
        with tqdm(desc="Sending", total=size, unit="B", unit_scale=True, disable=hidden) as bar:
            update.apply(bar.update, _keep)
        if wishes.family:
            install.turn_family_on(survey, say)
        remote.clock(datetime.now())
        free = remote.room()[1] * BLOCK
        printed = remote.restart(_BOOT_S)
    if "Traceback" in printed:
        cause = printed.partition("\r\nMicroPython ")[0].strip().splitlines()[-1]
        raise PickpocketError(
            f"the files are on the board, but the game did not start ({cause}): "
            f"check that {board['name']} is the right --board"
        )
    sent = f"Sent {-(-size // KB)} KB" if size else "Nothing to send"
    click.echo(
        f"{sent}. Pickpocket {VERSION} is on the {board['name']}, "
        f"with {holdings(contents.manifest.dictionaries, free, bool(radio_of(board)))}."
        + (" Family is on." if wishes.family else "")
    )


def _ask_languages(usual: Contents, choose: Callable[[list[str] | None], Contents]) -> Contents:
    def chosen(answer: str) -> Contents:
        codes = named_languages([answer])
        return usual if codes == usual.manifest.languages else choose(codes)

    names = ", ".join(f"{code} ({about(code).names[0].title()})" for code in LANGUAGES)
    preface = (
        f"There are {names}. If you name more than fit, definitions go, then the longest words."
    )
    answer = ",".join(usual.manifest.languages) or "none"
    return ask_until_sound(preface, "Which languages", answer, chosen)


def _keep(aside: str, data: bytes) -> None:
    was = aside.rpartition(".bak")[0]
    note = f"{was} was not Pickpocket's: it is now {aside}"
    if data:
        copy = backup.safety_copy(Path(was).stem, Path(was).suffix)
        replace_file(copy, data)
        note += f", and there is a copy in {copy}"
    click.echo(note + ".")


def _connect(
    board: Board | None,
    port: str | None,
    bootstrap_for: Callable[[Board, Mcu], Bootstrap],
    check_room: Callable[[Board, Survey, Mcu], None],
    reinstall: bool,
    stack: ExitStack,
) -> tuple[Board, Remote]:
    """The board, with a MicroPython on it that will do."""
    found = which_board(port)
    remote = None
    if not found.drive_chip:
        try:
            remote = stack.enter_context(Remote(found.place))
        except SilentError:
            esp32 = not mcu_of(board).uf2_family if board else found.maybe_esp32
            if not esp32:
                raise
    chip = remote.facts.chip if remote else found.drive_chip or "ESP32-S3"
    named = board is not None
    if not board:
        remembered = install.remembered_board(remote) if remote else None
        board = remembered or _ask(chip, remote.facts.machine if remote else "")
        cautions.warn(board, say)
    install.check_chip(board, chip, found.place)
    bootstrap = bootstrap_for(board, _build(board, remote.facts.machine if remote else "", named))
    if not remote:
        remote = stack.enter_context(bootstrap.on_blank(found))
    elif reinstall or (bootstrap.file and not _will_do(remote)):
        remote = stack.enter_context(bootstrap.over(remote, found, partial(check_room, board)))
    elif bootstrap.file:
        say(
            f"{bootstrap.file} is not installed, since the board's MicroPython "
            f"{remote.facts.release} will do. Add --reinstall to replace that."
        )
    install.check_micropython(remote.facts)
    return board, remote


def _build(board: Board, machine: str, named: bool) -> Mcu:
    """A board keeps the build of MicroPython that it runs, unless --board asks for another."""
    running = build_named(machine)
    if running and (running == OCTAL_S3 or board["mcu"] == "pico-w" or not named):
        return running
    return blank_build(board)


def _will_do(remote: Remote) -> bool:
    try:
        install.check_micropython(remote.facts)
    except install.Unsuitable:
        return False
    return True


def _ask(chip: str, machine: str) -> Board:
    """MicroPython knows its microcontroller, but not what is wired to it."""
    exact = [key for key, mcu in MCUS.items() if mcu == build_named(machine)]
    kinds = exact or [key for key, mcu in MCUS.items() if mcu.chip == chip]
    boards = [board for board in map(load_board, bundled_boards()) if board["mcu"] in kinds]
    if not boards:
        chips = ", ".join(dict.fromkeys(mcu.chip for mcu in MCUS.values()))
        raise PickpocketError(f"wrong chip: this is an {chip}, and Pickpocket runs on {chips}")
    choices = [f"{board['name']}: {board['title']}" for board in boards]
    unknown = f"say with --board which this is: {', '.join(board['name'] for board in boards)}"
    return boards[ask_which("Which board is this", choices, unknown)]
