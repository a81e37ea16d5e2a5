"""The window, on SDL's dummy driver."""

import pytest

from pickpocket_host.simulator.pc_keys import meaning
from pickpocket_host.simulator.picture import panel_surface, pygame
from pickpocket_host.simulator.window import Window, open_display
from support.harness import top
from support.lattice_play import build, open_lattice
from support.snaffle_play import set_up


@pytest.fixture
def device(switch_on, monkeypatch):
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    monkeypatch.setenv("SDL_AUDIODRIVER", "dummy")
    open_display()
    yield switch_on()
    pygame.display.quit()


def key_event(kind, character="", key=0, scancode=None, mod=0):
    scancode = scancode or 1000 + ord(character or "\0") + key
    return pygame.Event(kind, key=key, unicode=character, scancode=scancode, mod=mod)


def click(window, device, point):
    for kind in (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP):
        window.handle(pygame.Event(kind, button=1, pos=point))
    device.finish_typing()


def test_a_burst_of_overlapping_pc_keys_is_typed_whole(device):
    set_up(device)
    device.press("1")
    window = Window(device)
    text = "dresser+a=reassured"
    for character, before in zip(text, " " + text, strict=False):
        if character == before:
            window.handle(key_event(pygame.KEYUP, before))
        window.handle(key_event(pygame.KEYDOWN, character))
        window.handle(key_event(pygame.KEYUP, before))
    for kind in (pygame.KEYDOWN, pygame.KEYUP):
        window.handle(key_event(kind, "\b", pygame.K_BACKSPACE))
    device.finish_typing()
    assert top(device).view.text == "DRESSER+A=REASSURE"


@pytest.mark.parametrize(
    ("character", "scancode", "mod", "codes"),
    [
        ("=", pygame.KSCAN_0, pygame.KMOD_LSHIFT, ["="]),  # a German keyboard
        ("&", pygame.KSCAN_1, 0, ["1"]),  # a French one
        ("à", pygame.KSCAN_0, 0, ["0"]),
        ("1", pygame.KSCAN_1, pygame.KMOD_LSHIFT, ["1"]),
        ("!", pygame.KSCAN_1, pygame.KMOD_LSHIFT, ["END"]),
        ("M", pygame.KSCAN_M, pygame.KMOD_LSHIFT, ["M"]),
        ("ü", pygame.KSCAN_LEFTBRACKET, 0, ["U", "E"]),
        (";", pygame.KSCAN_SEMICOLON, 0, []),
    ],
)
def test_pc_layouts(character, scancode, mod, codes):
    event = key_event(pygame.KEYDOWN, character, scancode=scancode, mod=mod)
    assert meaning(event, set("MUE10"), "de") == codes


@pytest.mark.parametrize(
    ("sign", "own", "codes"),
    [
        (";", "Ñ", ["Ñ"]),
        ("[", "ÄÅÖ", ["Å"]),
        ("]", "ÆØÅ", ["Ä"]),
        ("\\", "Ö", ["Ö"]),
        ("[", "Ñ", []),
    ],
)
def test_an_english_keyboard_has_a_sign_for_each_own_letter(sign, own, codes):
    assert meaning(key_event(pygame.KEYDOWN, sign), set("ÑÅÄÖ"), "en", own) == codes


def test_a_name_is_typed_with_its_own_letters(device):
    window = Window(device)
    device.press("ENTER", "DOWN", "ENTER", "DOWN", "N")
    for character in "i;øäæé":
        for kind in (pygame.KEYDOWN, pygame.KEYUP):
            window.handle(key_event(kind, character))
        device.finish_typing()
    assert top(device).typed == "IÑØÄÆE"


def test_clicks_on_keys_and_on_the_screen_at_any_size(device):
    window = Window(device)
    window.face.resize((1500, 500))
    click(window, device, window.face.centre_of("ENTER"))
    assert device.view().screen == "MainMenu"
    device.run(500)
    row = next(text.rect for text in device.view().texts if text.text == "Settings")
    points = ((x, y) for y in range(0, 500, 3) for x in range(500, 1000, 3))
    over = next(p for p in points if pygame.Rect(row).collidepoint(window.face.pixel_at(p)))
    click(window, device, over)
    assert device.view().screen == "DeviceSettings"
    for name in ("SYM", "H", "CAPS", "SPACE"):
        click(window, device, window.face.centre_of(name))
    assert device.view().screen == "MainMenu"


def test_ctrl_c_copies_a_report_whole_or_just_its_page(device):
    window = Window(device)
    open_lattice(device)
    build(device, "STREAEDLP", 3)
    device.press("BREAK", "END", "ENTER")
    for mod, whole in ((pygame.KMOD_LCTRL, True), (pygame.KMOD_LCTRL | pygame.KMOD_LSHIFT, False)):
        window.handle(key_event(pygame.KEYDOWN, key=pygame.K_c, mod=mod))
        words = pygame.scrap.get_text().split()
        assert "ALERT" in words and ("STEAL" in words) == whole


def test_the_loop_draws_and_quits(device):
    window = Window(device)
    pygame.event.post(pygame.Event(pygame.QUIT))
    window.run()
    assert pygame.display.get_surface().get_at(window.face.centre_of("Q"))[:3] != (0, 0, 0)


def test_with_no_display_it_says_what_to_do(pickpocket, monkeypatch):
    for name in ("SDL_VIDEODRIVER", "DISPLAY", "WAYLAND_DISPLAY"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setattr(pygame.display, "get_driver", lambda: "offscreen")
    status, _, err = pickpocket()
    pygame.display.quit()
    assert status == 2 and "no display" in err and "--script" in err


def test_the_hints_name_the_pc_s_keys(device):
    set_up(device)
    Window(device)
    device.finish_drawing()
    assert "Space draw / hint Esc pause ? help" in device.view() and "CAPS" not in device.view()


def test_f11_shows_the_game_alone_in_whole_pixels_and_a_word_can_be_dragged(device):
    open_lattice(device)
    build(device, "STREAEDLP", 3)
    window = Window(device)
    window.handle(key_event(pygame.KEYDOWN, key=pygame.K_F11))
    window.show()
    surface = pygame.display.get_surface()
    scale = min(surface.width // 320, surface.height // 240)
    left, top_edge = (surface.width - 320 * scale) // 2, (surface.height - 240 * scale) // 2
    shown = surface.subsurface(left, top_edge, 320 * scale, 240 * scale)
    wanted = pygame.transform.scale_by(panel_surface(device), scale)
    assert scale > 1 and pygame.image.tobytes(shown, "RGB") == pygame.image.tobytes(wanted, "RGB")

    def middle(tile):
        x, y, width, height = device.view().buttons[tile][0]
        return left + (x + width // 2) * scale, top_edge + (y + height // 2) * scale

    window.handle(pygame.Event(pygame.MOUSEBUTTONDOWN, button=1, pos=middle(7)))
    for tile in (7, 3, 3, 4, 8):
        window.handle(pygame.Event(pygame.MOUSEMOTION, pos=middle(tile)))
    window.handle(pygame.Event(pygame.MOUSEBUTTONUP, button=1, pos=middle(8)))
    device.finish_drawing()
    assert "LEAP" in top(device).game.lists[0]
    window.handle(key_event(pygame.KEYDOWN, key=pygame.K_F11))
    assert window.face.key_at(window.face.centre_of("A")) == "A"


def test_a_double_click_opens_one_screen_and_the_hints_wait_for_the_mouse(device):
    window = Window(device, fullscreen=True)
    scale = min(window._surface.width // 320, window._surface.height // 240)
    left, above = (
        (side - own * scale) // 2
        for side, own in zip(window._surface.size, (320, 240), strict=True)
    )

    def place_of(text):
        x, y, _, _ = next(each.rect for each in device.view().texts if each.text == text)
        return left + x * scale, above + y * scale

    english = place_of("English")
    for kind in (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP):  # with no step in between
        window.handle(pygame.Event(kind, button=1, pos=english))
    for _ in range(2):
        click(window, device, english)
    assert device.view().screen == "MainMenu"
    device.press("BREAK")
    game = set_up(device)
    window.handle(pygame.Event(pygame.MOUSEMOTION, pos=(draw := place_of("draw"))))
    for _ in range(3):
        device.run(1600)
        click(window, device, draw)
    assert game.drawn == 3
    window.handle(pygame.Event(pygame.WINDOWLEAVE))
    device.run(3100)
    assert "Space draw" not in device.view()
