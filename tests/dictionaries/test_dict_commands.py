import json
import os
from itertools import product
from string import ascii_uppercase

import pytest

from pickpocket.lexicon.reader import EVERYDAY
from pickpocket_dict import wordset
from pickpocket_dict.bundles import cut_image
from pickpocket_dict.folding import fold
from pickpocket_dict.letters import frequencies


@pytest.mark.parametrize(
    ("language", "text", "folded"),
    [
        ("fr", "élève", "ELEVE"),
        ("fr", "Cœur", "COEUR"),
        ("fr", "aigüe", "AIGUE"),
        ("de", "Größe", "GROESSE"),
        ("de", "Tu\u0308r", "TUER"),
        ("de", "Café", "CAFE"),
        ("nl", "ĳs", "IJS"),
        ("nl", "ideeën", "IDEEEN"),
        ("es", "año", "ANO"),
        ("pl", "łódź", "LODZ"),
        ("da", "blåbær", "BLAABAER"),
        ("en", "it's 2й", "IT'S 2Й"),
    ],
)
def test_folding(language, text, folded):
    assert fold(text, language) == folded


def test_capitals_mean_names_only_in_a_list_of_mixed_case(build):
    mixed = "Brick\nbrick\nParis\nNATO\niPod\nwall\n"
    assert build(mixed).words == ["BRICK", "WALL"]
    assert build(mixed, "--keep-capitals").words == ["BRICK", "IPOD", "NATO", "PARIS", "WALL"]
    assert build("Brick\nIJs\nNATO\nWall\n").words == ["BRICK", "IJS", "WALL"]
    assert build("Tür\nlaufen\nGmbH\nDDR\n", "--language", "de").words == ["LAUFEN", "TUER"]
    assert build("STRAßE\nTÜR\n", "--language", "de_AT").words == ["STRASSE", "TUER"]


def test_says_what_it_skipped_and_why(build):
    built = build("cat\nan\nox\nit's\nice cream\nx-ray\nmp3\nParis\nCat\n" + "a" * 70 + "\ndog\n")
    assert built.words == ["CAT", "DOG"]
    for expected in (
        "2 words in",
        "Skipped 8 entries",
        "2 shorter than 3 letters: an (line 2), ox (line 3)",
        "1 with an apostrophe: it's (line 4)",
        "ice cream (line 5)",
        "1 with a hyphen: x-ray (line 6)",
        "1 with a digit: mp3 (line 7)",
        "taken as names (--keep-capitals keeps them): Paris (line 8)",
        "1 longer than 64 letters",
    ):
        assert expected in built.out


def test_forty_letters_fit(build):
    assert build("ab" * 20).words == ["AB" * 20]


def test_add_remove_and_cut(build, pickpocket, tmp_path):
    (tmp_path / "out.txt").write_text("Cat\n")
    edits = ("--add", "Zoë,emu", "--remove", tmp_path / "out.txt", "--remove", "yak")
    built = build("cat\ndog\nelephant\n", *edits, "--max-length", 5)
    assert built.words == ["DOG", "EMU", "ZOE"]
    assert "1 longer than 5 letters: ELEPHANT" in built.out
    assert "--remove: 1 not listed: YAK" in built.out
    checked = pickpocket("dict", "check", "elephant", "--dict", tmp_path / "out.ppd")
    assert "stops at 5 letters" in checked.out


def test_starting_from_an_image_keeps_its_language_and_marks(build, pickpocket, tmp_path):
    image = tmp_path / "out.ppd"
    build("Tür\nScheiße\nKohl\n", "--language", "de", "--everyday", "Tür", "--offensive", "kohl")
    assert build("Bär\n", "--from", image).words == ["BAER", "KOHL", "SCHEISSE", "TUER"]
    assert pickpocket("dict", "dump", image, "--only", "everyday").out == "BAER\nTUER\n"
    assert pickpocket("dict", "dump", image, "--only", "offensive").out == "KOHL\nSCHEISSE\n"
    assert "is in de" in build("chat\n", "--from", image, "--language", "fr").err


def test_marks_can_be_left_out(build, pickpocket, tmp_path):
    build("cat\nshit\n", "--unmarked")
    assert pickpocket("dict", "dump", tmp_path / "out.ppd", "--only", "offensive").out == ""


def test_letter_frequencies_count_short_everyday_stems():
    everyday = ["".join(letters) for letters in product("ABCDE", repeat=4)]
    words = dict.fromkeys([*everyday, *(word + "S" for word in everyday), "T" * 9], EVERYDAY)
    parts = dict(zip(ascii_uppercase, frequencies({**words, "ZZZ": 0}), strict=True))
    assert [parts[letter] for letter in "ESTZQ"] == [2000, 1, 1, 1, 0]
    assert sum(parts.values()) == 10_000


def test_starting_from_a_bundle(build, pickpocket, tmp_path):
    built = build("zzyzx\n", "--from", "en", "--remove", "cat", "--max-length", 5)
    assert {"ZZYZX", "MAPLE"} <= set(built.words)
    assert not {"CAT", "EXAMPLE"} & set(built.words)


def test_cut_image_keeps_marks_and_frequencies(build, pickpocket, tmp_path):
    whole, cut = tmp_path / "out.ppd", tmp_path / "cut.ppd"
    built = build("cat\nshit\nelephant\n", "--everyday", "cat")
    assert cut_image(whole, 8) == built.image
    cut.write_bytes(cut_image(whole, 6))
    before, after = (json.loads(pickpocket("dict", "info", p, "--json").out) for p in (whole, cut))
    assert (before["complete_to"], before["words"], before["bytes"]) == (None, 3, len(built.image))
    assert [after[key] for key in ("complete_to", "words", "everyday", "offensive")] == [6, 2, 1, 1]
    assert after["frequencies"] == before["frequencies"]


def test_lists_are_merged_and_may_come_from_a_pipe(pickpocket, tmp_path):
    (tmp_path / "a").write_text("DOG\n")
    image = tmp_path / "out.ppd"
    assert not pickpocket("dict", "build", tmp_path / "a", "-", "-o", image, stdin="cat\n").status
    assert pickpocket("dict", "dump", "--dict", image).out == "CAT\nDOG\n"


def test_a_failed_build_leaves_the_old_image(build, tmp_path, monkeypatch):
    old = build("cat\n").image
    assert "no words are left" in build("dog\n", "--remove", "dog").err

    def disk_full(descriptor):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(os, "fsync", disk_full)
    assert "out.ppd: No space left" in build("dog\n").err
    assert (tmp_path / "out.ppd").read_bytes() == old
    assert sorted(os.listdir(tmp_path)) == ["list.txt", "out.ppd"]


def test_never_writes_over_a_list(build, tmp_path):
    assert "is not an image" in build("cat\n", "-o", tmp_path / "list.txt").err
    assert (tmp_path / "list.txt").read_text() == "cat\n"


def test_bad_arguments_name_their_cause(build, tmp_path):
    assert "there is no folder" in build("cat", "-o", tmp_path / "no" / "x.ppd").err
    assert "gone.txt: No such file" in build("cat", tmp_path / "gone.txt").err
    assert "Is a directory" in build("cat", tmp_path).err
    assert "--add r2d2" in build("cat", "--add", "r2d2").err
    assert "not a language code" in build("cat", "--language", "elvish").err
    assert "choose from en, fr, nl, de" in build("cat", "--from", "it").err
    assert "start from it with --from" in build(build("cat").image).err


def test_check(pickpocket):
    assert pickpocket("dict", "check", "Green", "café") == (
        0,
        "GREEN listed, everyday\nCAFE listed, everyday\n",
        "",
    )
    assert pickpocket("dict", "check", "mère", "--language", "FR").status == 0
    assert pickpocket("dict", "check", "-", stdin="cat\r\ndog\r\n").status == 0
    for word in ("xyzzy", "", "it's", "кот", "a" * 300):
        result = pickpocket("dict", "check", "cat", word)
        assert (result.status, result.out.count("not listed")) == (1, 1)


@pytest.mark.parametrize("command", [["dump"], ["info"], ["check", "cat"]])
def test_a_foreign_image_is_refused(pickpocket, command):
    result = pickpocket("dict", *command, "--dict", __file__)
    assert (result.status, result.out, result.err.count("\n")) == (2, "", 1)


def test_word_set_notation():
    words = wordset.parse("$v = {,s,ed}\njump$v {in,out}let  # note\n*gold* !mari* pre* *ish")
    yes = "JUMP JUMPED OUTLET GOLD OLDGOLDS PREFIX PRE FISH ISH"
    no = "JUMPING NOTE MARIGOLD SPREE FISHY LET"
    assert words.among(f"{no} {yes}".split()) == set(yes.split())
    with pytest.raises(ValueError, match="CAF"):
        wordset.parse("café")
