"""Pull the cable, which also cuts the power, all through an install and an update."""

import json
import time

import pytest
from bench import after_each_cut, files_in, put, save

from pickpocket.errors import PickpocketError
from pickpocket_dict.pack import pack
from pickpocket_host.boards.loading import REFERENCE, load_board
from pickpocket_host.emulator.virtual.device import FLASH_FILE
from pickpocket_host.flashing import install, remote
from pickpocket_host.flashing.remote import Remote
from pickpocket_host.packing.contents import MAIN, NOTICE, PACK, Wishes, own_dictionaries

KEPT = {"/saves/best-x.sav": save(json.dumps([["ZOE", 42]] * 99)), "/notes.txt": b"mine"}
OLD = load_board(REFERENCE)
NEW = OLD | {"cache_kb": 12}  # which makes the pack another


def flash(device, board, languages, own=(), progress=int):
    """Leaves the board in its REPL, so that nothing but flashing writes to it."""
    board_remote = Remote(device.port)
    try:
        survey = install.Survey(board_remote)
        chosen = install.choose(survey, board, Wishes(languages, own_dictionaries(own)))
        install.Update(survey, chosen).apply(progress)
    finally:
        board_remote._connected = False
        board_remote.close()


def ours(files):
    spare = (install.STAGED, MAIN + ".bak")
    return {path: data for path, data in files.items() if not path.startswith(spare)}


@pytest.mark.slow
@pytest.mark.parametrize("kind", ["install", "update", "update with no room"])
def test_a_cut_at_every_write(plug_in, small_words, tmp_path, kind):
    own = tmp_path / "own.ppd"
    device = plug_in()
    put(device, KEPT | {MAIN: b"print('the old program')\n"})
    if kind != "install":
        own.write_bytes(pack({"OLD": 0}, language="en"))
        flash(device, OLD, ["fr", "nl"], [own])
    if kind == "update with no room":
        with Remote(device.port) as board:
            board.run("with open('big', 'w') as f:\n for _ in range(room()[1] // 4096 - 21):"
                      "f.write('x' * 4088)")  # fmt: skip
    device.close()
    own.write_bytes(pack({"NEW": 0}, language="en"))
    before = device.flash.read_bytes()
    device = plug_in(journal=tmp_path / "journal")
    flash(device, NEW, ["fr", "de"], [own])
    device.close()
    old, new = ours(files_in(before, but="big")), files_in(device.flash, but="big")

    states, cuts = {}, 0
    for files, image in after_each_cut(before, (tmp_path / "journal").read_bytes()):
        cuts += 1
        if files not in states:
            states[files] = bytes(image)
    assert cuts > 400 and len(states) > 15

    booted, staged_beside_old = set(), False
    for number, (items, image) in enumerate(states.items()):
        files = dict(items)
        assert {path: files[path] for path in KEPT} == KEPT
        assert b"print('the old program')\n" in (files.get(MAIN), files.get(MAIN + ".bak"))
        whole = ours(files) in (old, ours(new))
        assert whole or NOTICE in files
        staged_beside_old |= ours(files) == old and list(files.values()).count(new[PACK]) == 1

        # Every way of booting is tried, and is flashed again, as are some of the states between.
        way = files[MAIN], files.get(PACK), NOTICE in files
        if way in booted and (b"" in files.values() or number % 2):
            continue
        (tmp_path / str(number)).mkdir()
        (tmp_path / str(number) / FLASH_FILE).write_bytes(image)
        device = plug_in(data=str(number))
        if way not in booted:
            booted.add(way)
            check_boot(device, files)
        flash(device, NEW, ["fr", "de"], [own])
        device.close()
        assert files_in(device.flash, but="big") == new
    assert staged_beside_old == (kind == "update")


def shown_by(device):
    """The panel's twin may take its last command, to light up, after the prompt has come."""
    deadline = time.monotonic() + 30
    while not any(pixels := device.handheld.panel.pixels()) and time.monotonic() < deadline:
        time.sleep(0.01)
    return pixels


def check_boot(device, files):
    game = device.game()
    if b"old program" in files[MAIN]:
        assert not game and "the old program" in device.printed
    elif NOTICE in files:
        assert not game and "needs flashing" in device.printed and "Traceback" not in device.printed
        assert 1000 < shown_by(device).count(b"\xff\xff") < 10_000  # white letters
    else:
        assert game.view().screen == "Welcome"


def test_a_cable_pulled_in_earnest_gets_a_message(plug_in, small_words, monkeypatch):
    device = plug_in()
    put(device, KEPT)
    sent = []

    def pull(count):
        sent.append(count)
        if sum(sent) > 50_000:
            device.close()

    with pytest.raises(PickpocketError, match=r"lost the board .* plug it in again"):
        flash(device, OLD, ["fr"], progress=pull)
    device = plug_in()
    check_boot(device, files_in(device.flash))
    flash(device, OLD, ["fr"])
    assert KEPT.items() <= files_in(device.flash).items() and NOTICE not in files_in(device.flash)

    # Damage on the wire is caught before it replaces anything.
    good = files_in(device.flash)
    encode = remote.b64encode
    monkeypatch.setattr(remote, "b64encode", lambda data: encode(data[:-1] + b"?"))
    with pytest.raises(PickpocketError, match="damaged on its way"):
        flash(device, NEW, ["fr"])
    assert files_in(device.flash) == good


def test_no_file_is_overlooked_after_a_cut_in_mid_rename(plug_in, tmp_path):
    device = plug_in()
    put(device, {"/a": b"1", "/b": b"2", "/c": b"3", "/folder/d": b"4"})
    device.close()
    before = device.flash.read_bytes()
    with plug_in(journal=tmp_path / "journal") as device, Remote(device.port) as board:
        board.call("os.rename", "/a", "/folder/a")
    for files, image in after_each_cut(before, (tmp_path / "journal").read_bytes()):
        device.flash.write_bytes(image)
        with plug_in() as device, Remote(device.port) as board:
            assert set(board.listing()) == {"/folder", *dict(files)} and len(files) == 4
