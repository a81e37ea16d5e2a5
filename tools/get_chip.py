"""Set up all that the emulated chips need. On Debian that includes the system's packages."""

import shutil
import subprocess
import sys
from pathlib import Path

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
    if subprocess.run([Path(__file__).with_name("apt_install.sh"), *missing]).returncode:
        raise PickpocketError("its packages are missing")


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
