"""Put MicroPython's unix port beside this Python, from conda-forge, unless one is at hand."""

import sys

from conda_forge import put_beside_python

from pickpocket.errors import PickpocketError
from pickpocket_host.emulator.unix import HOW_TO_INSTALL, find_micropython

if __name__ == "__main__":
    try:
        find_micropython()
    except PickpocketError:
        sys.exit(put_beside_python("micropython", "=1.29", HOW_TO_INSTALL))
