"""What `device wifi` asks and says."""

import codecs
import sys

import click

from pickpocket.errors import PickpocketError
from pickpocket_dict.textfile import decode
from pickpocket_host.boards.hosting import hindrance
from pickpocket_host.commands import _asking
from pickpocket_host.flashing import wifi
from pickpocket_host.flashing.install import remembered_board
from pickpocket_host.flashing.survey import Survey

_OWN = "For a party it makes a network of its own."
_LONGEST_INPUT = 4096


def _password(name: str) -> str:
    if _asking.can_ask():
        question = f"The password of {name} (it is not shown; none for an open network)"
        return str(click.prompt(question, "", hide_input=True, show_default=False, err=True))
    if not (piped := sys.stdin.buffer.read(_LONGEST_INPUT)):
        raise PickpocketError(
            "no password came on standard input: pipe it in, or an empty line for an open network"
        )
    # A guess at the encoding could store another password, and nobody would see that.
    encoding = "utf-16" if piped.startswith(codecs.BOM_UTF16_LE) else "utf-8"
    return decode(piped, "standard input", encoding).rstrip("\n")


def forget_network(survey: Survey) -> None:
    name = wifi.name_on(survey)
    wifi.forget(survey)
    click.echo(f"The device has forgotten {name}." if name else "The device knew no network.")


def tell_network(survey: Survey, name: str | None) -> None:
    """With no `name` it says what is set, and asks for one if anybody is there."""
    board, facts = remembered_board(survey.remote), survey.remote.facts
    if not board:
        raise PickpocketError("Pickpocket is not on this board yet: run `pickpocket flash`")
    if why := hindrance(board, facts.machine, facts.heap):
        raise PickpocketError(why)
    if name is None:
        known = wifi.name_on(survey)
        click.echo(
            f"The device joins {known}." if known else f"The device knows no network. {_OWN}"
        )
        question = "The home network's name (none changes nothing)"
        name = click.prompt(question, "", show_default=False, err=True) if _asking.can_ask() else ""
        if not name:
            return
    wifi.check_name(name)
    wifi.tell(survey, name, _password(name))
    click.echo(
        f"For a party the device will join {name}, which must offer 2.4 GHz. "
        "If it cannot, it makes a network of its own."
    )
