"""Definitions: the bundled ones, those of a user's list, and the file that holds them."""

import json
import random
import shutil
import string
from contextlib import closing

import pytest

from pickpocket.lexicon.library import meaning_of
from pickpocket.lexicon.meanings import PAGE, meaning
from pickpocket_dict import definitions
from pickpocket_dict.bundles import FOLDER, bundled_path
from pickpocket_dict.definitions import NOUN, OTHER, VERB, Definitions, shorten
from pickpocket_dict.image import open_image
from pickpocket_dict.pack import pack
from pickpocket_host.packing.fitting import Dictionary
from pickpocket_host.packing.meanings import Part, largest_part
from pickpocket_host.packing.reserve import blocks

CAT, DOG, EMU = "a small pet, with claws", "an animal that barks", "a tall bird of Australia"
ROWS = [("cat", CAT), ("dog", DOG), ("emu", EMU)]
LISTS = {
    "dashes.txt": "".join(f"{word} - {text}\n" for word, text in ROWS),
    "colons.txt": "".join(f"{word}: {text}\n" for word, text in ROWS),
    "capitals.txt": "".join(f"{word.upper()} {text}\n" for word, text in ROWS),
    "tabs.tsv": "".join(f"{word}\t{n}\t{text}\n" for n, (word, text) in enumerate(ROWS)),
    "quoted.csv": "Meaning,Word\n" + "".join(f'"{text}",{word}\n' for word, text in ROWS),
    "unquoted.csv": "word,definition\n" + "".join(f"{word},{text}\n" for word, text in ROWS),
    "object.json": json.dumps(dict(ROWS)),
    "nested.json": json.dumps({word: {"Definition": text} for word, text in ROWS}),
    "records.json": json.dumps(
        [{"word": w, "example": "I saw it go", "gloss": t} for w, t in ROWS]
    ),
}


def built(pickpocket, tmp_path, name, text, *options):
    (tmp_path / name).write_text(text, "utf-8")
    image = tmp_path / "own.ppd"
    return image, pickpocket("dict", "build", str(tmp_path / name), "-o", str(image), *options)


def test_a_form_leads_to_its_base(pickpocket):
    said = pickpocket("dict", "define", "étui", "geese", "cats", "hopped", "hoping", "happier")
    starts = "ETUI: a small case", "GEESE: plural of GOOSE: a large", "CATS: plural of CAT: a "
    starts += "HOPPED: past of HOP: ", "HOPING: form of HOPE: ", "HAPPIER: comparative of HAPPY: "
    assert said.status == 0
    assert all(map(str.startswith, said.out.splitlines(), starts)), said.out


def test_says_why_there_is_no_meaning(pickpocket):
    said = pickpocket("dict", "define", "xyzzy", "shit")
    assert (said.status, said.out) == (1, "XYZZY not listed\nSHIT has no definition\n")
    assert "fr has no definitions" in pickpocket("dict", "define", "chat", "--language", "fr").err


@pytest.mark.parametrize("name", LISTS)
def test_a_list_keeps_its_definitions(pickpocket, tmp_path, name):
    image, result = built(pickpocket, tmp_path, name, LISTS[name])
    assert "definitions of 3 words" in result.out
    said = pickpocket("dict", "define", "cat", "dog", "emu", "--dict", str(image))
    assert said.out == f"CAT: {CAT}\nDOG: {DOG}\nEMU: {EMU}\n"


def test_counts_and_tags_are_no_definitions_and_old_ones_go(pickpocket, tmp_path):
    image, _ = built(pickpocket, tmp_path, "a.txt", LISTS["dashes.txt"])
    _, result = built(pickpocket, tmp_path, "b.csv", "cat,12,noun\ndog,7,noun\nrun,3,verb\n")
    assert "removed" in result.out and not image.with_suffix(".defs").exists()


def test_own_definitions_join_those_of_the_starting_point(pickpocket, tmp_path):
    first, _ = built(pickpocket, tmp_path, "a.txt", "año: doce meses\n", "--language", "es")
    image, _ = built(
        pickpocket, tmp_path, "b.txt", "niño: un chico pequeño\n", "--from", str(first)
    )
    said = pickpocket("dict", "define", "año", "niño", "--dict", str(image))
    assert said.out == "AÑO: doce meses\nNIÑO: un chico pequeño\n"


def test_a_long_meaning_is_cut_between_words():
    assert shorten("one two three; four five six seven", 24) == "one two three"
    assert shorten("alpha beta gamma delta of the epsilon", 32) == "alpha beta gamma delta..."
    assert shorten("it’s\n  short") == "it's short"


def test_many_different_words_come_back(tmp_path):
    dice = random.Random(1)
    made = Definitions()
    for number in range(2600):  # enough tokens for codes of three bytes
        word = "".join(dice.choices("ABÑ", k=dice.randint(3, 31)))
        made.entries[word] = [(OTHER, " ".join(f"é{number}x{at}" for at in range(10)))]
    (path := tmp_path / "many.defs").write_bytes(made.pack())
    assert definitions.read(path) == made
    some = dice.sample(sorted(made.entries), 50)
    assert definitions.look_up(path, [*some, "C"]) == {w: made.entries[w][0][1] for w in some}


def test_a_meaning_of_many_rare_words_stays_whole(tmp_path):
    dice = random.Random(3)
    made = Definitions()
    for number in range(40):  # 24 tokens each, most of them with codes of two bytes
        words = ("".join(dice.choices(string.ascii_letters, k=2)) for _ in range(24))
        made.entries["A" * (number % 20 + 3) + "BC"[number // 20]] = [(OTHER, " ".join(words))]
    (path := tmp_path / "full.defs").write_bytes(made.pack())
    assert definitions.read(path) == made


def test_a_full_heap_costs_only_that_look_at_a_meaning(monkeypatch):
    def no_room(size):
        raise MemoryError

    with closing(open_image(bundled_path("en"))) as lexicon:
        with monkeypatch.context() as patch:
            patch.setattr("pickpocket.lexicon.meanings.bytearray", no_room, raising=False)
            assert meaning_of(lexicon, "MAPLE") == ""
        assert "tree" in meaning_of(lexicon, "MAPLE")


def test_a_part_never_guesses_at_what_it_left_out():
    senses = {"NEW": [(NOUN, "new thing")], "NEWS": [(NOUN, "tidings")], "GO": [(VERB, "move")]}
    part = Definitions(senses, "S>||plural of|").part(["NEW"], senses)
    assert [part.explain(word) for word in senses] == ["new thing", "", ""]


ON_MICROPYTHON = """
from pickpocket.lexicon.meanings import meaning
from pickpocket.lexicon.reader import Lexicon
for path in sys.stdin.read().split():
    lexicon = Lexicon(path, bytearray(4096))
    print(meaning(lexicon, "GEESE") + "|" + meaning(lexicon, "STOPPED"))
    lexicon.close()
"""


def test_damage_costs_only_the_definitions(pickpocket, tmp_path, mp32):
    sound = (FOLDER / "en.defs").read_bytes()
    flipped = bytes(byte ^ (at % PAGE == 99 and at > 3 * PAGE) for at, byte in enumerate(sound))
    files = [sound, b"", sound[: len(sound) // 2], flipped, sound[:4] + b"\2" + sound[5:], None]
    image, paths, found = tmp_path / "it.ppd", [], []
    image.write_bytes(pack({"GEESE": 0, "STOPPED": 0}, language="en"))
    for number, data in enumerate(files):
        paths.append(shutil.copy(image, image.with_stem(str(number))))
        if data is not None:
            paths[-1].with_suffix(".defs").write_bytes(data)
        with closing(open_image(paths[-1])) as lexicon:
            found.append(meaning(lexicon, "GEESE") + "|" + meaning(lexicon, "STOPPED"))
    assert found[0].startswith("plural of GOOSE: ") and found[1:] == ["|"] * 5
    assert mp32.run(ON_MICROPYTHON, stdin=" ".join(map(str, paths))).splitlines() == found
    errors = [pickpocket("dict", "define", "geese", "--dict", str(p)).err for p in paths[1:5]]
    causes = "not a file of definitions", "damaged or cut off", "damaged", "a newer Pickpocket"
    assert all(cause in error for cause, error in zip(causes, errors, strict=True))


def test_flashing_sends_all_a_part_or_none(tmp_path, monkeypatch):
    monkeypatch.setenv("PICKPOCKET_CACHE", str(tmp_path))
    dice = random.Random(2)
    words = {"".join(dice.choices("ABCDEFG", k=dice.choice([5, 12]))): 0 for _ in range(1500)}
    (image := tmp_path / "own.ppd").write_bytes(pack(words, language="xx"))
    whole = Definitions({word: [(OTHER, f"what {word.lower()} is")] for word in words}).pack()
    image.with_suffix(".defs").write_bytes(whole)
    own = Dictionary("own", image)
    assert largest_part(own, 99, str) == Part("all", whole)
    part = largest_part(own, blocks(len(whole)) - 1, str)
    assert "words of up to 8 letters" in part.which
    image.with_suffix(".defs").write_bytes(part.data)
    assert definitions.look_up(image.with_suffix(".defs"), words).keys() == {
        word for word in words if len(word) == 5
    }
    assert largest_part(own, 0, str) is None
