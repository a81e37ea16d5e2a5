"""A board that has been lived in: its saves always fit, and an update takes nothing away."""

import json
import random
import re
from itertools import product

import pytest
from bench import files_in, put, save

from pickpocket.lattice import MOST_CATEGORIES, best, days, saving, scores
from pickpocket.lattice.rules import MOST_LETTERS, Round
from pickpocket.system.storage import Storage
from pickpocket_dict.bundles import LANGUAGES
from pickpocket_dict.pack import pack
from pickpocket_host.boards.loading import REFERENCE
from pickpocket_host.boards.mcus import BLOCK, MCUS
from pickpocket_host.files import sha256
from pickpocket_host.flashing import backup
from pickpocket_host.flashing.remote import Remote
from pickpocket_host.packing import contents
from pickpocket_host.packing.image import littlefs_image
from pickpocket_host.packing.reserve import HOST_SAVES, SAVES, reserve
from support.flash_files import FlashFiles


def leaving(blocks):
    """A flash on which /saves can have just so many blocks, its own pair among them."""
    free = littlefs_image({}, MCUS["pico-w"])[1] // BLOCK + 2
    image, left = littlefs_image({"/x": bytes((free - blocks) * 4088)}, MCUS["pico-w"])
    assert left // BLOCK + 2 == blocks
    return Storage(FlashFiles(bytearray(image)))


def largest_score(player, date="2026-12-25"):
    return scores.Score(f"PLAYERS{player}", 1600, 12000, 9999, date, False)


@pytest.mark.parametrize(
    ("dictionaries", "hosting"), [(1, False), (4, False), (6, False), (2, True)]
)
def test_saves_at_all_their_limits_fit_the_reserve(dictionaries, hosting):
    saves = HOST_SAVES if hosting else SAVES
    assert any(save.name == "party" for save in saves) == hosting
    for seed in range(3):  # how littlefs divides a folder depends on the order of the writes
        storage = leaving(reserve(dictionaries, hosting))
        files = [(f"{s.name}{n}", s.size) for s in saves for n in range(s.count(dictionaries))]
        random.Random(seed).shuffle(files)
        for (name, size), digit in product(files, "12"):
            storage.save_text(name, lambda text=digit * (size - 24): [text])
        filed = {name: size for name, size in files if name in ("lattice-best0", "day-0")}
        assert storage.together(
            lambda s=storage, f=filed: [s.save(name, "3" * (f[name] - 26)) for name in f]
        )
        assert storage.problems == [] and len(filed) == 2


def test_the_game_s_own_saves_keep_within_their_lines_of_the_reserve():
    storage = leaving(reserve(4))
    tables = [f"D10x{3600 - n}-3-QU@{'w' * 16}" for n in range(MOST_CATEGORIES)]
    for table in tables:
        full = best.BestTable(storage, table)
        for player in range(9):
            full.add(largest_score(player))
        full.save()
    for day, _ in product(["", *(f"2026-12-1{n}" for n in range(7))], range(31)):
        days.file_today(storage, tables[0], largest_score(0, day))
    storage.save("lattice-seen", [0xFFFFFF] * 50)
    rows = [["WM", 9999, 9999, 999999]] * 40
    storage.save("snaffle-standings", {"hour": 17767124, "evening": rows, "ever": rows})
    storage.save("snaffle-words-en", ["W" * 40] * 60)
    assert storage.problems == []
    for name in storage.names(""):
        line = next(save for save in SAVES if name.startswith(save.name))
        assert storage.size(name) <= line.size and len(storage.names(line.name)) <= line.files


def test_old_reports_make_way_only_for_very_long_games():
    storage = leaving(40)
    for _ in range(7):
        saving.save_report(storage, {"with its missed words": "W" * 8000})
    assert saving.report_numbers(storage) == [2, 3, 4, 5, 6, 7]
    fields = json.loads(RELEASED_GAME) | {"lists": [[" 1WORDS" * 34 + " "] * (MOST_LETTERS // 235)]}
    for code, left in zip(LANGUAGES[:4], (6, 4, 2, 0), strict=True):
        saving.save_game(storage, Round(fields | {"words": code}, None))
        assert len(saving.report_numbers(storage)) == left
    assert saving.save_report(storage, {}) == 0 and storage.problems == []


RELEASED_GAME = """{"built": false, "code": "", "helped": false, "letters": "EDOTATETL", "ms": 1,
"name": "A", "qu": false, "seconds": 300, "shortest": 4, "size": 3, "turn": 0}"""


@pytest.fixture(scope="module")
def _long_words(tmp_path_factory):
    folder, chance = tmp_path_factory.mktemp("long"), random.Random(1)
    words = {"".join(chance.choices("AEIOUSTRNL", k=8 + n % 8)): 0 for n in range(4000)}
    (folder / "long.ppd").write_bytes(pack(words, language="fr"))
    return folder / "long.ppd"


@pytest.fixture
def flashed(pickpocket, plug_in, _long_words, monkeypatch):
    """A Pico W with French, which is small but could be cut, and its port."""
    monkeypatch.setattr(contents, "bundled_path", lambda code: _long_words)
    device = plug_in("pico-w-ili9341")
    port = "--port", device.port
    assert pickpocket("flash", "--board", "pico-w-ili9341", "--language", "fr", *port).status == 0
    return device, port


FILL = """
for size in (4088, 600, 400):
    try:
        while True:
            with open('/saves/%d.txt' % len(os.listdir('/saves')), 'w') as f:
                for _ in range(8 if size > 600 else 1):
                    f.write('x' * size)
    except OSError:
        pass
"""


def test_an_update_of_a_full_board_keeps_every_word_and_save(pickpocket, flashed, tmp_path):
    device, port = flashed
    mine = tmp_path / "mine.json"
    mine.write_text('{"version": 1, "name": "mine", "extends": "pico-w-ili9341"}')
    pickpocket("flash", "--board", mine, *port)
    with Remote(device.port) as board:
        board.run(FILL)
    doctor = pickpocket("device", "doctor", *port)
    assert doctor.status == 1 and re.search(r"Flash +FAULT: [048] KB free", doctor.out)
    before = files_in(device.flash)
    mine.write_text(mine.read_text().replace("mine", "ours"))  # which makes the pack another
    result = pickpocket("flash", "--board", mine, *port)
    assert result.status == 0 and "Sent" in result.out and "is cut" not in result.out
    changed = {path for path, data in files_in(device.flash).items() if before[path] != data}
    assert changed == {"/pickpocket.pack", "/pickpocket.json"}
    assert before.keys() - files_in(device.flash).keys() <= {"/words/fr.roots"}


def test_only_naming_the_languages_cuts_them(pickpocket, flashed):
    device, port = flashed
    with Remote(device.port) as board:
        blocks = "os.statvfs('/')[3] - 37"
        board.run(f"with open('big', 'w') as f:\n for _ in range({blocks}): f.write('x' * 4088)")
        board.run("with open('more', 'w') as f:\n for _ in range(12): f.write('x' * 4088)")
    words = files_in(device.flash)["/words/fr.ppd"]
    assert "That leaves saves" in pickpocket("flash", *port).out
    assert files_in(device.flash)["/words/fr.ppd"] == words
    assert "fr is cut" in pickpocket("flash", "--language", "fr", *port).out
    assert "Nothing to send" in pickpocket("flash", *port).out


@pytest.mark.parametrize(
    "stems", [("christmas-words-2025", "christmas-words-2026"), ("слова", "λέξεις")]
)
def test_two_dictionaries_with_like_names_both_stay(
    pickpocket, plug_in, small_words, tmp_path, stems
):
    device = plug_in()

    def flash(stem, word):
        (path := tmp_path / f"{stem}.ppd").write_bytes(pack({word: 0}, language="fr"))
        line = "flash", "--board", REFERENCE, "--language", "fr", "--port", device.port
        assert pickpocket(*line, "--dict", path).status == 0
        return path.read_bytes()

    def held():
        files = files_in(device.flash).items()
        return {data for path, data in files if path.endswith(".ppd") and path != "/words/fr.ppd"}

    first, second = flash(stems[0], "UN"), flash(stems[1], "DEUX")
    assert held() == {first, second}
    third = flash(stems[1], "TROIS")  # the same file again, so it takes its own place
    assert held() == {first, third}
    assert second in backup.read(next((tmp_path / "backups").glob("before-flash*"))).values()


def test_a_dictionary_that_the_first_release_named_keeps_its_name_and_scores(
    pickpocket, plug_in, small_words, tmp_path
):
    device = plug_in()
    (own := tmp_path / "christmas-words-2025.ppd").write_bytes(pack({"UN": 0}, language="fr"))
    place = "/words/christmas-words-.ppd"
    record = {"version": 1, "pickpocket": "0.1.0", "board": REFERENCE, "cache_kb": 16}
    record |= {"languages": ["fr"], "own": ["christmas-words-"]}
    record |= {"files": {place: sha256(own.read_bytes())}}
    put(device, {place: own.read_bytes(), "/pickpocket.json": json.dumps(record).encode()})
    put(device, {"/saves/a.sav": save("1")})
    assert (
        "with fr, christmas-words- and"
        in pickpocket("flash", "--dict", own, "--port", device.port).out
    )
