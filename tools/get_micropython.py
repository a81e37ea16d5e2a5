"""Put MicroPython's unix port beside this Python, from conda-forge, unless one is at hand."""

import asyncio
import sys
from pathlib import Path

from rattler import VirtualPackage, install, solve

from pickpocket.errors import PickpocketError
from pickpocket_host.emulator.unix import HOW_TO_INSTALL, find_micropython

PREFIX = Path(sys.prefix) / "micropython"


async def fetch() -> None:
    records = await solve(
        ["conda-forge"], ["micropython=1.29"], virtual_packages=VirtualPackage.detect()
    )
    await install(records, target_prefix=PREFIX, show_progress=False)


def main() -> int:
    try:
        find_micropython()
        return 0
    except PickpocketError:
        print("Fetching MicroPython...", file=sys.stderr)
    try:
        asyncio.run(fetch())
    except Exception as error:  # rattler's errors share no base class
        cause = " ".join(str(error).split())
        print(f"No MicroPython could be fetched for this machine ({cause}).", file=sys.stderr)
        print(HOW_TO_INSTALL, file=sys.stderr)
        return 2
    link = Path(sys.executable).with_name("micropython")
    link.unlink(missing_ok=True)
    link.symlink_to(PREFIX / "bin" / "micropython")
    return 0


if __name__ == "__main__":
    sys.exit(main())
