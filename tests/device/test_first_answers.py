"""A key is answered before the flash is written, since an erase may hold up all else."""

import errno
from array import array

import pytest

from pickpocket.ui.colours import PALETTE, YELLOW, rgb565
from support.harness import app_of, top
from support.painting import painted_afresh
from support.snaffle_play import claim, draw, set_up

_YELLOW = int.from_bytes(rgb565(PALETTE[YELLOW]), "big")


def new_at_each_write(device, action):
    """The colours of the pixels that have changed by then."""
    device.settle()
    files, before, seen = app_of(device).storage.files, array("H", device.panel.pixels()), []

    def watched(write):
        def call(*values):
            now = array("H", device.panel.pixels())
            seen.append({new for old, new in zip(before, now, strict=True) if old != new})
            write(*values)

        return call

    files.write, files.rewrite = watched(files.write), watched(files.rewrite)
    action()
    return seen


@pytest.fixture
def device(switch_on):
    device = switch_on()
    set_up(device, 2, "CATSQ")
    draw(device, 3)
    return device


def test_a_tile_stands_on_its_edge_while_it_is_saved_and_shows_no_letter(device):
    app, tick = app_of(device), top(device).tick
    top(device).tick = lambda now: tick(now) and False  # nothing flashes
    assert new_at_each_write(device, lambda: draw(device, 1))[0] == {_YELLOW}
    device.settle()
    app.renderer.redraw()
    device.finish_drawing()
    assert bytes(device.panel.pixels()) == bytes(painted_afresh(device))


def test_a_verdict_is_answered_before_it_is_saved(device):
    claim(device, 0, "CAT")
    assert new_at_each_write(device, lambda: device.press("Y"))[0] == {_YELLOW}


@pytest.mark.parametrize("pressed", [False, True])
def test_a_save_that_no_key_led_to_shows_the_line_only_if_one_waits(switch_on, pressed):
    device = switch_on()

    def save():
        device.keyboard.move("A", pressed)
        device.clock.advance(5000)
        app_of(device).storage.save("test", 1)

    assert new_at_each_write(device, save) == [{_YELLOW} if pressed else set()]


@pytest.mark.parametrize("reading", ["load", "names"])
@pytest.mark.parametrize("pressed", [False, True])
def test_a_waiting_key_is_answered_before_files_are_read(switch_on, reading, pressed):
    device = switch_on()
    app, done = app_of(device), []

    def fail(*name):
        done.append("read")
        raise OSError(errno.ENOENT)

    app.storage.files.open = app.storage.files.names = fail
    app.show_wait = lambda: done.append("line")
    device.keyboard.move("A", pressed)
    device.clock.advance(5000)
    getattr(app.storage, reading)("test")
    assert done == ["line"] * pressed + ["read"]


@pytest.mark.parametrize("pieces_before", [1, 2, 3])
def test_a_key_in_the_middle_of_a_write_is_answered_once_before_any_more(switch_on, pieces_before):
    device = switch_on()
    app, done = app_of(device), []

    def write(name, parts):
        next(parts)  # the header
        for part in parts:
            done.append(part)
            if len(done) == pieces_before:
                device.keyboard.move("A", True)
                device.clock.advance(5000)
        done.append("closed")

    app.storage.files.write, app.show_wait = write, lambda: done.append("line")
    app.storage.save_text("test", lambda: "abc")
    expected = [b"a", b"b", b"c", "closed"]
    expected.insert(pieces_before, "line")
    assert done == expected
