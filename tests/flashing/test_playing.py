"""Flash a device, then play what was flashed by its keys, pixel for pixel as on CPython."""

import json
import os
import re
import signal
import subprocess
import sys
from contextlib import contextmanager
from dataclasses import replace
from datetime import datetime

import pytest
from bench import files_in, put

from pickpocket.errors import PickpocketError
from pickpocket_host.boards.loading import REFERENCE, bundled_boards, load_board
from pickpocket_host.boards.mcus import ARCHITECTURES, MCUS
from pickpocket_host.emulator.virtual.device import FLASH_FILE
from pickpocket_host.packing import firmware, pack
from pickpocket_host.packing.memory import RELAY_HEAP
from pickpocket_host.packing.mpy import compile_code
from support.harness import DICTIONARIES, board_of
from support.lattice_play import build, choose, enter, hidden_words, open_lattice, set_size
from support.lockstep import Recorder
from support.snaffle_play import claim, draw, makeable, play_whole_game, set_up

ENGLISH = {"en": DICTIONARIES["en"]}


def short_snaffle(recorder):
    game = set_up(recorder)
    while not (words := makeable(game.pool) if len(game.pool) > 4 else []):
        draw(recorder, 1)
    claim(recorder, 0, words[0], "Y")
    recorder.look()
    assert game.players[0].words == words[:1]
    recorder.press("END", "Y")
    recorder.look()


def short_lattice(recorder):
    """From Snaffle's last screen to a saved report."""
    recorder.run(2000)
    recorder.press("N")
    while recorder.view().screen != "MainMenu":
        recorder.press("BREAK")
    recorder.press("DOWN", "ENTER")
    build(recorder, "STREAEDLP", 3)
    enter(recorder, "LEAP", "DEALER")
    recorder.look()
    recorder.press("BREAK", "END", "S")


@contextmanager
def explained(device):
    """A crash is printed down the cable."""
    try:
        assert device.game(), device.printed
        yield
    except (PickpocketError, ValueError):  # the device closes its end of the link
        device.game()
        pytest.fail(device.printed)


@pytest.fixture
def small_board(tmp_path):
    """A user's own board file. Its small panel makes for quick tests."""
    path = tmp_path / "mine.json"
    path.write_text(json.dumps(board_of("240x135") | {"name": "mine"}))
    return path


@pytest.fixture
def both_games(switch_on):
    recorder = Recorder(switch_on("240x135", seed=5, dictionaries=ENGLISH))
    recorder.look()
    short_snaffle(recorder)
    short_lattice(recorder)
    return recorder


def test_flash_play_flash_again_and_find_the_scores(
    pickpocket, plug_in, both_games, small_board, tmp_path
):
    device = plug_in(str(small_board), seed=5)
    port = "--port", device.port
    first = pickpocket("flash", "--board", small_board, "--language", "en", *port)
    assert first.status == 0 and "with en and" in first.out
    assert device.game().circuit.rtc(None)[:3] in {datetime.now().timetuple()[:3], yesterday()}
    with explained(device):
        both_games.repeat_on(device.game())
    before = device.flash.read_bytes()
    assert "/saves/lattice-best.sav" in files_in(before)

    assert pickpocket("flash", *port).out.splitlines()[-1].startswith("Nothing to send.")
    assert device.flash.read_bytes() == before
    scores = pickpocket("device", "scores", "--csv", *port).out
    assert "best,en,D3x300" in scores
    report = pickpocket("device", "report", "--only", "found", *port).out
    assert report.endswith("Words found (2)\nDEALER LEAP\n")
    doctor = pickpocket("device", "doctor", *port)
    assert doctor.status == 0 and "Solver      4x4, en: 300 words in" in doctor.out

    assert pickpocket("device", "backup", tmp_path / "b.zip", *port).status == 0
    other = plug_in(data="other")
    assert pickpocket("device", "restore", tmp_path / "b.zip", "--port", other.port).status == 0
    saves = {path: data for path, data in files_in(before).items() if path.startswith("/saves/")}
    assert files_in(other.flash) == saves


def yesterday():
    """For a test that runs across midnight."""
    return datetime.fromtimestamp(datetime.now().timestamp() - 600).timetuple()[:3]


@pytest.mark.parametrize("arch", sorted({mcu.arch for mcu in MCUS.values()} - {"armv6m"}))
def test_the_native_code_compiles_for_the_other_chips(arch):
    modules = firmware.packed_firmware().modules
    assert len(pack.game_pack(load_board(REFERENCE), arch)) > 50_000
    native = [path for path in modules if "@micropython.viper" in modules[path].code]
    assert native
    for path in native:
        assert ARCHITECTURES[compile_code(modules[path].code, path, arch)[2] >> 2] == arch


@pytest.mark.slow
def test_a_pico_s_heap_holds_the_flashed_games(pickpocket, plug_in, switch_on, mp32, pico_heap):
    # The virtual device's own scripts and littlefs's caches are not part of a board's free heap.
    device = plug_in(micropython=mp32, data="bare")
    put(device, {"/main.py": b"import gc\ngc.collect()\nprint('used', gc.mem_alloc())"})
    device.game()
    used = int(re.search(r"used (\d+)", device.printed)[1])
    pico_heap = replace(pico_heap, heap=pico_heap.heap + used - RELAY_HEAP)

    device = plug_in(micropython=mp32)
    flashed = pickpocket("flash", "--board", REFERENCE, "--language", "en", "--port", device.port)
    assert flashed.status == 0
    device.close()

    snaffle = Recorder(switch_on(seed=4, dictionaries=ENGLISH))
    if os.environ.get("PICKPOCKET_THOROUGH"):
        play_whole_game(snaffle, set_up(snaffle, 4), 4, snaffle.look)
    else:
        short_snaffle(snaffle)
    device = plug_in(micropython=pico_heap, seed=4)
    with explained(device):
        snaffle.repeat_on(device.game())
    device.close()

    lattice = Recorder(switch_on(seed=1, dictionaries=ENGLISH))
    open_lattice(lattice)
    set_size(lattice, 10)
    choose(lattice, "play")
    enter(lattice, *sorted(hidden_words(lattice), key=len)[:1])
    for keys in ("HINT", "BREAK END", "S", "ENTER ENTER"):
        lattice.press(*keys.split())
        lattice.look()
    device = plug_in(micropython=pico_heap, seed=1)
    with explained(device):
        lattice.repeat_on(device.game())


def _one_of_each_kind():
    kinds = {}
    for board in map(load_board, bundled_boards()):
        if board["mcu"] in MCUS:
            kinds.setdefault((board["mcu"], board["keyboard"]["driver"]), board["name"])
    return [name for name in kinds.values() if name != REFERENCE]


@pytest.mark.parametrize("name", _one_of_each_kind())
def test_each_kind_of_board_is_flashed_and_starts(pickpocket, plug_in, small_words, name):
    device = plug_in(name)
    assert pickpocket("flash", "--board", name, "--port", device.port).status == 0
    game = device.game()
    game.press("ENTER")
    assert "Snaffle" in game.view()


def test_stock_mpremote_talks_to_the_command(tmp_path):
    def mpremote(*arguments):
        command = [sys.executable, "-m", "mpremote", "connect", port, *map(str, arguments)]
        return subprocess.run(command, capture_output=True, text=True, timeout=60).stdout

    command = [sys.executable, "-m", "pickpocket_host", "virtual-device", "--data", tmp_path / "d"]
    (tmp_path / "main.py").write_text("import time\nwhile True:\n    time.sleep(0.01)\n")
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            port = process.stdout.readline().strip()
            said = mpremote("cp", tmp_path / "main.py", ":", "+", "df", "+", "reset")
            assert str(1408 * 1024) in said
            assert "main.py" in mpremote("ls")  # it had to interrupt main.py
            second = subprocess.run(command, capture_output=True, text=True, timeout=60)
            assert second.returncode == 2 and "another virtual device" in second.stderr
        finally:
            process.send_signal(signal.SIGTERM)
    assert process.returncode == 0
    assert files_in(tmp_path / "d" / FLASH_FILE) == {
        "/main.py": (tmp_path / "main.py").read_bytes()
    }
