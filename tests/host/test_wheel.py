"""The built wheel holds all that the command needs, away from the checkout."""

import os
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

ROOT = Path(__file__).parents[2]
SOURCES = ("firmware", "host", "dict_builder", "boards")


def test_the_wheel_plays(tmp_path):
    source, site = tmp_path / "source", tmp_path / "site"
    for name in SOURCES:
        shutil.copytree(ROOT / name, source / name, ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("pyproject.toml", "README.md", "LICENSE"):
        shutil.copy(ROOT / name, source)
    build = "from setuptools.build_meta import build_wheel; build_wheel('..')"
    subprocess.run([sys.executable, "-c", build], cwd=source, check=True, capture_output=True)
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        wheel.extractall(site)
    for name in SOURCES[:3]:
        for package in (source / name).glob("pickpocket*/"):
            files = [p.relative_to(package.parent) for p in package.rglob("*") if p.is_file()]
            assert [file for file in files if not (site / file).exists()] == []
    (tmp_path / "keys.txt").write_text("press ENTER ENTER\nexpect How many players?\n")
    # -S leaves out the hook of the editable install, so only the wheel can be imported.
    libraries = [path for path in sys.path if path.endswith("site-packages")]
    subprocess.run(
        [sys.executable, "-S", "-m", "pickpocket_host", "play", "--script", "keys.txt"],
        cwd=tmp_path,
        env=os.environ | {"PYTHONPATH": os.pathsep.join([str(site), *libraries])},
        check=True,
    )
