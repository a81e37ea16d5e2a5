"""Starting up, crashes, and dictionaries that cannot be used."""

import pytest

from pickpocket import boot
from pickpocket.system.chance import Random
from pickpocket_host.packing import firmware
from support.harness import DICTIONARIES, Rig, top


def test_a_crash_is_shown_and_logged_and_play_goes_on(switch_on, tmp_path):
    device = switch_on(strict=False)
    device.press("ENTER", "ENTER")
    top(device).key = lambda key: 1 // 0
    device.press("A")
    assert "Something went wrong (ZeroDivisionError)" in device.view()
    assert "ZeroDivisionError" in (tmp_path / "saves" / "crash.log").read_text()
    device.run(2000)
    device.press("ENTER", "ENTER")
    assert "How many players?" in device.view()


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda image: image[:5000], "cut off"),
        (lambda image: image[:5000] + b"?" * 9 + image[5009:], "damaged"),
        (lambda image: b"CAT\nDOG\n", "not a dictionary"),
        (lambda image: image[:4] + b"\x63" + image[5:], "newer Pickpocket"),
    ],
)
def test_a_bad_image_gets_a_message(tmp_path, spoil, message):
    (tmp_path / "en.ppd").write_bytes(spoil(DICTIONARIES["en"].read_bytes()))
    rig = Rig(tmp_path, "240x135", dictionaries={"en": tmp_path / "en.ppd"})
    rig.press("ENTER", "ENTER")
    assert message in rig.view()
    rig.press("ENTER")
    assert rig.view().screen == "MainMenu"


def test_no_dictionary_gets_a_message(tmp_path):
    rig = Rig(tmp_path, dictionaries={})
    rig.press("RIGHT", "ENTER", "ENTER")
    assert "no dictionary" in rig.view()


def test_a_seed_gives_the_same_numbers_on_every_runtime(any_micropython):
    code = "from pickpocket.system.chance import Random\n"
    code += "r = Random(-7)\nprint([r.below(1000) for _ in range(50)])"
    ours = Random(-7)
    assert any_micropython.run(code).strip() == str([ours.below(1000) for _ in range(50)])


def test_every_module_imports_on_micropython_without_hardware(any_micropython):
    names = [module.source_name for module in firmware.packed_firmware().modules.values()]
    names.remove("pickpocket.drivers.wifi")  # which is how start-up learns that there is no radio
    code = f"sys.modules['machine'] = None\nfor name in {names}: __import__(name)\nprint('done')"
    assert any_micropython.run(code) == "done\n"


def test_an_idle_board_sleeps_where_an_esp32_would_only_yield(tmp_path):
    rig = Rig(tmp_path)
    naps = []

    def sleep(ms):
        naps.append(ms)
        raise KeyboardInterrupt

    rig.app.clock.sleep = sleep
    with pytest.raises(KeyboardInterrupt):
        boot.run(rig.app)
    assert naps[0] > 0
