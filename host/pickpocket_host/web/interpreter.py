"""MicroPython's WebAssembly build: fetched once by npm, checked, and kept in the user's cache."""

import io
import shutil
import subprocess
import tarfile
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from pickpocket.errors import PickpocketError
from pickpocket_host.files import replace_file, sha256
from pickpocket_host.packing.fitting import Say, cache_folder

PACKAGE = "@micropython/micropython-webassembly-pyscript@1.27.0"
_SHA256 = "303919763c8ebfe5923b9da66226c20dce44ad72b604b225fb39338ea15367af"
_FETCH_SECONDS = 300
# Some servers do not know that .mjs is JavaScript.
_NAMES = {"micropython.js": "micropython.mjs", "micropython.wasm": "micropython.wasm"}


def _fetch() -> bytes:
    """Only downloaded, so none of its scripts run."""
    npm = shutil.which("npm")
    if not npm:
        raise PickpocketError(
            "MicroPython for the browser is fetched by Node's npm: install it "
            "(`sudo apt install nodejs npm`, or from nodejs.org)"
        )
    with TemporaryDirectory(prefix="pickpocket-") as folder:
        try:
            done = subprocess.run(
                [npm, "pack", PACKAGE],
                cwd=folder,
                stdin=subprocess.DEVNULL,
                capture_output=True,
                timeout=_FETCH_SECONDS,
            )
        except subprocess.TimeoutExpired:
            cause = f"it took over {_FETCH_SECONDS} s"
        else:
            if not done.returncode and (made := list(Path(folder).glob("*.tgz"))):
                return made[0].read_bytes()
            lines = done.stderr.decode(errors="replace").splitlines()
            cause = next((s for s in lines if "err" in s.lower()), f"status {done.returncode}")
    raise PickpocketError(
        f"npm could not fetch {PACKAGE} ({cause.strip()}): check the network, and run this again"
    )


def _package(say: Say) -> bytes:
    path = cache_folder() / "web" / f"micropython-{_SHA256[:16]}.tgz"
    with suppress(OSError):
        if sha256(data := path.read_bytes()) == _SHA256:
            return data
    say("Fetching MicroPython for the browser...")
    if sha256(data := _fetch()) != _SHA256:
        raise PickpocketError(
            f"what npm gave for {PACKAGE} is not what its makers published: "
            "see which registry it uses with `npm config get registry`"
        )
    with suppress(OSError):  # the cache is only a convenience
        path.parent.mkdir(parents=True, exist_ok=True)
        replace_file(path, data)
    return data


def interpreter_files(say: Say) -> dict[str, bytes]:
    with tarfile.open(fileobj=io.BytesIO(_package(say))) as package:
        found = {name: package.extractfile(f"package/{there}") for name, there in _NAMES.items()}
        return {name: file.read() for name, file in found.items() if file}
