"""Run the commands on Windows' own Python, under Wine. Downloads are kept in .tools/windows."""

import json
import os
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path
from tempfile import TemporaryDirectory

from conda_forge import fetch
from rattler import Platform

ROOT = Path(__file__).resolve().parent.parent
HOME = ROOT / ".tools" / "windows"
PYTHON = HOME / "python"
LIBRARIES = PYTHON / "Lib" / "site-packages"
DEBIAN_WINE = Path("/usr/lib/wine/wine64")
# Only the commands that are tried here need their libraries, and these two have no Windows wheels.
NOT_NEEDED = ("adafruit-blinka-displayio", "esptool")
# pip does not follow markers for another system, and Wine 8 cannot load a newer rpds-py.
ALSO_NEEDED = ("colorama", "rpds-py==0.18.0", "jsonschema<4.26")
PLAY = """
press ENTER DOWN ENTER DOWN DOWN DOWN ENTER LEFT LEFT
type STREAEDLP
press ENTER
type LEAP
press ENTER BREAK END S
expect Saved
press ENTER
text
screenshot screen.png
"""


def wine() -> str:
    if not DEBIAN_WINE.exists() and not shutil.which("wine") and os.environ.get("CI"):
        subprocess.run([ROOT / "tools" / "apt_install.sh", "wine64"], check=True)
    found = str(DEBIAN_WINE) if DEBIAN_WINE.exists() else shutil.which("wine")
    return found or sys.exit("Wine is needed. On Debian: sudo apt-get install wine64")


def pip(target: Path, *arguments: str) -> None:
    command = [sys.executable, "-m", "pip", "--disable-pip-version-check", "install", "--quiet"]
    quiet = ["--no-compile", "--no-warn-conflicts", "--root-user-action=ignore"]
    subprocess.run(
        [*command, "--quiet", *quiet, "--upgrade", "--target", target, *arguments], check=True
    )


def set_up() -> None:
    listed = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]["dependencies"]
    wanted = [*(name for name in listed if not name.startswith(NOT_NEEDED)), *ALSO_NEEDED]
    stamp = HOME / "installed.json"
    if not stamp.exists() or json.loads(stamp.read_text()) != wanted:
        fetch("python=3.11", PYTHON, Platform("win-64"))
        windows = "--platform", "win_amd64", "--python-version", "3.11", "--only-binary=:all:"
        pip(LIBRARIES, *windows, *wanted)
        stamp.write_text(json.dumps(wanted))


def lay_out(site: Path) -> None:
    """The packages, as the wheel has them."""
    settings = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["tool"]["setuptools"]
    for package, folder in settings["package-dir"].items():
        left_out = shutil.ignore_patterns("__pycache__", "pickpocket")
        shutil.copytree(ROOT / folder, site / package, ignore=left_out)


class Windows:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._wine = wine()
        self._settings = os.environ | {
            "WINEPREFIX": str(HOME / "wine"),
            "WINEDEBUG": "-all",
            "WINEDLLOVERRIDES": "mscoree,mshtml,winemenubuilder.exe=",
            "WINEPATH": f"Z:{PYTHON};Z:{PYTHON}/Library/bin",
            "PYTHONPATH": f"Z:{folder}/site",
            "PICKPOCKET_CACHE": f"Z:{folder}/cache",
            "PICKPOCKET_DEBUG": "1",
        }

    def python(self, *arguments: str, stdin: str = "", says: str = "", status: int = 0) -> None:
        done = subprocess.run(
            [self._wine, PYTHON / "python.exe", *arguments],
            cwd=self.folder,
            env=self._settings,
            input=stdin.encode(),
            capture_output=True,
            timeout=600,
        )
        printed = (done.stdout + done.stderr).decode("cp1252", "replace")
        if done.returncode != status or says not in printed or "Traceback" in printed:
            sys.exit(f"FAILED {arguments}: status {done.returncode}, wanted {says!r}\n{printed}")

    def run(self, line: str, stdin: str = "", says: str = "", status: int = 0) -> None:
        self.python("-m", "pickpocket_host", *line.split(), stdin=stdin, says=says, status=status)
        print("ok  pickpocket", line, flush=True)


SECOND_SIMULATOR = """
from pathlib import Path
from pickpocket_host import cli
from pickpocket_host.simulator.lock import in_use
with in_use(Path("saves")):
    raise SystemExit(cli.run(["play", "--script", "play.keys", "--data", "saves"]))
"""


def try_commands(windows: Windows) -> None:
    folder, run = windows.folder, windows.run
    (folder / "play.keys").write_text(PLAY)
    (folder / "list.txt").write_bytes("leap\r\ndealer\r\ncafé\r\n".encode("cp1252"))
    run("dict build list.txt -o mine.ppd", says="3 words")
    run("dict check слово", says="not listed", status=1)
    run("solve - --dict mine.ppd --summary", "STREAEDLP\r\n", says="STREAEDLP 2 4")
    run("replay -", "players A B\r\nletters CAT\r\ndraw 3\r\nA CAT Y\r\n", says="Highest score: A")
    run("play --script play.keys --data saves", says="DEALER")
    run("play --script play.keys --dict mine.ppd", says="DEALER")
    windows.python("-c", SECOND_SIMULATOR, says="in use", status=2)
    run("scores --data saves --csv", says="best,en,D3x300,PLAYER")
    run("report --data saves -o report.html")
    run("image --board pico-ili9341 --language en -o files.bin", says="Wrote files.bin")
    for name, mark in (("report.html", b"LEAP"), ("screen.png", b"PNG"), ("files.bin", b"\x89PPK")):
        if mark not in (folder / name).read_bytes():
            sys.exit(f"FAILED: {name} does not hold {mark!r}")


def main() -> None:
    with TemporaryDirectory() as folder:
        windows = Windows(Path(folder))
        set_up()
        lay_out(Path(folder, "site"))
        try_commands(windows)


if __name__ == "__main__":
    main()
