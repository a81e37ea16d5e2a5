"""The `pickpocket` command. It imports next to nothing until Ctrl-C can be caught."""

import os
import sys

INTERRUPTED = 130


def run(arguments: list[str]) -> int:
    """Run one command line and return its exit status."""
    try:
        from pickpocket_host.commands import _dispatch, _streams

        _streams.prepare()
        return _dispatch.run(arguments)
    except KeyboardInterrupt:
        return INTERRUPTED
    except RuntimeError as error:  # what Python 3.11 makes of Ctrl-C while a class is being made
        if isinstance(error.__cause__, KeyboardInterrupt):
            return INTERRUPTED
        raise


def main() -> None:
    status = run(sys.argv[1:])
    try:
        sys.stdout.flush()
        sys.stderr.flush()
    except (AttributeError, OSError):
        os._exit(status)  # or Python would try again as it exits, and print a traceback
    sys.exit(status)
