"""Put Firefox's WebDriver beside this Python, from conda-forge, if there is a Firefox to drive."""

import asyncio
import shutil
import sys
from pathlib import Path

from rattler import VirtualPackage, install, solve

PREFIX = Path(sys.prefix) / "geckodriver"
LINK = Path(sys.executable).with_name("geckodriver")


async def fetch() -> None:
    records = await solve(
        ["conda-forge"], ["geckodriver>=0.36"], virtual_packages=VirtualPackage.detect()
    )
    await install(records, target_prefix=PREFIX, show_progress=False)


def main() -> int:
    if LINK.exists() or shutil.which("geckodriver") or not shutil.which("firefox-esr"):
        return 0
    print("Fetching geckodriver...", file=sys.stderr)
    try:
        asyncio.run(fetch())
    except Exception as error:  # rattler's errors share no base class
        cause = " ".join(str(error).split())
        print(f"No geckodriver could be fetched ({cause}): put one on PATH.", file=sys.stderr)
        return 2
    LINK.unlink(missing_ok=True)
    LINK.symlink_to(PREFIX / "bin" / "geckodriver")
    return 0


if __name__ == "__main__":
    sys.exit(main())
