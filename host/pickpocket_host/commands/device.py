import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import datetime
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import click

from pickpocket.errors import PickpocketError
from pickpocket.system.ticks import FIRST_YEAR, LAST_YEAR
from pickpocket_host.commands._asking import which_board
from pickpocket_host.commands._exports import (
    export_report,
    export_scores,
    report_options,
    score_options,
)
from pickpocket_host.commands._flash_options import FILE, port_option, say
from pickpocket_host.commands._wifi import forget_network, tell_network
from pickpocket_host.flashing import backup as backups
from pickpocket_host.flashing import cautions, journal
from pickpocket_host.flashing.doctor import describe_clock, examine
from pickpocket_host.flashing.install import remembered_board
from pickpocket_host.flashing.remote import REPAIR, DamagedError, Remote
from pickpocket_host.flashing.repair import describe_loss
from pickpocket_host.flashing.restore import restore as put_back
from pickpocket_host.flashing.survey import Survey
from pickpocket_host.packing.contents import SAVES, NewerError


@click.group()
def command() -> None:
    """Talk to a flashed device. Its game stops meanwhile, and then starts again."""


@contextmanager
def _connected(port: str | None) -> Iterator[Remote]:
    found = which_board(port)
    if found.drive_chip:
        raise PickpocketError(
            f"{found.place} is {found.what}: plug it in again without BOOTSEL, "
            "or run `pickpocket flash` if it is new"
        )
    with Remote(found.place) as remote:
        with suppress(NewerError):  # the clock and the scores need nothing from the record
            cautions.warn(remembered_board(remote), say)
        yield remote


@command.command()
@click.argument("file", required=False, type=click.Path(path_type=Path))
@port_option
def backup(file: Path | None, port: str | None) -> None:
    """Copy scores, settings, your dictionaries and your other files into a zip.

    From a damaged file system it copies what can be read, and exits 1.
    """
    if not file or file.is_dir():
        file = backups.unused_name(file or Path(), "pickpocket", ".zip")
    elif file.exists():
        raise PickpocketError(f"{file} exists: give another name, so that no backup is lost")
    with _connected(port) as remote:
        survey = Survey(remote)
        files = backups.gather(survey)
    backups.write(file, files)
    click.echo(f"Backed up {len(files)} files to {file}")
    if survey.damaged:
        say(f"The device's file system is damaged: {REPAIR}. {describe_loss(survey)}")
        click.get_current_context().exit(1)


@command.command()
@click.argument("file", type=FILE)
@port_option
def restore(file: Path, port: str | None) -> None:
    """Put a backup on a device. What it replaces is backed up first."""
    files = backups.read(file)
    with _connected(port) as remote:
        survey = Survey(remote)
        if survey.damaged:
            raise DamagedError(remote.port)
        if present := backups.gather(survey):
            copy = backups.safety_copy("before-restore", ".zip")
            backups.write(copy, present)
            say(f"What the device held until now is in {copy}")
        put_back(survey, files)
    click.echo(f"Restored {len(files)} files from {file}")


@contextmanager
def _saves(port: str | None) -> Iterator[Path]:
    """A copy of the device's folder of saves."""
    with TemporaryDirectory(prefix="pickpocket-") as folder:
        with _connected(port) as remote:
            journal.finish(remote, remote.listing())
            for path, size in remote.listing().items():
                parent, _, name = path.rpartition("/")
                if parent == SAVES and size >= 0 and re.fullmatch(r"[^\\:]+\.sav", name):
                    Path(folder, name).write_bytes(remote.read(path))
        yield Path(folder)


@command.command()
@port_option
@score_options
def scores(port: str | None, **options: Any) -> None:
    """Print the device's Lattice scores and Snaffle standings."""
    with _saves(port) as saves:
        export_scores(saves, **options)


@command.command()
@port_option
@report_options
def report(port: str | None, **options: Any) -> None:
    """Print a Lattice report that the device saved: the latest, or NUMBER."""
    with _saves(port) as saves:
        export_report(saves, **options)


@command.command()
@click.argument(
    "when",
    required=False,
    metavar="['YYYY-MM-DD HH:MM']",
    type=click.DateTime(["%Y-%m-%d %H:%M", "%Y-%m-%d %H:%M:%S", "%Y-%m-%dT%H:%M:%S", "%Y-%m-%d"]),
)
@click.option("--show", is_flag=True, help="Only tell what the device's clock says.")
@port_option
def clock(when: datetime | None, show: bool, port: str | None) -> None:
    """Set the device's clock, to this computer's time unless another is given."""
    if when and not FIRST_YEAR <= when.year <= LAST_YEAR:
        raise PickpocketError(f"the device's calendar runs from {FIRST_YEAR} to {LAST_YEAR}")
    with _connected(port) as remote:
        click.echo(describe_clock(remote.clock(None if show else when or datetime.now())))


@command.command()
@click.argument("names", nargs=-1, metavar="[NAME]")
@click.option("--forget", is_flag=True, help="Make a network of its own for each party.")
@port_option
def wifi(names: tuple[str, ...], forget: bool, port: str | None) -> None:
    """Tell the device the home network to join for a party, or see which it knows.

    The password is asked for, or read from standard input if that is a pipe.
    """
    if len(names) + forget > 1:  # click's own refusal would repeat what may be the password
        raise PickpocketError(
            "give --forget, or one name, in quotes if it has spaces. The password is asked for"
        )
    with _connected(port) as remote:
        if forget:
            forget_network(Survey(remote))
        else:
            tell_network(Survey(remote), names[0] if names else None)


@command.command()
@port_option
def doctor(port: str | None) -> None:
    """Report versions, memory, the files' integrity and the solver's time. Exit 1 on a fault."""
    well = True
    with _connected(port) as remote:
        for subject, finding, good in examine(Survey(remote)):
            click.echo(f"{subject:<12}{'' if good else 'FAULT: '}{finding}")
            well &= good
    click.get_current_context().exit(0 if well else 1)
