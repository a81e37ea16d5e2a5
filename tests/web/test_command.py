"""`pickpocket web`: what it writes and serves, and what it refuses."""

import json
import os
import shutil
import socket
import subprocess
import sys
import urllib.request
import zipfile
from pathlib import Path

import pytest

from pickpocket_dict.pack import pack
from pickpocket_host.packing.bytecode import without_viper
from pickpocket_host.web import interpreter
from pickpocket_host.web import site as builder
from pickpocket_host.web.publishing import RECORD

ROOT = Path(__file__).parents[2]


def files_in(folder):
    paths = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}


def words_in(folder):
    return sorted(path.name for path in folder.glob("words-*/*"))


def refusal(result):
    assert result.status == 2 and result.err.splitlines()[-1].startswith("pickpocket: ")
    return result.err


def test_a_wheel_away_from_the_checkout_serves_the_same_site(site, tmp_path):
    source = tmp_path / "source"
    for name in ("firmware", "host", "dict_builder", "boards"):
        shutil.copytree(ROOT / name, source / name, ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("pyproject.toml", "README.md", "LICENSE"):
        shutil.copy(ROOT / name, source)
    build = "from setuptools.build_meta import build_wheel; build_wheel('..')"
    subprocess.run([sys.executable, "-c", build], cwd=source, check=True, capture_output=True)
    zipfile.ZipFile(next(tmp_path.glob("*.whl"))).extractall(tmp_path / "installed")
    libraries = [path for path in sys.path if path.endswith("site-packages")]
    # -S leaves out the hook of the editable install, so only the wheel can be imported.
    with subprocess.Popen(
        [sys.executable, "-S", "-m", "pickpocket_host", "web", "--port", "0", "--no-open"],
        cwd=tmp_path,
        env=os.environ | {"PYTHONPATH": os.pathsep.join([str(tmp_path / "installed"), *libraries])},
        stdout=subprocess.PIPE,
        text=True,
    ) as server:
        try:
            url = server.stdout.readline().split()[3]
            assert url.startswith("http://127.0.0.1:")
            fetch = urllib.request.build_opener(urllib.request.ProxyHandler({})).open
            assert [path for path in site if fetch(url + path).read() != site[path]] == []
        finally:
            server.kill()


def test_a_folder_is_updated_and_what_else_it_holds_stays(pickpocket, site, tmp_path):
    (tmp_path / "CNAME").write_text("ours")
    assert pickpocket("web", "-o", tmp_path).status == 0
    assert files_in(tmp_path).items() >= site.items()
    assert pickpocket("web", "-o", tmp_path, "--language", "Dutch").status == 0
    assert all(name.startswith("nl.") for name in words_in(tmp_path))
    listed = json.loads((tmp_path / RECORD).read_text())["files"]
    assert set(files_in(tmp_path)) == {*listed, RECORD, "CNAME"}
    assert all(any(folder.iterdir()) for folder in tmp_path.glob("*/"))


def test_a_users_dictionary_brings_its_own_files_but_not_its_word_list(pickpocket, tmp_path):
    (tmp_path / "Gran.ppd").write_bytes(pack({"LEAP": 0}, language="en"))
    (tmp_path / "Gran.later").write_bytes(b"\x89PPX")
    (tmp_path / "Gran.txt").write_text("leap")
    options = "--language", "nl", "--dict", tmp_path / "Gran.ppd"
    assert pickpocket("web", "-o", tmp_path / "site", *options).status == 0
    own = [name for name in words_in(tmp_path / "site") if not name.startswith("nl.")]
    assert own == ["Gran.later", "Gran.ppd", "Gran.roots"]


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("index.html", "mine", "is not from Pickpocket"),
        (RECORD, "{", "is damaged"),
        (RECORD, '{"version": 2}', "newer Pickpocket"),
    ],
)
def test_nobodys_files_are_replaced(pickpocket, tmp_path, name, text, cause):
    (tmp_path / name).write_text(text)
    assert cause in refusal(pickpocket("web", "-o", tmp_path))
    assert files_in(tmp_path) == {name: text.encode()}


def test_a_port_that_is_taken_is_named(pickpocket):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert "--port" in refusal(pickpocket("web", "--port", taken.getsockname()[1]))


@pytest.mark.parametrize(
    ("npm", "cause"),
    [
        (None, "apt install nodejs npm"),
        ("echo 'npm error code E404' >&2; exit 1", "E404"),
        ("echo other > package.tgz", "not what its makers published"),
    ],
)
def test_micropython_must_be_its_makers(pickpocket, tmp_path, monkeypatch, npm, cause):
    monkeypatch.setenv("PICKPOCKET_CACHE", str(tmp_path))
    monkeypatch.setenv("PATH", str(tmp_path))
    if npm:
        (tmp_path / "npm").write_text(f"#!/bin/sh\n{npm}\n")
        (tmp_path / "npm").chmod(0o755)
    assert cause in refusal(pickpocket("web", "-o", tmp_path / "site"))
    assert not (tmp_path / "site").exists() and not (tmp_path / "web").exists()


def test_the_manual_names_the_pinned_packages():
    assert all(name in (ROOT / "docs/web.md").read_text("utf-8") for name in interpreter.PACKAGES)


def test_every_language_has_all_of_the_pages_texts():
    texts = json.loads((builder.PAGE / "texts.json").read_bytes())
    shapes = [{name: text.count("{}") for name, text in each.items()} for each in texts.values()]
    assert len(shapes) > 1 and all(shape == shapes[0] for shape in shapes)


def test_stripping_viper_keeps_line_numbers():
    code = "import micropython\n\n@micropython.viper\ndef f(a: ptr8) -> int:\n return ptr16(a)[0]\n"
    lines = without_viper(code, "casts").split("\n")
    assert lines[0] == "from casts import ptr16; import micropython"
    assert lines[1:5] == ["", "", "def f(a):", "    return ptr16(a)[0]"]
