"""Questions for whoever is at the keyboard, and what happens when nobody is."""

import sys
from collections.abc import Callable, Sequence
from typing import TypeVar

import click

from pickpocket.errors import PickpocketError
from pickpocket_host.flashing import ports

T = TypeVar("T")


class Declined(Exception):
    """The user said no."""


def can_ask() -> bool:
    return sys.stdin.isatty()


def ask_which(question: str, choices: Sequence[str], otherwise: str) -> int:
    """The index of the user's choice. With nobody to ask, `otherwise` is the error."""
    if len(choices) == 1:
        return 0
    if not can_ask():
        raise PickpocketError(otherwise)
    for number, choice in enumerate(choices, 1):
        click.echo(f"  {number}  {choice}", err=True)
    return int(click.prompt(question, type=click.IntRange(1, len(choices)), err=True)) - 1


def ask_until_sound(preface: str, question: str, usual: str, act: Callable[[str], T]) -> T:
    """What `act` makes of an answer that it does not refuse. With nobody to ask, of `usual`."""
    if not can_ask():
        return act(usual)
    click.echo(preface, err=True)
    while True:
        try:
            return act(click.prompt(question, usual, err=True))
        except PickpocketError as error:
            click.echo(f"That will not do: {error}.", err=True)


def confirm(plan: str, agreed: bool) -> None:
    """Say what is about to happen. Unless it is `agreed` already, ask, and raise Declined on no."""
    if not (agreed or can_ask()):
        raise PickpocketError(f"{plan}. Add --yes to go ahead")
    click.echo(plan + ".", err=True)
    if not (agreed or click.confirm("Go ahead?", err=True)):
        raise Declined


def which_board(port: str | None) -> ports.Found:
    """What `--port` names, or else the board that is plugged in."""
    boards = ports.find(port)
    names = [f"{found.place} ({found.what})" for found in boards]
    several = f"several boards are plugged in: {', '.join(names)}; choose one with --port"
    return boards[ask_which("Which board", names, several)]
