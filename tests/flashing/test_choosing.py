"""What a board gets, with the real dictionaries. No size is pinned, since they all change."""

import json
import random

import pygame.system
import pytest
from bench import files_in

from pickpocket.errors import PickpocketError
from pickpocket.lexicon.reader import EVERYDAY
from pickpocket_dict import definitions
from pickpocket_dict.bundles import FOLDER, LANGUAGES, bundled_path
from pickpocket_dict.image import entries
from pickpocket_dict.pack import pack
from pickpocket_host.boards.loading import REFERENCE, load_board
from pickpocket_host.boards.mcus import KB
from pickpocket_host.commands import _asking
from pickpocket_host.commands._locale import computers_language
from pickpocket_host.packing import contents
from pickpocket_host.packing.contents import Target, Wishes, own_dictionaries
from pickpocket_host.packing.naming import name_each, name_meant, simulator_name
from pickpocket_host.packing.reserve import Room
from support.harness import lexicon


@pytest.fixture
def locale(monkeypatch):
    def use(**variables):
        for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"):
            monkeypatch.setenv(name, variables.get(name, ""))

    return use


@pytest.fixture
def image(pickpocket, tmp_path):
    def make(*options, board=REFERENCE):
        result = pickpocket("image", "--board", board, "-o", tmp_path / "files.bin", *options)
        assert result.status == 0, result.err
        return result.out, files_in(tmp_path / "files.bin")

    return make


def dictionaries(files):
    return {path[7:-4]: data for path, data in files.items() if path.endswith(".ppd")}


@pytest.mark.parametrize(
    ("variables", "language"),
    [
        ({"LANG": "nl_BE.UTF-8"}, "nl"),
        ({"LANG": "en_US", "LC_MESSAGES": "de_DE@euro"}, "de"),
        ({"LANG": "fr_FR", "LC_MESSAGES": "de_DE", "LC_ALL": "es_MX.UTF-8"}, "es"),
        ({"LANG": "ca_ES.UTF-8", "LANGUAGE": "ca:es:fr"}, "es"),
        ({"LANG": "fr_FR", "LC_ALL": "C"}, "en"),
        ({"LANG": "est_EE"}, "en"),
        ({}, "fr"),  # as on Windows
    ],
)
def test_the_computer_s_language(locale, monkeypatch, variables, language):
    preferred = [{"language": "br", "country": "FR"}, {"language": "fr", "country": None}]
    monkeypatch.setattr(pygame.system, "get_pref_locales", lambda: preferred)
    locale(**variables)
    assert computers_language() == language


@pytest.mark.slow
@pytest.mark.parametrize("code", LANGUAGES)
def test_a_pico_gets_the_computer_s_language_and_nothing_is_cut(image, locale, kept_cuts, code):
    locale(LANG=f"{code}_CH.UTF-8")
    said, files = image()
    held = dictionaries(files)
    assert code in held and f"/words/{code}.roots" in files
    assert all(data == bundled_path(name).read_bytes() for name, data in held.items())
    left_out = ", ".join(other for other in LANGUAGES if other not in held)
    assert f"Left out for lack of room: {left_out}." in said and "compressed" not in said


@pytest.mark.slow
@pytest.mark.parametrize("options", [(), ("--language", "en")])
@pytest.mark.parametrize("board", [REFERENCE, "picocalc"])
def test_an_english_pico_has_the_meanings_of_all_everyday_words(
    image, kept_cuts, tmp_path, board, options
):
    (tmp_path / "en.defs").write_bytes(image(*options, board=board)[1]["/words/en.defs"])
    part, whole = (definitions.read(folder / "en.defs") for folder in (tmp_path, FOLDER))
    everyday = [word for word, marks in entries(lexicon()) if marks & EVERYDAY]
    assert (
        everyday and [word for word in everyday if part.explain(word) != whole.explain(word)] == []
    )


@pytest.mark.slow
@pytest.mark.parametrize(
    ("board", "languages"),
    [
        ("pico2-ili9341", LANGUAGES),
        ("picocalc-pico2", LANGUAGES),
        ("pico2-w-ili9341", ("en", "fr", "es")),
        ("picocalc-pico2-w", ("en", "fr", "es")),
        ("cardputer", LANGUAGES),
    ],
)
def test_a_larger_board_holds_what_the_manual_says(
    pickpocket, locale, kept_cuts, tmp_path, board, languages
):
    locale(LANG="en_GB.UTF-8")
    said = pickpocket("image", "--board", board, "-o", tmp_path / "files.bin").out
    assert f"with {', '.join(languages)} and" in said and "is cut" not in said
    some = board in ("pico2-ili9341", "picocalc-pico2")
    assert f"Definitions for en: {'those for everyday words,' if some else 'all'}" in said


@pytest.mark.slow
def test_named_languages_are_cut_to_fit_and_the_first_last(image, kept_cuts):
    said, files = image("--language", "fr,de,nl")
    assert dictionaries(files)["fr"] == bundled_path("fr").read_bytes()
    assert "nl is cut to words of up to" in said and "`--language nl` makes it whole" in said


def test_a_board_with_room_gets_every_language_and_starts_in_the_computer_s(
    image, locale, small_words
):
    locale(LANG="es_ES.UTF-8")
    said, files = image()
    assert set(dictionaries(files)) == set(LANGUAGES) and "Left out" not in said
    assert json.loads(files["/saves/settings.sav"].splitlines()[1]) == {"words": "es"}


def test_a_list_too_large_for_the_board_is_cut_only_on_request(small_words, tmp_path):
    chance = random.Random(1)
    words = {"".join(chance.choices("AEIOUSTRNL", k=8 + n % 8)): 0 for n in range(4000)}
    (club := tmp_path / "club.ppd").write_bytes(pack(words, language="xx"))

    def choose(room, languages):
        target = Target(load_board(REFERENCE), "armv6m", 220 * KB, Room(room, room))
        return contents.choose(target, Wishes(languages, own_dictionaries([club])))

    with pytest.raises(PickpocketError, match=r"club need about .* lets words be cut") as error:
        choose(50, None)
    enough = 50 + int(str(error.value).split("about ")[1].split()[0]) // 4
    assert dictionaries(choose(enough, None).files) == {"club": club.read_bytes()}
    assert "club is cut to words of up to" in choose(enough - 1, []).notes[0]


def test_only_one_s_own_list(pickpocket, image, small_words, tmp_path):
    (own := tmp_path / "club.ppd").write_bytes(pack({"SCONE": 0}, language="en"))
    assert list(dictionaries(image("--language", "none", "--dict", own)[1])) == ["club"]
    for command in (("image", "--board", REFERENCE), ("web",)):
        line = *command, "-o", tmp_path / "none", "--language"
        assert "leave no dictionary" in pickpocket(*line, "none").err
        assert "cannot go with others" in pickpocket(*line, "none,fr").err


def test_a_list_with_a_language_s_name_is_numbered(pickpocket, image, small_words, tmp_path):
    (own := tmp_path / "fr.ppd").write_bytes(pack({"CHAT": 0}, language="fr"))
    held = dictionaries(image("--language", "fr", "--dict", own)[1])
    assert held == {"fr-2": own.read_bytes(), "fr": (small_words / "fr.ppd").read_bytes()}
    names = [simulator_name(tmp_path / f"{stem}.ppd") for stem in ("EN", "Gran's Wörter")]
    assert names == ["EN-2", "Gran's Wörter"]


def test_an_image_says_what_it_holds(pickpocket, small_words, tmp_path):
    (own := tmp_path / "fr.ppd").write_bytes(pack({"CHAT": 0}, language="fr"))
    line = "image", "--board", REFERENCE, "-o", tmp_path / "a.bin", "--language", "es"
    said = pickpocket(*line, "--dict", own).out
    assert "fr.ppd is called fr-2 in the menu" in said
    assert "with es, fr-2 and " in said and "kept for saves" in said


def test_a_list_s_name_keeps_its_letters_and_its_file_finds_it(tmp_path):
    paths = [tmp_path / f"{stem}.ppd" for stem in ("große", "Łódź cœur", "Tür v1.2", "fr")]
    names = name_each(paths, {})
    assert names == ["grosse", "Lodz-coeur", "Tur-v1-2", "fr-2"]
    sources = {name: path.stem for name, path in zip(names, paths, strict=True)}
    for name, path in zip(names, paths, strict=True):
        assert {name_meant(each, names, sources) for each in (name, path.name, str(path))} == {name}
    assert [name_meant(each, names, sources) for each in ("Tür v1.2", "fr")] == ["Tur-v1-2", "fr"]


@pytest.mark.parametrize(("stem", "name"), [("en", "en-2"), ("a\tb\nc", "a-b-c")])
def test_the_simulator_files_a_list_s_scores_under_its_own_name(pickpocket, tmp_path, stem, name):
    (own := tmp_path / f"{stem}.ppd").write_bytes(bundled_path("en").read_bytes())
    keys = "press ENTER DOWN ENTER DOWN DOWN DOWN ENTER LEFT LEFT\ntype LEAPSTORN\npress ENTER\n"
    (tmp_path / "keys").write_text(
        keys + "type LEAS\npress ENTER\nwait 2s\npress BREAK END\nwait 2s"
    )
    data = "--data", tmp_path / "saves"
    assert pickpocket("play", "--dict", own, "--script", tmp_path / "keys", *data).status == 0
    scores = pickpocket("scores", *data)
    assert scores.status == 0 and f"Best: D3x300 ({name})" in scores.out


def test_a_first_flash_asks_for_the_languages(
    pickpocket, plug_in, small_words, locale, monkeypatch
):
    monkeypatch.setattr(_asking, "can_ask", lambda: True)
    locale(LANG="de_DE.UTF-8")
    device = plug_in()
    line = "flash", "--board", REFERENCE, "--port", device.port
    first = pickpocket(*line, stdin="klingon\nSpanish, français\n")
    assert "Which languages [de,en,fr,nl,es]" in first.err and "not a language code" in first.err
    assert "with es, fr and" in first.out and "Español" in device.game().view()
    again = pickpocket(*line)
    assert "Which languages" not in again.err and "Nothing to send" in again.out


def test_a_board_with_no_language_gets_none_from_an_update(
    pickpocket, plug_in, small_words, tmp_path
):
    (own := tmp_path / "club.ppd").write_bytes(pack({"SCONE": 0}, language="en"))
    line = "flash", "--board", REFERENCE, "--port", plug_in().port
    assert "with club and" in pickpocket(*line, "--language", "none", "--dict", own).out
    assert pickpocket(*line).out.startswith("Nothing to send")
    assert "leave no dictionary" in pickpocket(*line, "--remove-dict", "club").err
