"""MicroPython's WebAssembly build, and fflate: fetched once by npm, checked, and then cached."""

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

# Each one's SHA-256, and its files by their names on the site: some servers do not know .mjs.
PACKAGES = {
    "@micropython/micropython-webassembly-pyscript@1.27.0": (
        "303919763c8ebfe5923b9da66226c20dce44ad72b604b225fb39338ea15367af",
        {"micropython.js": "micropython.mjs", "micropython.wasm": "micropython.wasm"},
    ),
    "fflate@0.8.4": (
        "fb742a2bbbd6a68afe814a60ae109e18433e2fee4a6a4980f3dec0141306c952",
        {"fflate.js": "umd/index.js"},
    ),
}
_FETCH_SECONDS = 300


def _fetch(package: str) -> bytes:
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
                [npm, "pack", package],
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
        f"npm could not fetch {package} ({cause.strip()}): check the network, and run this again"
    )


def _package(package: str, digest: str, say: Say) -> bytes:
    path = cache_folder() / "web" / f"{digest[:16]}.tgz"
    with suppress(OSError):
        if sha256(data := path.read_bytes()) == digest:
            return data
    say(f"Fetching {package} for the browser...")
    if sha256(data := _fetch(package)) != digest:
        raise PickpocketError(
            f"what npm gave for {package} is not what its makers published: "
            "see which registry it uses with `npm config get registry`"
        )
    with suppress(OSError):  # the cache is only a convenience
        path.parent.mkdir(parents=True, exist_ok=True)
        replace_file(path, data)
    return data


def interpreter_files(say: Say) -> dict[str, bytes]:
    found: dict[str, bytes] = {}
    for package, (digest, names) in PACKAGES.items():
        with tarfile.open(fileobj=io.BytesIO(_package(package, digest, say))) as archive:
            files = {name: archive.extractfile(f"package/{there}") for name, there in names.items()}
            found |= {name: file.read() for name, file in files.items() if file}
    return found
