"""Fetches programs from conda-forge for the other tools."""

import asyncio
import sys
from pathlib import Path

from rattler import Platform, VirtualPackage, install, solve


def fetch(spec: str, prefix: Path, platform: Platform | None = None) -> None:
    """For this machine, unless a `platform` is given."""

    async def solve_and_install() -> None:
        records = await solve(
            ["conda-forge"],
            [spec],
            platforms=[platform or Platform.current(), "noarch"],
            virtual_packages=None if platform else VirtualPackage.detect(),
        )
        await install(records, target_prefix=prefix, platform=platform, show_progress=False)

    print(f"Fetching {spec}...", file=sys.stderr)
    asyncio.run(solve_and_install())


def put_beside_python(name: str, version: str, otherwise: str) -> int:
    """Returns the exit status. `otherwise` says what to do if it cannot be fetched."""
    prefix, link = Path(sys.prefix) / name, Path(sys.executable).with_name(name)
    try:
        fetch(name + version, prefix)
    except Exception as error:  # rattler's errors share no base class
        cause = " ".join(str(error).split())
        print(f"No {name} could be fetched for this machine ({cause}).", file=sys.stderr)
        print(otherwise, file=sys.stderr)
        return 2
    link.unlink(missing_ok=True)
    link.symlink_to(prefix / "bin" / name)
    return 0
