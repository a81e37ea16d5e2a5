"""Claims, steals, votes and absences at a table of phones."""

import random

import pytest

from pickpocket.party.racing import CHALLENGE_MS, VOTE_MS
from pickpocket.party.room import AWAY_MS
from pickpocket.system.roster import Roster
from support.harness import Rig, module_of, top
from support.party import Party, claim
from support.snaffle_play import set_up


def table(tmp_path, letters="MAPLEEXTQZ", drawn=7, names=("Ann", "Ben", "Cy"), **options):
    party = Party(tmp_path, **options)
    phones = party.join(*names)
    party.play_snaffle(letters, drawn)
    return party, *phones


def scores(phone):
    return [player[2] for player in phone.view["players"]]


def vote(phone, valid):
    phone.do("vote", phone.view["race"], valid)


def test_a_listed_word_stands_unless_it_is_challenged(tmp_path):
    party, ann, ben, _ = table(tmp_path)
    claim(party, ann, "maple")
    assert ben.view["verdict"]["word"] == "MAPLE" and "tree" in ben.view["verdict"]["meaning"]
    assert "Any challenge?" in party.text()
    vote(ann, True)
    party.pass_time(CHALLENGE_MS - 500)
    assert scores(ben) == [0, 0, 0]
    party.pass_time(600)
    assert scores(ben) == [3, 0, 0] and (ben.view["words0"], ben.view["pool"]) == ("MAPLE", "EX")


@pytest.mark.parametrize(
    ("word", "votes", "score"),
    [
        ("MAPLE", {1: True, 2: True}, 3),
        ("MAPLE", {1: False, 2: False}, -1),
        ("MAPLE", {1: False, 2: True, 0: True}, 3),
        ("MAPLE", {0: False}, -1),
        ("XELP", {1: True, 2: False}, 2),
        ("XELP", {1: False, 2: False}, -1),
    ],
)
def test_the_majority_decides(tmp_path, word, votes, score):
    party, *phones = table(tmp_path)
    claim(party, phones[0], word)
    for seat, valid in votes.items():
        assert phones[0].view["stage"] == "judging"
        vote(phones[seat], valid)
    assert phones[0].view["stage"] == "open" and scores(phones[0])[0] == score


@pytest.mark.parametrize(("word", "score"), [("MAPLE", 3), ("XELP", -1)])
def test_the_dictionary_breaks_a_tie_once_the_time_is_up(tmp_path, word, score):
    party, ann, ben, _ = table(tmp_path)
    claim(party, ann, word)
    vote(ben, False)
    assert ("BE challenges!" in party.text()) == (word == "MAPLE")
    party.pass_time(VOTE_MS)
    assert scores(ann)[0] == score


def test_the_table_and_the_phones_share_one_look_up_of_a_meaning(tmp_path, monkeypatch):
    party, ann, ben, _ = table(tmp_path)
    asked = []
    lobby = module_of(party, "pickpocket.snaffle.screens.lobby")
    monkeypatch.setattr(lobby, "meaning_of", lambda _, word: asked.append(word) or "a tree")
    claim(party, ann, "MAPLE")
    vote(ben, False)
    assert "a tree" in party.text() and ben.view["verdict"]["meaning"] == "a tree"
    assert asked == ["MAPLE"]


def test_the_tables_keys_can_decide_too(tmp_path):
    party, ann, _, _ = table(tmp_path)
    claim(party, ann, "MAPLE")
    party.press("N")
    assert scores(ann) == [-1, 0, 0]


def test_break_pauses_a_vote_which_keeps_its_votes_and_has_its_time_again(tmp_path):
    party, ann, ben, cy = table(tmp_path)
    claim(party, ann, "MAPLE")
    vote(ben, False)
    party.press("BREAK")
    vote(cy, False)
    party.pass_time(VOTE_MS)
    assert (party.view().screen, cy.view["stage"]) == ("Paused", "paused")
    party.press("ENTER")
    party.pass_time(100)
    assert "BE challenges!" in party.text() and cy.view["verdict"]["word"] == "MAPLE"
    assert cy.view["vote"][3] == [None, False, None]
    vote(cy, False)
    assert scores(cy) == [-1, 0, 0]


def test_a_vote_that_is_left_is_claimed_again_and_one_that_is_ended_costs_nothing(tmp_path):
    party, ann, _, _ = table(tmp_path)
    claim(party, ann, "XELP")
    party.press("BREAK", "BREAK")
    assert "Snaffle is waiting" in party.text()
    party.press("S", "ENTER")
    party.pass_time(300)
    ann.do("claim", "XELP", "")
    assert ann.view["stage"] == "judging"
    party.press("BREAK", "END", "Y")
    assert [rank[2] for rank in ann.view["ranks0"]] == [0, 0, 0]


def test_tapped_tiles_say_whose_word_is_stolen_even_with_no_quick_steals(tmp_path):
    party, ann, ben, cy = table(tmp_path, "CATCATRQ", 7)
    top(party).game.rules.quick = False
    for phone in (ann, ben):
        claim(party, phone, "CAT")
        party.press("Y")
        party.pass_time(1600)
    claim(party, cy, "CART", "1:CAT")
    party.press("Y")
    assert [cy.view.get(f"words{seat}") for seat in range(3)] == ["CAT", "", "CART"]


def test_a_typed_steal_asks_the_phone_whose_word_it_means(tmp_path):
    party, ann, ben, cy = table(tmp_path, "CATCATRQ", 7)
    for phone in (ann, ben):
        claim(party, phone, "CAT")
        party.press("Y")
        party.pass_time(1600)
    claim(party, cy, "CART")
    assert cy.view["choices"] == [["CAT", "Ann"], ["CAT", "Ben"]] and "choices" not in ann.view
    ann.do("choose", 1)
    cy.do("choose", 7)
    assert cy.view["stage"] == "typing"
    cy.do("claim", "CAT+R=CART", "")
    cy.do("choose", 0)
    party.press("Y")
    assert scores(cy) == [0, 1, 2]


def test_a_seat_acts_for_no_other_and_a_latecomer_only_watches(tmp_path):
    party, ann, ben, _ = table(tmp_path)
    (late,) = party.join("Di")
    assert (late.view["seat"], late.view["pool"]) == (-1, "MAPLEEX")
    late.pick()
    party.pass_time(300)
    assert ann.view["stage"] == "open"
    ann.pick()
    party.pass_time(300)
    ann.do("type", "MA")
    for other in (ben, late):
        other.do("type", "EX")
        other.do("claim", "ZZZ", "")
    party.press("Q", "ENTER")
    assert ben.view["claim"][:2] == [0, "MA"] and scores(ben) == [0, 0, 0]


def test_a_claim_outlasts_a_reload_and_is_given_up_free_if_the_phone_has_gone(tmp_path):
    party, ann, ben, _ = table(tmp_path)
    ann.pick()
    party.pass_time(300)
    ann.do("type", "MAP")
    ann.link.close()
    party.pass_time(1500)
    ann.connect()
    party.pass_time(100)
    assert ann.view["claim"][:2] == [0, "MAP"]
    ann.dead = True
    party.pass_time(AWAY_MS + 100)
    assert (ben.view["stage"], scores(ben)) == ("open", [0, 0, 0])
    assert "It costs nothing" in party.text() and ben.view["players"][0][3]


def test_a_dead_phones_letter_draws_itself_and_its_vote_is_not_awaited(tmp_path):
    party, ann, ben, cy = table(tmp_path)
    ben.dead = True
    party.pass_time(AWAY_MS + 500)
    assert (ann.view["pool"], ann.view["turn"]) == ("MAPLEEXT", 2)
    claim(party, ann, "XELP")
    vote(cy, True)
    assert scores(ann) == [2, 0, 0]


def test_with_every_phone_gone_the_game_waits_for_them(tmp_path):
    party, ann, ben = table(tmp_path, names=("Ann", "Ben"))
    ann.dead = ben.dead = True
    party.pass_time(20_000)
    assert party.view().screen == "Paused"
    ann.connect()
    party.pass_time(200)
    assert ann.view["stage"] == "paused" and "pool" not in ann.view
    ben.connect()
    party.pass_time(200)
    assert ann.view["stage"] == "open" and ann.view["left"] >= 2


def test_after_a_power_cut_it_goes_on_when_the_phones_are_back(tmp_path):
    party, *phones = table(tmp_path)
    claim(party, phones[1], "MAPLE")
    party.press("Y")
    party = Party(tmp_path)
    assert party.view().screen == "Paused"
    back = [party.join("", token=phone.view["token"])[0] for phone in phones]
    assert [phone.view["seat"] for phone in back] == [0, 1, 2]
    assert (back[0].view["stage"], back[0].view["words1"]) == ("open", "MAPLE")


def test_the_phones_finish_a_game_and_the_next_needs_no_scan(tmp_path):
    party, *phones = table(tmp_path, "MAPLEEX", names=("Al", "Alice", "Alan"))
    claim(party, phones[2], "MAPLE")
    party.press("Y")
    for phone in phones:
        assert party.view().screen == "PartyTable"
        phone.do("finish")
    assert phones[0].view["title"] == ["snaffle.won", "Alan"]
    (late,) = party.join("Di")
    party.pass_time(2000)
    party.press("N")
    records = {each.name: (each.games, each.wins) for each in Roster(party.app.storage).profiles}
    assert records == {"AL": (1, 0), "ALICE": (1, 0), "ALAN": (1, 1)}
    party.press("S", "ENTER")
    assert (late.view["seat"], late.view["left"]) == (3, 105)


def test_a_rematch_seats_a_latecomer_and_takes_up_a_new_handicap(tmp_path):
    party, ann, _ = table(tmp_path, names=("Ann", "Ben"))
    (late,) = party.join("Cy")
    party.room.guests[0].handicap = 2
    party.press("END", "Y")
    party.pass_time(2000)
    party.press("Y")
    assert (ann.view["seat"], late.view["seat"], late.view["left"]) == (0, 2, 105)
    assert [player.bonus for player in top(party).game.players] == [2, 0, 0]


def test_those_who_sat_out_are_offered_the_next_game(tmp_path):
    party, *phones = table(tmp_path, drawn=1, names="ABCDEF")
    party.press("END", "Y")
    party.pass_time(2000)
    party.press("N", "S", "ENTER")
    assert [phone.view["seat"] for phone in phones] == [2, 3, -1, -1, 0, 1]


def test_one_phone_plays_a_computer_and_can_challenge_it(tmp_path):
    party, ann = table(tmp_path, "CATDOGEARQ", 9, names=("Ann",))
    while ann.view["stage"] != "judging":
        party.pass_time(500)
    vote(ann, False)
    assert scores(ann) == [0, -1]


def test_a_game_that_waits_in_the_main_menu_is_left_alone(tmp_path):
    rig = Rig(tmp_path)
    set_up(rig)
    rig.press("SPACE")
    before = {path.name: path.read_bytes() for path in tmp_path.glob("snaffle-*")}
    party, *_ = table(tmp_path)
    party.press("BREAK", "D", "Y")
    assert before and before == {
        path.name: path.read_bytes() for path in tmp_path.glob("snaffle-*")
    }


@pytest.mark.parametrize("seed", range(6))
def test_no_order_of_commands_and_keys_crashes_the_table(tmp_path, seed):
    chance = random.Random(seed)
    party = Party(tmp_path, seed=seed, family=bool(seed % 2))
    phones = party.join("Ann", "Ben", "Cy", "Di", "Ed")[: 1 + seed % 5]
    keys = ["ENTER"] * 4 + [
        *"SLYNDRPW10Q",
        "BREAK",
        "END",
        "UNDO",
        "SPACE",
        "DOWN",
        "RIGHT",
        "HELP",
    ]
    party.press("SL"[seed % 3 == 2], "ENTER")
    for _ in range(500):
        phone = chance.choice(phones)
        view = phone.view
        text = "".join(chance.choices(view.get("pool", "") * 3 + "+=é1 ", k=chance.randrange(5)))
        held = " ".join(
            f"{n}:{word}" for n in range(4) for word in view.get(f"words{n}", "").split()
        )
        number = view.get("race", 0)
        messages = [
            ("draw", view.get("left", 0)), ("draw", view.get("left", 0)), ("type", text),
            ("pick", number, phone.clock()), ("claim", text, held[: chance.randrange(12)]),
            ("choose", chance.randrange(4)), ("vote", number, chance.random() < 0.8),
            ("finish",), ("word", view.get("round", 0), 1, text), ("meaning", text),
        ]  # fmt: skip
        luck = chance.random()
        if not party.app.room:
            break
        if luck < 0.12:
            party.press(chance.choice(keys))
        elif luck < 0.13:
            phone.dead = True
        elif luck < 0.17:
            phone.connect(phone.name)
        else:
            phone.send(*chance.choice(messages))
        party.pass_time(chance.choice((0, 5, 5, 60, 200)))
    assert {phone.bye for phone in phones} <= {None, "removed", "moved", "ended", "wrong_key"}
    assert any(
        f'"stage":"{stage}"' in text
        for stage in ("judging", "typing", "playing")
        for text in phones[0].heard
    )


@pytest.mark.parametrize("unfinished", [True, False])
def test_a_board_opens_its_room_at_power_on_only_for_an_unfinished_game(tmp_path, unfinished):
    party = table(tmp_path)[0] if unfinished else Party(tmp_path)
    rig = Rig(tmp_path)
    rig.app.network = party.app.network
    module_of(rig, "pickpocket.drivers.assembly").resume_party(rig.app)
    rig.run(0)
    assert rig.view().screen == ("Paused" if unfinished else "Welcome")
    assert bool(rig.app.room) == unfinished
