"""Put Firefox's WebDriver beside this Python, from conda-forge, if there is a Firefox to drive."""

import shutil
import sys
from pathlib import Path

from conda_forge import put_beside_python

if __name__ == "__main__":
    is_here = Path(sys.executable).with_name("geckodriver").exists() or shutil.which("geckodriver")
    if shutil.which("firefox-esr") and not is_here:
        sys.exit(put_beside_python("geckodriver", ">=0.36", "Put one on PATH."))
