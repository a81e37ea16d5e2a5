"""The panel driver and its twin, and what reaches the glass through them."""

from array import array

import pytest

from pickpocket.ui.colours import PALETTE, SEATS
from pickpocket.ui.records import CELL_PIXELS
from pickpocket_host.emulator.circuit import ChipError, Circuit
from pickpocket_host.emulator.clock import VirtualClock
from pickpocket_host.emulator.spi_panel import Twin
from support.harness import SIZES, board_of
from support.painting import painted_afresh
from support.snaffle_play import set_up

READY = ["reset", 120, "3A 55", "36 28", "11", 120, "29"]


def drive(steps):
    circuit = Circuit(VirtualClock(), None)
    twin = Twin(board_of("320x240")["display"], circuit)
    for pin, level in ((17, 0), (20, 0), (21, 1), (22, 1)):
        circuit.pin_init(pin, "out", "", level)
    for step in steps:
        if step == "reset":
            circuit.pin_write(21, 0)
            circuit.pin_write(21, 1)
        elif isinstance(step, int):
            circuit.sleep(step)
        else:
            octets = bytes.fromhex(step)
            for level, part in enumerate((octets[:1], octets[1:])):
                circuit.pin_write(20, level)
                if part:
                    twin.receive(part, 0)
    return twin


def test_the_twin_fills_its_window_row_by_row():
    twin = drive([*READY, "2A 0001 0002", "2B 0003 0004", "2C 0011 0022 0033 0044"])
    pixels = array("H", twin.pixels())
    assert [pixels[320 * y + x] for y in (3, 4) for x in (1, 2)] == [0x11, 0x22, 0x33, 0x44]


def test_the_twin_is_dark_until_it_is_awake_and_on():
    assert not any(drive(READY[:-1]).pixels()) and any(drive(READY).pixels())


@pytest.mark.parametrize(
    ("steps", "cause"),
    [
        (["3A 55"], "before a reset"),
        (["reset", "3A 55"], "5 ms"),
        (["reset", 50, "11"], "120 ms"),
        (["reset", 120, "11", "36 28"], "5 ms"),
        (["reset", 120, "11", 50, "10"], "120 ms"),
        (["reset", 120, "36 28", "2C 0000"], "3A 55"),
        (["reset", 120, "3A 55", "2C 0000"], "MADCTL"),
        ([*READY, "2A 0000 0140"], "out of range"),
        ([*READY, "2B 0000 00F0"], "out of range"),
        ([*READY, "2A 0000", "2C"], "lacked parameters"),
        ([*READY, "2A 0000 0000", "2B 0000 0000", "2C 0000 0000"], "more pixels"),
    ],
)
def test_the_twin_refuses(steps, cause):
    with pytest.raises(ChipError, match=cause):
        drive(steps)


@pytest.mark.parametrize("size", SIZES)
def test_the_glass_shows_the_scene_in_the_palette_s_colours(switch_on, size):
    device = switch_on(size)
    set_up(device, 4)
    assert device.panel.pixels() == painted_afresh(device)
    rgb565 = [(c >> 19) << 11 | (c >> 10 & 63) << 5 | (c & 255) >> 3 for c in PALETTE]
    shown = set(array("H", device.panel.pixels()))
    assert {rgb565[colour] for colour in SEATS[:4]} < shown <= set(rgb565)


def test_only_what_changed_is_sent(switch_on):
    device = switch_on()
    set_up(device, 4)
    device.press("A", "1", "C")
    device.run(500)
    sent = device.circuit.spi_bytes
    device.run(1000)
    assert device.circuit.spi_bytes == sent
    device.press("A")
    cells, commands = 3 * 4, 11  # the cells under the two letters, and the bytes for one window
    assert 0 < device.circuit.spi_bytes - sent <= 2 * CELL_PIXELS * cells + commands
