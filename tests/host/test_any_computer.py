"""The command under any encoding, with any streams, and with any names of files."""

import io
import os
import subprocess
import sys
import zlib
from contextlib import suppress
from pathlib import Path

import pytest

from pickpocket.errors import PickpocketError
from pickpocket.lexicon.reader import Lexicon
from pickpocket.snaffle.roots import judge
from pickpocket_dict.bundles import bundled_path
from pickpocket_dict.image import open_image
from pickpocket_dict.pack import pack
from pickpocket_host import cli
from pickpocket_host.commands import _simulating
from pickpocket_host.simulator.script import Script

COMMAND = [sys.executable, "-m", "pickpocket_host"]
READERS = ["solve", "replay", "dict check", "dict root"]
SAVES = Path(__file__).parents[1] / "released/1/saves"


@pytest.fixture(autouse=True)
def _in_a_folder_of_its_own(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PICKPOCKET_CACHE", str(tmp_path / "cache"))
    Path("start.keys").write_text("press ENTER DOWN ENTER\ntext\n")
    Path("mine.ppd").write_bytes(pack({"CAT": 0, "CATS": 0}, language="en"))


def test_output_survives_an_encoding_that_lacks_its_letters(monkeypatch):
    monkeypatch.setattr(sys, "stdout", io.TextIOWrapper(printed := io.BytesIO(), "cp1252"))
    assert cli.run(["dict", "check", "слово"]) == 1
    assert printed.getvalue().startswith(b"\\u0421\\u041b")
    Path("words.keys").write_text("press ENTER DOWN ENTER DOWN DOWN DOWN DOWN DOWN ENTER\ntext\n")
    assert cli.run(["play", "--script", "words.keys"]) == 0 and b"\\u2192" in printed.getvalue()


class Endless(io.RawIOBase):
    """Gives up, as memory would, long after any limit."""

    given = 0

    def readable(self):
        return True

    def readinto(self, buffer):
        self.given += len(buffer)
        if self.given > 16 << 20:
            raise MemoryError
        buffer[:] = b"a" * len(buffer)
        return len(buffer)


@pytest.mark.parametrize("reader", READERS)
def test_an_endless_line_is_refused(reader, monkeypatch, capsys):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BufferedReader(Endless())))
    assert cli.run([*reader.split(), "-"]) == 2 and " MB" in capsys.readouterr().err


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
def test_a_long_stream_keeps_its_lines_and_their_numbers(pickpocket, monkeypatch, encoding, end):
    monkeypatch.setattr("pickpocket_dict.textfile._LONGEST_LINE", 64)
    text = f"café cafés{end}" * 50 + "x"
    result = pickpocket("dict", "root", "-", stdin=text.encode(encoding))
    assert "line 51: give two words" in result.err
    assert set(result.out.split()) == {"same"}  # which it printed before the end had come


@pytest.mark.parametrize("reader", READERS)
def test_closed_standard_input(reader, monkeypatch, capsys):
    monkeypatch.setattr(sys, "stdin", None)
    assert cli.run([*reader.split(), "-"]) == 2
    assert capsys.readouterr().err == "pickpocket: standard input is closed\n"


def test_closed_standard_output():
    done = subprocess.run(
        [*COMMAND, "dict", "dump", "mine.ppd"],
        stderr=subprocess.PIPE,
        preexec_fn=lambda: os.close(1),
    )
    assert (done.returncode, done.stderr) == (2, b"pickpocket: standard output is closed\n")


def test_a_broken_pipe_is_not_taken_for_an_answer():
    reading, writing = os.pipe()
    os.close(reading)
    done = subprocess.run(
        [*COMMAND, "dict", "check", "cat"], stdout=writing, stderr=subprocess.PIPE
    )
    os.close(writing)
    assert (done.returncode, done.stderr) == (141, b"")


def test_ctrl_c_during_start_up():
    code = """
import sys
class Interrupt:
    def find_spec(self, name, *rest):
        if name == "click":
            raise KeyboardInterrupt
sys.meta_path.insert(0, Interrupt())
from pickpocket_host.cli import main
main()
"""
    done = subprocess.run([sys.executable, "-c", code, "boards"], capture_output=True)
    assert (done.returncode, done.stderr) == (130, b"")


@pytest.mark.parametrize(
    "line",
    [
        "dict build --add cat -o ODD.ppd",
        "dict info ODD.ppd",
        "play --script start.keys --dict ODD.ppd --data ODD",
        "solve catscatsc --dict ODD.ppd",
        "image --board pico-ili9341 --language fr --dict ODD.ppd -o ODD.bin",
    ],
)
def test_a_file_name_that_is_not_utf_8(monkeypatch, line):
    monkeypatch.setattr(sys, "stdout", io.TextIOWrapper(io.BytesIO(), "utf-8"))
    odd = os.fsdecode(b"caf\xe9")
    Path("mine.ppd").rename(odd + ".ppd")
    Path("start.keys").write_text("press RIGHT LEFT ENTER DOWN ENTER ENTER BREAK END S\ntext\n")
    assert cli.run(line.replace("ODD", odd).split()) == 0


@pytest.mark.parametrize(
    "line",
    [
        "dict build --add cat -o loop.ppd",
        "image --board pico-ili9341 --language fr -o loop.bin",
        f"scores --data {SAVES} -o loop.csv",
        "wiring -o loop.svg",
    ],
)
def test_output_onto_a_loop_of_links(pickpocket, line):
    loop = Path(line.split()[-1])
    loop.symlink_to(loop)
    result = pickpocket(*line.split())
    assert result.status == 2 and "symbolic links" in result.err and loop.is_symlink()


def test_play_takes_a_language_by_its_name(pickpocket):
    by_name = pickpocket("play", "--script", "start.keys", "--language", "Deutsch")
    assert by_name == pickpocket("play", "--script", "start.keys", "--language", "de")


@pytest.mark.parametrize("command", ["scores", "report"])
def test_a_mistyped_folder_is_not_taken_for_an_empty_one(pickpocket, command):
    result = pickpocket(command, "--data", "typo")
    assert result.status == 2 and "'typo' does not exist" in result.err


@pytest.mark.parametrize("crc", [0, zlib.crc32(b"[1]")], ids=["checksum", "shape"])
def test_a_damaged_day_hides_no_other_score(pickpocket, crc):
    for path in SAVES.iterdir():
        Path(path.name).write_bytes(path.read_bytes())
    Path("day-2026-12-24.sav").write_text(f"# pickpocket 1 {crc:08x}\n[1]")
    result = pickpocket("scores", "--data", ".")
    assert result.out == pickpocket("scores", "--data", SAVES).out
    assert result.status == 1 and "day-2026-12-24.sav: the file is damaged" in result.err


def test_a_report_of_the_wrong_shape(pickpocket):
    Path("report-1.sav").write_text(f"# pickpocket 1 {zlib.crc32(b'{}'):08x}\n{{}}")
    assert "report-1.sav: the file is damaged" in pickpocket("report", "--data", ".").err


def test_a_second_simulator_is_told_that_the_folder_is_in_use(pickpocket, monkeypatch):
    line = "play", "--script", "start.keys", "--data", "saves"
    second = []

    def meanwhile(script, text):
        monkeypatch.setattr(Script, "play", lambda script, text: None)
        second.append(pickpocket(*line))

    monkeypatch.setattr(Script, "play", meanwhile)
    assert pickpocket(*line).status == 0
    assert second[0].status == 2 and "saves is in use" in second[0].err
    assert pickpocket(*line).status == 0


def test_play_closes_its_files_before_it_removes_their_folder(pickpocket, monkeypatch):
    """Windows insists on it."""
    still_open = []

    class Watched(_simulating.TemporaryDirectory):
        def cleanup(self):
            inodes = {path.stat().st_ino for path in Path(self.name).iterdir()}
            for number in range(256):
                with suppress(OSError):
                    still_open.extend({os.fstat(number).st_ino} & inodes)
            super().cleanup()

    monkeypatch.setattr(_simulating, "TemporaryDirectory", Watched)
    assert pickpocket("play", "--script", "start.keys", "--dict", "mine.ppd").status == 0
    assert still_open == []


@pytest.mark.parametrize(
    ("path", "cache", "cause"),
    [
        ("none.ppd", 4096, "none.ppd: No such file"),
        (".", 4096, "Is a directory"),
        (str(bundled_path("en")), 0, "4 KB or more"),
        (str(bundled_path("en")), 100, "4 KB or more"),
    ],
)
def test_the_python_names_raise_the_documented_error(path, cache, cause):
    with pytest.raises(PickpocketError, match=cause):
        Lexicon(path, bytearray(cache))


def test_a_lexicon_may_be_opened_from_a_path():
    lexicon = Lexicon(bundled_path("en"), bytearray(4096))
    assert judge("CAT", "CATS", lexicon) == judge("CAT", "CATS", open_image(bundled_path("en")))
    with pytest.raises(PickpocketError, match="not a Pickpocket dictionary"):
        Lexicon(Path("start.keys"), bytearray(4096))
