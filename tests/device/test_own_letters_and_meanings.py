"""A language's own letters and the meanings of words, as the screens have them."""

import random
import re

import pytest

from pickpocket.lattice.deal import from_code, spelled_code
from pickpocket.lattice.grid import Grid
from pickpocket.lexicon.meanings import meaning
from pickpocket.snaffle.record import replay
from pickpocket.ui.font import font
from pickpocket_dict.pack import pack
from pickpocket_host.boards.loading import bundled_boards, load_board
from pickpocket_host.packing.firmware import FIRMWARE
from support.harness import DICTIONARIES, SIZES, Rig, lexicon, top
from support.lattice_play import build, choose, enter, hidden_words, open_lattice
from support.snaffle_play import claim, draw, set_up

SWEDISH_AFF = "SET UTF-8\nSFX A Y 1\nSFX A 0 r a\n"
SWEDISH_DIC = "5\nhöra/A\nröra\nåra\nkär\nkår\n"
TO_LATTICE = "press ENTER DOWN ENTER\n"


def said(rig):
    return " ".join(rig.view().lines())


@pytest.mark.parametrize("size", SIZES)
def test_the_verdict_and_the_review_explain_a_word(tmp_path, size):
    rig = Rig(tmp_path, size)
    set_up(rig, letters="ETUIQQ")
    draw(rig, 5)
    claim(rig, 0, "ETUI")
    assert "a small case" in said(rig)
    rig.press("Y")
    claim(rig, 1, "QUIET")
    assert meaning(lexicon(), "QUIET").split()[0] in said(rig)
    rig.press("N", "END", "Y", "R", "ENTER")
    assert re.search(r"=QUI(ET|TE): \w+", said(rig))


@pytest.mark.parametrize("size", SIZES)
def test_the_report_explains_the_chosen_word(tmp_path, size):
    rig = Rig(tmp_path, size)
    open_lattice(rig)
    build(rig, "STREAEDLP", 3)
    rig.press("PAUSE", "END", "ENTER")
    for _ in range(12):
        rig.press("DOWN")
        assert " ".join(meaning(lexicon(), top(rig).chosen).split()[:4]) in said(rig)


def test_a_meaning_is_clipped_between_words():
    text = "a small being, human in form, playful and having magical powers"
    assert font("plain6").clip(text, 400, 1) == text
    assert font("plain6").clip(text, 62, 1) == "a small being..."


def test_every_tile_has_its_letter_in_a_font_that_is_read_in_place():
    for path in (FIRMWARE / "fonts").glob("*.bin"):
        assert path.stat().st_size < 4000
        assert all(font(path.stem).width(letter) for letter in "ÄÅÆÑÖØ")


def test_snaffle_keeps_ano_and_its_tilde_apart(tmp_path):
    rig = Rig(tmp_path, words="es")
    game = set_up(rig)
    draw(rig, 105)
    claim(rig, 0, "AÑO", "V")
    claim(rig, 1, "AÑO+S=AÑOS")
    assert "solo añade -S" in said(rig)
    rig.press("N")
    assert replay(game.lines(), lexicon("es")).players[0].words == ["AÑO"]
    rig = Rig(tmp_path, words="es")
    rig.press("ENTER", "ENTER", "ENTER")
    assert top(rig).game.players[0].words == ["AÑO"]


def test_the_keys_are_plain_letters_in_other_languages(tmp_path, pickpocket):
    script = tmp_path / "keys"
    script.write_text(f"{TO_LATTICE}press ENTER\npress SYM+N SYM+E\nexpect NE\n")
    assert pickpocket("play", "--script", str(script)).status == 0


@pytest.mark.parametrize("name", bundled_boards())
def test_every_board_has_the_keys(name):
    shifts = load_board(name)["keyboard"]["shifts"]
    assert set("ÑÅÄÖ") <= {code for meanings in shifts.values() for code in meanings.values()}


@pytest.mark.parametrize(
    ("board", "hint"), [("pico-ili9341", "SYM O"), ("cardputer", "fn O"), ("picocalc", "Ctrl O")]
)
def test_a_swedish_game_from_hunspell_files(tmp_path, pickpocket, board, hint):
    (tmp_path / "sv.aff").write_text(SWEDISH_AFF, "utf-8")
    (tmp_path / "sv.dic").write_text(SWEDISH_DIC, "utf-8")
    image, data = str(tmp_path / "sv.ppd"), str(tmp_path / "data")
    pickpocket("dict", "build", str(tmp_path / "sv.dic"), "--language", "sv", "-o", image)
    script = tmp_path / "keys"
    script.write_text(
        f"{TO_LATTICE}press DOWN DOWN DOWN ENTER LEFT LEFT\nexpect {hint}\ntype höråraäkr\n"
        "press ENTER\ntype höra\npress ENTER PAUSE END\nwait 2s\npress S\n",
        "utf-8",
    )
    played = pickpocket(
        "play", "--board", board, "--dict", image, "--data", data, "--script", str(script)
    )
    assert played.status == 0, played.err
    report = pickpocket("report", "--data", data, "--dict", image).out
    assert "H  Ö  R" in report and "Words found (1)\nHÖRA" in report and "RÖRA" in report


def test_danish_letters_share_the_swedish_keys(tmp_path):
    (image := tmp_path / "da.ppd").write_bytes(pack({"ØLÆS": 0}, language="da", own="ÆØÅ"))
    rig = Rig(tmp_path, words="da", dictionaries={"da": image})
    open_lattice(rig)
    build(rig, "ÖLXSÄ", 3)
    enter(rig, "ÖLÄS")
    assert [word for word, _ in top(rig).game.found().items()] == ["ØLÆS"]


def test_a_name_takes_any_letter_that_a_tile_can_have(tmp_path, pickpocket):
    script = tmp_path / "keys"
    script.write_text(
        f"{TO_LATTICE}press DOWN N\ntype Iñigo\npress ENTER\ntype Åsa\npress SYM+O ENTER\n"
        "press BREAK END\nexpect IÑIGO\npowercycle\npress ENTER ENTER ENTER\nexpect ÅSAÖ\n"
        "press 1 1 ENTER A\npowercycle\npress ENTER ENTER\nexpect Paused\nexpect IÑ\n",
        "utf-8",
    )
    played = pickpocket("play", "--script", str(script))
    assert played.status == 0, played.err


def test_a_code_and_a_pick_key_take_no_harm_from_such_letters(tmp_path):
    rig = Rig(tmp_path, words="es")
    open_lattice(rig)
    choose(rig, "code")
    rig.press(*"AÑOÑÑÑÅ", "ENTER")
    assert top(rig).complaint
    rig.press("BREAK", "BREAK", "UP", "ENTER", "S", "UP", "ENTER", *"QWÑ")
    assert top(rig).typed == "QW"


def test_codes_hold_own_letters_and_need_their_language(tmp_path):
    dice = random.Random(1)
    for _ in range(200):
        grid = Grid("".join(dice.choices("XXAFÑÅØ", k=dice.randint(1, 9))), 3)
        code = spelled_code(grid)
        assert code.isascii() and from_code(code).letters == grid.letters
    rig = Rig(tmp_path)
    open_lattice(rig)
    choose(rig, "code")
    rig.press(*spelled_code(Grid("AÑO", 3)), "ENTER")
    assert "another language" in said(rig)


def test_a_report_keeps_its_score_when_the_dictionary_changes(tmp_path):
    rig = Rig(tmp_path)
    open_lattice(rig)
    build(rig, "STREAEDLP", 3)
    words = hidden_words(rig)
    enter(rig, "STAR", "STARE")
    rig.press("PAUSE", "END", "S")
    tally = f"2 of {top(rig).game.hidden} words"
    (image := tmp_path / "less.ppd").write_bytes(
        pack(dict.fromkeys(list(words)[:9], 0), language="en")
    )
    for path, changed in ((DICTIONARIES["en"], False), (image, True)):
        rig = Rig(tmp_path, dictionaries={"en": path})
        open_lattice(rig)
        choose(rig, "reports")
        rig.press("ENTER")
        assert tally in said(rig) and ("has changed" in said(rig)) == changed
        rig.press("ENTER", "RIGHT", "L", "ENTER")


def test_the_host_lists_a_first_edition_report_as_it_was(tmp_path, pickpocket):
    rig = Rig(tmp_path)
    open_lattice(rig)
    build(rig, "STREAEDLP", 3)
    assert "SEATER" in hidden_words(rig)
    rig.press("PAUSE", "END")
    fields = top(rig).game.saved()
    del fields["edition"]
    rig.app.storage.save("report-1", fields | {"hidden": fields["hidden"] - 1})
    rig.app.storage.save("report-2", fields | {"edition": 2})
    old, new = (
        pickpocket("report", number, "--data", str(tmp_path), "--html").out for number in "12"
    )
    assert "SEATER" in new and "SEATER" not in old and "differs" not in old + new
    assert f"<i>{meaning(lexicon(), 'STAR')}</i>" in new
