"""The twins refuse what the chips would, and the sound reaches the speaker."""

import pytest

from pickpocket_host.boards.loading import load_board
from pickpocket_host.boards.processors import PROCESSORS
from pickpocket_host.emulator.chips import attach
from pickpocket_host.emulator.circuit import ChipError, Circuit
from pickpocket_host.emulator.clock import VirtualClock
from support.harness import app_of


@pytest.mark.parametrize(
    ("name", "address", "khz", "transfers", "cause"),
    [
        ("picocalc", 0x1F, 100, [("09", 0)], "above its 10 kHz"),
        ("picocalc", 0x1F, 10, [("", 2)], "before a register was written"),
        ("picocalc", 0x1F, 10, [("0C", 0), ("", 2)], "only 2 of its 10 bytes"),
        ("picocalc", 0x1F, 10, [("85 01 02", 0)], "at most one byte"),
        ("picocalc", 0x1F, 10, [("85", 0)], "0 bytes of data"),
        ("picocalc", 0x1F, 10, [("42", 0)], "no register 42"),
        ("cardputer-adv", 0x34, 400, [("04", 1)], "before 1D and 1E"),
        ("cardputer-adv", 0x34, 400, [("2F 00", 0)], "out of range"),
        ("cardputer-adv", 0x34, 400, [("04 00", 0)], "out of range"),
        ("cardputer-adv", 0x18, 400, [("50 00", 0)], "ES8311"),
    ],
)
def test_an_i2c_twin_refuses(name, address, khz, transfers, cause):
    board, circuit = load_board(name), Circuit(VirtualClock(), None)
    attach(board, circuit)
    circuit.i2c_init(0, khz * 1000, board["keyboard"]["sda"], board["keyboard"]["scl"])
    with pytest.raises(ChipError, match=cause):
        for sent, count in transfers:
            circuit.i2c(0, address, count, bytes.fromhex(sent))


def test_the_picocalc_s_queue_alone_would_favour_a_seat():
    circuit = Circuit(VirtualClock(), None)
    chip = attach(load_board("picocalc"), circuit)["keyboard"]
    for name in "10MZ":
        chip.move(name, True)
    circuit.clock.advance(350_000)
    events = [chip.transfer(b"\x09", 0, 10_000) + chip.transfer(b"", 2, 10_000) for _ in range(8)]
    assert b"".join(events) == b"\1m\0011\1z\0010" * 2


def test_the_picocalc_s_panel_must_be_unlocked_first(switch_on):
    board = load_board("picocalc")
    board["display"]["setup"].insert(0, "B4 00")
    with pytest.raises(ChipError, match="B4 came before F0 C3"):
        switch_on(board=board)


def test_the_decoder_s_inputs_must_be_driven():
    circuit = Circuit(VirtualClock(), None)
    attach(load_board("cardputer"), circuit)["keyboard"].move("A", True)
    for pin in (8, 9, 11):
        circuit.pin_init(pin, "open_drain", "", 1)
    circuit.pin_init(15, "in", "up", None)
    with pytest.raises(ChipError, match="74HC138"):
        circuit.pin_read(15)


@pytest.mark.parametrize(
    ("mcu", "asked", "given"),
    [("pico", 24, 24), ("pico", 20, 12), ("pico2", 10, 8), ("esp32-s3", 26.7, 26.67)],
)
def test_the_bus_runs_at_the_clock_that_the_chip_can_make(mcu, asked, given):
    assert round(PROCESSORS[mcu].spi_hertz(int(asked * 1e6)) / 1e6, 2) == given


def tones(device, notes):
    app_of(device).speaker.play(notes)
    heard = []
    for _ in range(12):
        device.run(50)
        heard.append(device.circuit.tone)
    return heard


@pytest.mark.parametrize("name", ["pico-ili9341", "picocalc", "cardputer", "cardputer-adv"])
def test_a_tune_is_heard_in_tune_and_in_time(switch_on, name):
    heard = tones(switch_on(board=load_board(name)), (523, 175, 0, 100, 1047, 200))
    assert heard == pytest.approx([523] * 3 + [0] * 2 + [1047] * 4 + [0] * 3, rel=0.025)


def test_the_codec_is_silent_until_it_is_woken(switch_on):
    board = load_board("cardputer-adv")
    board["sound"]["codec"]["setup"].remove("12 00")
    assert not any(tones(switch_on(board=board), (523, 500)))


def test_a_long_tune_never_holds_up_the_loop(switch_on):
    device = switch_on(board=load_board("cardputer"))
    app_of(device).speaker.play((440, 2000))
    before = device.clock.us
    device.step(0)
    assert device.clock.us == before and device.circuit.tone
