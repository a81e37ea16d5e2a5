"""Who gets a seat, who keeps it, and what a phone is dropped for."""

import json
from datetime import datetime

import pytest
import zxingcpp
from PIL import Image

from pickpocket.party import link
from pickpocket.party.guests import as_tiles
from pickpocket.party.room import WRONG_KEY_MS
from pickpocket.system.roster import MOST_PLAYERS, Profile, Roster
from support.harness import lexicon, top
from support.painting import painted_afresh
from support.party import Party, Phone, submit


@pytest.fixture
def party(tmp_path):
    return Party(tmp_path)


def test_each_phone_has_a_seat_a_colour_and_a_token_of_its_own(party):
    phones = party.join("Ann", "Ben", "Cy", "Di")
    assert [phone.view["me"][:2] for phone in phones] == [
        ["Ann", 0], ["Ben", 1], ["Cy", 2], ["Di", 3],
    ]  # fmt: skip
    assert "ANN BEN CY DI" in party.text() and "4/30" in party.text()
    for phone in phones:
        told = "".join(phone.heard)
        assert [other for other in phones if other.view["token"] in told] == [phone]


def test_a_seed_does_not_give_the_key_away(tmp_path):
    assert (
        Party(tmp_path / "a", seed=1).room.secret_key
        != Party(tmp_path / "b", seed=1).room.secret_key
    )


@pytest.mark.parametrize(
    ("typed", "name", "label"),
    [
        ("  zoë   b ", "zoë b", "ZOE B"),
        ("Åsa", "Åsa", "ÅSA"),
        ("李明", "李明", "#1"),
        ("<img src=x>", "<img src=x>", "IMG SRCX"),
        ("a\u202eb\n\x00c", "abc", "ABC"),
        ("Maximiliana Jane", "Maximiliana", "MAXIMILIANA"),
        ("ßßßßßßßßßßßß", "ßßßßßßßßßßßß", "SSSSSSSSSSSS"),
    ],
)
def test_a_name_stays_as_it_was_typed_and_the_table_can_show_it(party, typed, name, label):
    (phone,) = party.join(typed)
    assert phone.view["me"][0] == name and label in party.text()


@pytest.mark.parametrize(
    ("language", "typed", "tiles"),
    [("en", "café", "CAFE"), ("de", "Türöß", "TUEROESS"), ("es", "añejo", "AÑEJO"),
     ("fr", "cœur", "COEUR"), ("en", "piñata", "PINATA"), ("en", "ape + x=apex", "APE+X=APEX")],
)  # fmt: skip
def test_a_typed_word_is_spelled_as_the_tiles_are(language, typed, tiles):
    assert as_tiles(typed, lexicon(language)) == tiles


def test_who_is_turned_away_and_why(tmp_path):
    party = Party(tmp_path, most=2, family=True)
    refused = party.join("Ann", "ann", "   ", "Shit", "Shitface", "Cassandra", "Cy")
    assert [phone.bye for phone in refused] == [
        None, "name_taken", "no_name", "other_name", "other_name", None, "full",
    ]  # fmt: skip


def test_wrong_keys_are_tried_one_a_second_and_hold_up_nobody_else(party):
    (ann,) = party.join("Ann")
    guesses = [Phone(party, "Eve", key="A" * n) for n in range(4)]
    lucky, other = Phone(party, "Eve"), Phone(party, "Ben", peer="another")
    ann.connect(key="")  # a reload, from that same address
    party.pass_time(WRONG_KEY_MS - 100)
    assert [phone.bye for phone in guesses] == ["wrong_key", None, None, None]
    assert not lucky.view and other.view and ann.link.guest
    assert all(phone.heard in ([], ['{"bye": "wrong_key"}']) for phone in guesses)
    party.pass_time(4 * WRONG_KEY_MS)
    assert lucky.view["me"][0] == "Eve"


def test_a_seat_opened_again_leaves_the_older_tab(party):
    (ann,) = party.join("Ann")
    (again,) = party.join("", token=ann.view["token"])
    assert ann.bye == "elsewhere" and again.view["me"][0] == "Ann" and len(party.room.guests) == 1


def test_the_host_removes_a_player_and_can_keep_them_out(party):
    ann, ben = party.join("Ann", "Ben")
    old_key, token = party.room.secret_key, ann.view["token"]
    party.press("P", "ENTER", "ENTER", "Y")
    assert ann.bye == "removed" and ben.view["count"] == 1
    party.press("DOWN", "ENTER")
    assert party.room.secret_key in party.text() and old_key not in party.text()
    assert party.join("Ann", key=old_key, token=token)[0].bye == "wrong_key"
    ben.connect(key=old_key)
    party.pass_time(100)
    assert ben.bye is None and ben.link.guest


NONSENSE = [
    "", "{", "[]", "7", "null", '{"pick": 1}', '["pick"]', '["pick", 1]', '["pick", 1, 2, 3]',
    '["pick", "1", 2]', '["pick", 1.5, 2]', '["pick", -1, 2]', '["vote", 1, 1]', '[["pick"]]',
    '["dance"]', '["seen", 999, 0]', '["hello", "", "", "Again"]', '["leave", 1]', b"\0",
    json.dumps(["type", "A" * link.LONGEST_MESSAGE]), "[" * 200, '["type", "\ud800"]',
]  # fmt: skip


def test_nonsense_drops_that_phone_alone_and_its_seat_is_kept(party):
    ann, ben = party.join("Ann", "Ben")
    for text in NONSENSE:
        ann.send_raw(text)
        party.pass_time(30)
        assert ann.bye == "nonsense", text
        ann.connect()
        party.pass_time(50)
    assert ben.bye is None and ann.view["count"] == 2


def test_a_command_before_hello_is_nonsense(party):
    stranger = party.room.connect("a stranger", party.ticks_ms())
    stranger.receive('["leave"]', party.ticks_ms())
    party.pass_time(10)
    assert stranger.closed and not party.room.links


def test_a_flood_is_dropped_and_a_quick_typist_is_not(party):
    ann, ben = party.join("Ann", "Ben")
    for _ in range(link.MOST_AT_ONCE + 1):
        ann.send("finish")
    for _ in range(2 * link.MOST_AT_ONCE):
        ben.send("finish")
        party.pass_time(55)
    assert (ann.bye, ben.bye) == ("too_fast", None)


def test_little_is_queued_for_a_phone_that_does_not_answer(party):
    (ann,) = party.join("Ann")
    ann.dead = True
    for number in range(25):
        Phone(party, f"Somebody {number}")
        party.pass_time(20)
    assert 0 < sum(map(len, ann.link.outbox)) <= link.MOST_UNANSWERED_BYTES + 100
    ann.dead = False
    party.pass_time(100)
    assert ann.view["count"] == 26


def test_a_remembered_player_has_their_record_colour_and_handicap(party):
    Roster(party.app.storage).seat([Profile("MIA", 4, 2, games=9, wins=5)])
    (mia,) = party.join("Mia")
    assert mia.view["me"] == ["Mia", 4, 2, [9, 5], "MIA"]


def test_a_class_does_not_push_the_family_out_of_the_roster(party):
    Roster(party.app.storage).seat([Profile("MUM"), Profile("DAD")])
    phones = party.join(*(f"Kid{chr(65 + n)}" for n in range(20)))
    submit(phones[0], party.play_lattice()[0])
    party.stop_lattice()
    profiles = {each.name: (each.games, each.wins) for each in Roster(party.app.storage).profiles}
    assert len(profiles) == MOST_PLAYERS
    assert (profiles["MUM"], profiles["DAD"], profiles["KIDA"]) == ((0, 0), (0, 0), (1, 1))


@pytest.mark.parametrize(("hour", "is_same"), [(23, True), (9, False)])
def test_a_party_that_is_opened_again_that_evening_keeps_its_code(tmp_path, hour, is_same):
    before = Party(tmp_path, date=datetime(2027, 1, 5, 19))
    before.join("Ann")
    after = Party(tmp_path, date=datetime(2027, 1, 5 + (hour < 19), hour))
    assert (after.room.secret_key == before.room.secret_key, len(after.room.guests)) == (
        is_same,
        is_same,
    )


def test_only_somebody_not_seen_since_the_restart_gives_way_to_a_newcomer(tmp_path):
    ann, _ = Party(tmp_path, most=2).join("Ann", "Ben")
    party = Party(tmp_path, most=2)
    (ann,) = party.join("", token=ann.view["token"])
    ann.dead = True
    party.pass_time(9000)
    assert [phone.bye for phone in party.join("Cy", "Di")] == [None, "full"]
    assert [guest.name for guest in party.room.guests] == ["Ann", "Cy"]


def test_ending_the_party_tells_the_phones_and_forgets_them(party):
    (ann,) = party.join("Ann")
    party.press("BREAK", "Y")
    assert ann.bye == "ended" and party.app.room is None
    assert top(party).names[top(party).index] == "party" and "Party" in party.text()
    assert party.app.storage.names("party") == []


def test_a_boards_own_network_has_its_code_shown_first(party):
    def scanned():
        picture = Image.frombytes("RGB", (320, 240), painted_afresh(party), "raw", "BGR;16")
        return [code.text for code in zxingcpp.read_barcodes(picture)]

    party.app.network.own = "Pickpocket-3F0A", "K7M2XQ9FTB4C"
    party.pass_time(10)
    assert scanned() == ["WIFI:T:WPA;S:Pickpocket-3F0A;P:K7M2XQ9FTB4C;;"]
    assert "Pickpocket-3F0A password K7M2XQ9FTB4C" in " ".join(party.text().split())
    party.press("ENTER")
    assert scanned() == [party.evening.address]
    party.press("W")
    assert scanned()[0].startswith("WIFI:")
