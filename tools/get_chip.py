"""Set up all that the emulated chips need. On Debian that includes the system's packages."""

import os
import shutil
import subprocess
import sys

from pickpocket.errors import PickpocketError
from pickpocket_host.emulator.chip import toolchain
from pickpocket_host.emulator.chip.image import MODELS, Port


def _installed(package: str) -> bool:
    query = ["dpkg-query", "--show", "--showformat", "${db:Status-Status}", package]
    return subprocess.run(query, capture_output=True, text=True).stdout == "installed"


def install_packages() -> None:
    """Elsewhere than on Debian, the toolchain says what is missing."""
    if not shutil.which("apt-get"):
        return
    missing = [name for name in toolchain.BUILD_PACKAGES.split() if not _installed(name)]
    missing += [] if shutil.which("node") and shutil.which("npm") else ["nodejs", "npm"]
    if not missing:
        return
    print(f"Installing {' '.join(missing)}...", file=sys.stderr)
    apt = ["sudo"] * (os.geteuid() != 0) + ["env", "DEBIAN_FRONTEND=noninteractive", "apt-get"]
    try:
        subprocess.run([*apt, "-qq", "update"], check=True)
        install = [*apt, "-qq", "install", "--no-install-recommends", *missing]
        subprocess.run(install, check=True, stdout=subprocess.DEVNULL)
    except (OSError, subprocess.CalledProcessError):
        raise PickpocketError(f"as root, run `apt install {' '.join(missing)}`") from None


def main() -> int:
    try:
        install_packages()
        toolchain.node()
        toolchain.emulator()
        for model in MODELS:
            port = Port.load(say=lambda text: print(text, file=sys.stderr), model=model)
            print(f"The emulated {port.mcu.chip} runs MicroPython {port.release}.")
    except PickpocketError as error:
        print(f"The chip is not ready: {error}", file=sys.stderr)
        return 2
    return 0


if __name__ == "__main__":
    sys.exit(main())
