"""The built wheel holds all that the command needs, away from the checkout."""

import os
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
SOURCES = ("firmware", "host", "dict_builder", "boards")


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    """The wheel, unpacked."""
    tmp_path = tmp_path_factory.mktemp("wheel")
    source, site = tmp_path / "source", tmp_path / "site"
    for name in SOURCES:
        shutil.copytree(ROOT / name, source / name, ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("pyproject.toml", "README.md", "LICENSE"):
        shutil.copy(ROOT / name, source)
    build = "from setuptools.build_meta import build_wheel; build_wheel('..')"
    subprocess.run([sys.executable, "-c", build], cwd=source, check=True, capture_output=True)
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        wheel.extractall(site)
    return site


def run(site, folder, *arguments):
    # -S leaves out the hook of the editable install, so only the wheel can be imported.
    libraries = [path for path in sys.path if path.endswith("site-packages")]
    return subprocess.run(
        [sys.executable, "-S", "-m", "pickpocket_host", *arguments],
        cwd=folder,
        env=os.environ | {"PYTHONPATH": os.pathsep.join([str(site), *libraries])},
    ).returncode


def test_the_wheel_holds_every_file(site):
    source = site.with_name("source")
    for name in SOURCES[:3]:
        for package in (source / name).glob("pickpocket*/"):
            files = [p.relative_to(package.parent) for p in package.rglob("*") if p.is_file()]
            assert [file for file in files if not (site / file).exists()] == []
    chip = site / "pickpocket_host/emulator/chip"
    assert (chip / "js/main.mjs").exists() and (chip / "build_micropython.sh").exists()
    assert os.listdir(site / "pickpocket_main") == ["main.py"]


def test_the_wheel_plays(site, tmp_path):
    (tmp_path / "keys.txt").write_text("press ENTER ENTER\nexpect How many players?\n")
    assert run(site, tmp_path, "play", "--script", "keys.txt") == 0


def test_the_wheel_makes_the_same_image(site, pickpocket, tmp_path):
    command = "image", "--board", "pico-ili9341", "--language", "en", "-o"
    assert run(site, tmp_path, *command, "wheel.bin") == 0
    pickpocket(*command, tmp_path / "here.bin")
    assert (tmp_path / "wheel.bin").read_bytes() == (tmp_path / "here.bin").read_bytes()
