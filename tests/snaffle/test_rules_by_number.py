"""Rules S1 to S14 of docs/snaffle.md, each played on the emulated device."""

from collections import Counter
from string import ascii_uppercase

import pytest

from pickpocket.snaffle.store import shuffled_store
from pickpocket.ui.colours import WHITE
from support.harness import lexicon, top
from support.snaffle_play import claim, draw, entry, set_up


@pytest.fixture
def device(switch_on):
    return switch_on()


def table(device, letters, drawn, players=2):
    game = set_up(device, players, letters)
    draw(device, drawn)
    return game


def standing(game):
    return [(player.score(), player.words) for player in game.players]


def flashing(device):
    """The initials that change colour over a second."""
    lit = []
    for _ in range(4):
        device.run(250)
        names = [player.initials for player in top(device).game.players]
        lit.append({t.text for t in device.view().texts if t.text in names and t.colour == WHITE})
    return set.union(*lit) - set.intersection(*lit)


def test_s1_set_up(device):
    device.press("ENTER", "ENTER")
    assert "How many players?" in device.view()
    device.press("3", "ENTER", "ENTER")
    assert "Type a letter first" in device.view()
    device.press("A", "B", "C", "ENTER", "A", "B", "ENTER")
    assert "AB is taken" in device.view()
    device.press("J", "ENTER", "M", "Z", "ENTER")
    for text in ("AB picks with 1", "J picks with 0", "MZ picks with M", "Shuffling the letters"):
        assert text in device.view()


def test_s2_the_store_follows_the_language():
    store = Counter(shuffled_store(lexicon(), 1))
    assert store.total() == 105
    assert set(store) == set(ascii_uppercase)
    for letter, share in zip(ascii_uppercase, lexicon().frequencies, strict=True):
        assert abs(store[letter] - 105 * share / 10_000) < 1.5
    assert Counter(shuffled_store(lexicon(), 2)) == store
    assert shuffled_store(lexicon(), 2) != shuffled_store(lexicon(), 1)


def test_s3_corners_pool_and_count(device):
    table(device, "CATXQVJJJJJJJJJJJJJ", 6, players=4)
    claim(device, 2, "CAT", "Y")
    view = device.view()
    place = {text.text: (text.rect.x // 107, text.rect.y // 90) for text in view.texts}
    assert [place[name] for name in ("AB", "CD", "WM", "G")] == [(0, 0), (2, 0), (2, 1), (0, 1)]
    assert place["CAT"] == (2, 1)
    assert {place[letter][0] for letter in "XQV"} == {1}
    assert "WM M 1" in view and "13 left" in view


def test_s4_drawing_goes_clockwise(device):
    game = set_up(device, 3)
    for name, key in (("AB", "Q"), ("CD", "Z"), ("WM", "L"), ("AB", "A")):
        assert flashing(device) == {name}
        device.press(key)  # Z is no PICK key with three players
    assert game.pool == game.letters[:4]
    device.press("2", "ENTER", "+", "CAPS+M")
    assert game.drawn == 4
    device.press("SPACE")
    assert game.drawn == 5


def test_s5_anyone_may_pick(device):
    game = table(device, "CATS", 3, players=4)
    claim(device, 2, "CAT", "Y")
    assert game.players[2].words == ["CAT"]
    assert game.turn() == 3


def test_s6_the_pool_needs_every_copy_of_a_letter(device):
    game = table(device, "TOXOT", 4)
    claim(device, 0, "TOOT")
    assert "missing T" in device.view()
    draw(device, 1)
    claim(device, 1, "TOOT", "Y")
    assert (game.pool, standing(game)) == ("X", [(-1, []), (2, ["TOOT"])])


def test_s7_a_steal_with_symbol_shift(device):
    game = table(device, "MAPLEEXS", 7)
    claim(device, 0, "MAPLE", "Y")
    device.press("0", *"MAPLE", "SYM+K", *"EX", "SYM+L", *"EXAMPLE", "ENTER", "Y")
    assert (game.pool, standing(game)) == ("", [(0, []), (5, ["EXAMPLE"])])


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("AMPLE+EX=EXAMPLE", "nobody has AMPLE"),
        ("MAPLE+=AMPLE", "add a letter"),
        ("MAPLE+S=SAMPLE", "missing S"),
        ("MAPLE+X=EXAMPLE", "those don't make EXAMPLE"),
        ("MAPLE+EX", "write OLD+LETTERS=NEW"),
        ("MAPLE=EXAMPLE", "write OLD+LETTERS=NEW"),
        ("SAMPLE", "missing S"),
        ("EX", "3 letters at least"),
        ("", "no word"),
    ],
)
def test_s7_s9_what_does_not_fit_costs_a_point(device, text, reason):
    game = table(device, "MAPLEEXS", 7)
    claim(device, 0, "MAPLE", "Y")
    claim(device, 1, text)
    assert f"CD loses 1: {reason}" in device.view()
    assert (game.pool, standing(game)) == ("EX", [(3, ["MAPLE"]), (-1, [])])


def test_s8_no_puts_everything_back(device):
    game = table(device, "MAPLEEXS", 7)
    claim(device, 0, "MAPLE", "Y")
    claim(device, 1, "MAPLE+EX=MAPLEEX")
    assert "Is it a valid word?" in device.view() and "Not in the dictionary" in device.view()
    device.press("N")
    assert (game.pool, standing(game)) == ("EX", [(3, ["MAPLE"]), (-1, [])])


def test_s10_points_follow_the_word(device):
    game = table(device, "CATRSE", 5)
    claim(device, 0, "CAT", "Y")
    assert standing(game) == [(1, ["CAT"]), (0, [])]
    claim(device, 0, "CAT+R=CART", "Y")
    assert standing(game) == [(2, ["CART"]), (0, [])]
    claim(device, 1, "CART+S=SCART", "Y")
    assert standing(game) == [(0, []), (3, ["SCART"])]


def test_s11_the_root_matters_only_in_a_theft(device):
    table(device, "WALKEDSX", 7)
    claim(device, 0, "WALK", "Y")
    for text in ("WALKS", "WALKED"):
        claim(device, 1, text)
        assert "same root" in device.view()
        device.press("N")
    claim(device, 0, "WALKED")
    assert "root" not in device.view() and "In the dictionary" in device.view()


def test_s12_words_are_stored_only_when_the_screen_is_full(switch_on):
    device = switch_on("240x135")
    words = ["PLANET", "GARDEN", "WINTER", "CASTLE", "BRIDGE", "W" * 28, "MWMWMWMWMWMWMWMWMWMW"]
    game = table(device, "".join(words) + "SX", len("".join(words)) + 1, players=4)
    for word in words[:5]:
        claim(device, 0, word, "Y")

    def in_corner():
        return [
            text.text for text in device.view().texts if text.text in words and text.rect.y < 96
        ]

    assert in_corner() == words[:5]
    for word in words[5:]:
        claim(device, 0, word, "Y")
    assert in_corner() == words[:5] + words[6:]
    device.press("CAPS+2")
    assert "Pool: S AB:" in device.view() and "W" * 9 in device.view()
    claim(device, 1, words[5] + "S", "Y")  # PICK works here, and stored words can be stolen
    assert game.players[1].words == [words[5] + "S"]


def test_s13_the_game_ends_with_the_pool(device):
    game = table(device, "CAT", 4)
    assert flashing(device) == set()
    claim(device, 1, "CAT", "Y")
    assert game.is_over() and device.view().screen == "Winner"


def test_s13_caps_1_asks_first_and_never_claims(device):
    game = table(device, "CATS", 3)
    device.press("CAPS+1")
    assert "End the game now?" in device.view()
    device.press("N")
    assert not game.is_over() and entry(device) is None
    device.press("CAPS+1", "Y")
    assert game.is_over() and device.view().screen == "Winner"


def test_s14_the_winner_and_another_game(device):
    table(device, "CAT", 3)
    claim(device, 1, "CAT", "Y")
    assert "Well done, CD!" in device.view() and "Another game? Y or N" in device.view()
    device.run(1500)
    device.press("Y", "ENTER")
    assert standing(top(device).game) == [(0, []), (0, [])] and top(device).game.left() == 105
    device.press("END", "Y")
    assert "AB & CD: a tie" in device.view()
    device.press("N")
    assert device.view().screen == "MainMenu"
