"""Find the sub-command, and turn every failure into one line."""

import importlib
import os
import pkgutil
import sys
from collections.abc import Sequence
from contextlib import suppress

import click

from pickpocket import VERSION
from pickpocket.errors import PickpocketError
from pickpocket_host import commands

BAD_INPUT = 2
OUR_FAULT = 70
PIPE_CLOSED = 141


class _Commands(click.Group):
    """Imports a command only when it is used, so that `dict check` never waits for pygame."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        names = (module.name for module in pkgutil.iter_modules(commands.__path__))
        return sorted(name.replace("_", "-") for name in names if not name.startswith("_"))

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in self.list_commands(ctx):
            return None
        module = importlib.import_module(f"{commands.__name__}.{cmd_name.replace('-', '_')}")
        command: click.Command = module.command
        return command


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(VERSION, message="pickpocket %(version)s")
def pickpocket() -> None:
    """A pocket word-game console. With no command, opens the simulator."""


def _fail(message: str, status: int) -> int:
    with suppress(OSError):
        click.echo("pickpocket: " + " ".join(message.split("\n")), err=True)
    return status


def _invoke(arguments: list[str]) -> int:
    output = sys.stdout
    try:
        status = pickpocket.main(arguments, "pickpocket", standalone_mode=False)
    except SystemExit:
        # On a broken pipe click replaces the stream and exits with 1, which can be an answer.
        if sys.stdout is not output:
            return PIPE_CLOSED
        raise
    sys.stdout.flush()
    return status if isinstance(status, int) else 0


def run(arguments: Sequence[str]) -> int:
    """Run one command line and return its exit status."""
    arguments = list(arguments)
    if not arguments or (
        arguments[0].startswith("-") and arguments[0] not in ("-h", "--help", "--version")
    ):
        arguments.insert(0, "play")
    try:
        return _invoke(arguments)
    except click.exceptions.NoArgsIsHelpError as error:
        error.show()
        return BAD_INPUT
    except click.ClickException as error:
        return _fail(error.format_message(), BAD_INPUT)
    except PickpocketError as error:
        return _fail(str(error), BAD_INPUT)
    except click.Abort:
        raise KeyboardInterrupt from None
    except BrokenPipeError:
        return PIPE_CLOSED
    except OSError as error:
        where = f"{error.filename}: " if error.filename else ""
        return _fail(where + (error.strerror or str(error)), BAD_INPUT)
    except Exception as error:
        if isinstance(error.__cause__ or error.__context__, KeyboardInterrupt):
            raise KeyboardInterrupt from None  # an import can turn it into another error
        if os.environ.get("PICKPOCKET_DEBUG"):
            raise
        return _fail(f"internal error: {error!r} (PICKPOCKET_DEBUG=1 shows where)", OUR_FAULT)
