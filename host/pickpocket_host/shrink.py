"""Make a script short, to send it to a REPL."""

from pathlib import Path

from pickpocket_host.packing.modules import script_source


def shrink(path: Path, _program: tuple[Path, ...] = ()) -> str:
    return script_source(path)
