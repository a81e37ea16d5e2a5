"""The order in which things get a board's room, tried at every size of room."""

import random
from dataclasses import replace

import pytest

from pickpocket.lexicon.reader import EVERYDAY
from pickpocket_dict.definitions import OTHER, Definitions
from pickpocket_dict.pack import pack
from pickpocket_host.packing.fitting import SHORTEST_CUT, Dictionary
from pickpocket_host.packing.notes import notes_on
from pickpocket_host.packing.planning import Needs, TooLarge, make_plan, used_blocks
from pickpocket_host.packing.reserve import WORKING_BLOCKS, Room, blocks, reserve

SAVED_BY_COMPRESSING = 5
ROOMS = range(10, 150)


def size_of(code):
    texts = 2 * len(code.languages) - len(code.untranslated)
    return 20 + texts - SAVED_BY_COMPRESSING * code.compressed


@pytest.fixture(scope="module")
def lists(tmp_path_factory):
    """Made-up dictionaries of a few blocks, each with a referee's file and with meanings."""
    folder, chance, made = tmp_path_factory.mktemp("lists"), random.Random(1), {}
    for name in ("club", "en", "de", "fr"):
        words = {"".join(chance.choices("AEIOUSTRNL", k=9 + n % 3)): 0 for n in range(3000)}
        (path := folder / f"{name}.ppd").write_bytes(pack(words, language="xx"))
        path.with_suffix(".roots").write_bytes(bytes(9000))
        meanings = Definitions({word: [(OTHER, "a word")] for word in sorted(words)[:600]})
        path.with_suffix(".defs").write_bytes(meanings.pack())
        made[name] = Dictionary(name, path, own=name == "club")
    return made


def plans(always=frozenset({"en"}), **fields):
    """For each room that is enough, from the smallest."""
    found = []
    for room in ROOMS:
        needs = Needs(Room(room, room), size_of, always=always, **fields)
        try:
            plan, _ = make_plan(needs, str)
        except TooLarge:
            assert not found
            continue
        assert used_blocks(needs, plan) <= room
        found.append((needs, plan))
    assert 0 < len(found) < len(ROOMS)
    return found


def cut(plan):
    return [d.name for d, length in plan.lengths.items() if length < d.longest]


def changes(values):
    return [
        value for before, value in zip([None, *values], values, strict=False) if value != before
    ]


def test_unnamed_languages_come_whole_and_in_order(lists):
    club, de, en, fr = (lists[name] for name in ("club", "de", "en", "fr"))
    found = plans(least={club: club.longest}, offered=[de, en, fr])
    held = [[d.name for d in plan.lengths] for _, plan in found]
    assert changes(held) == [["club", "de", "en", "fr"][:count] for count in (1, 2, 3, 4)]
    for needs, plan in found:
        assert not cut(plan) and not plan.code.compressed
        assert needs.room.now - used_blocks(needs, plan) >= reserve(len(plan.lengths))
        assert en not in plan.lengths or de in plan.referees & plan.parts.keys()
        assert ("Left out" in "".join(notes_on(needs, plan, {}))) == (len(plan.lengths) < 4)


@pytest.fixture
def glossed(tmp_path, monkeypatch):
    """English, with far more meanings than its everyday words need, and three other languages."""
    monkeypatch.setenv("PICKPOCKET_CACHE", str(tmp_path))
    chance, made = random.Random(2), []
    for name, count in (("en", 900), ("nl", 6000), ("fr", 2500), ("es", 2500)):
        words = ["".join(chance.choices("AEIOUSTRNL", k=10)) for _ in range(count)]
        marks = {word: EVERYDAY * (n < 90) for n, word in enumerate(words)}
        (path := tmp_path / f"{name}.ppd").write_bytes(pack(marks, language="xx"))
        if name == "en":
            senses = {word: [(OTHER, chance.randbytes(30).hex())] for word in words}
            path.with_suffix(".defs").write_bytes(Definitions(senses).pack())
        made.append(Dictionary(name, path, own=False))
    return made


def test_as_many_languages_as_fit_come_before_the_meanings_of_rare_words(glossed):
    en = glossed[0]
    found = plans(least={}, offered=glossed)
    held = [" ".join(d.name for d in plan.lengths) for _, plan in found]
    assert changes(held) == ["", "en", "en fr", "en fr es", "en nl fr es"]
    needs, first = found[held.index("en nl fr es")]
    assert first.parts[en].which == "those for everyday words" and found[-1][1].parts[en].whole
    assert "for everyday words, with no room for the rest" in "".join(notes_on(needs, first, {}))


def test_an_update_keeps_its_languages_and_says_when_meanings_go(glossed):
    en, _, fr, _ = glossed
    had = {"had": 2, "had_meanings": {"en": en.meanings.stat().st_size}}
    told = []
    for needs, plan in plans(least={en: en.longest, fr: fr.longest}, **had):
        assert list(plan.lengths) == [en, fr] and not cut(plan)
        told.append("The board had" in "".join(notes_on(needs, plan, {})))
        assert told[-1] != (en in plan.parts and plan.parts[en].whole)
    assert changes(told) == [True, False]


def test_named_languages_are_cut_before_one_s_own_list(lists):
    least = {lists[name]: SHORTEST_CUT for name in ("club", "de", "en")}
    found = plans(least=least, named=True)
    assert cut(found[0][1]) == ["club", "de", "en"]
    for needs, plan in found:
        whole = replace(plan, lengths={d: d.longest for d in least}, referees=(), parts={})
        whole = replace(whole, code=replace(plan.code, languages=frozenset({"de", "en"})))
        assert bool(cut(plan)) == (used_blocks(needs, whole) + reserve(3) > needs.room.now)
        if "club" in cut(plan):
            assert plan.lengths[lists["de"]] == plan.lengths[lists["en"]] == SHORTEST_CUT


def test_an_update_gives_up_speed_only_when_nothing_cheaper_would_do(lists):
    de, en = lists["de"], lists["en"]
    least, companions = {en: en.longest, de: 10}, {"/words/club.roots": 20, "/words/club.defs": 2}
    found = plans(least=least, had=3, had_referees=["en", "de"], staying=1, companions=companions)
    words = sum(blocks(d.size(length)) for d, length in least.items())
    for needs, plan in found:
        assert all(plan.lengths[d] >= length for d, length in least.items())
        notes = " ".join(notes_on(needs, plan, {}))
        assert plan.code.compressed == (needs.room.now < words + 23 + WORKING_BLOCKS)
        assert plan.code.compressed == ("compressed" in notes)
        assert ("de is cut" in notes) == bool(cut(plan))
        if plan.code.untranslated:
            assert "texts in de" in notes and not (plan.referees or plan.companions)
    assert not cut(found[-1][1]) and found[-1][1].companions == companions.keys()


def test_the_texts_of_the_language_in_use_outlast_speed(lists):
    found = plans(least={lists["de"]: 10}, had=1, always=frozenset({"en", "de"}))
    states = changes([(plan.code.compressed, bool(plan.code.untranslated)) for _, plan in found])
    assert states == [(True, True), (True, False), (False, False)]


def test_a_new_list_is_refused_rather_than_slow_the_game_or_cut_words(lists):
    least = {d: d.longest for d in (lists["club"], lists["en"])}
    needs, plan = plans(least=least, had=1)[0]
    assert not plan.code.compressed and needs.room.now == used_blocks(needs, plan) + reserve(2)


def test_an_update_straight_after_a_first_flash_keeps_its_words_and_referees(lists):
    for needs, plan in plans(least={lists["club"]: 11}, offered=[lists["de"], lists["en"]]):
        had = {"had": len(plan.lengths), "had_referees": [d.name for d in plan.referees]}
        again, _ = make_plan(replace(needs, least=plan.lengths, offered=(), **had), str)
        assert again.lengths == plan.lengths and again.referees >= plan.referees
        assert not again.code.compressed
