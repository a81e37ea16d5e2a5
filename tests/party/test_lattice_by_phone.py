"""One lattice and one clock for every phone."""

import csv
import io

import pytest
from click.testing import CliRunner

from pickpocket.lattice.grid import points
from pickpocket.lexicon.reader import EVERYDAY, OFFENSIVE
from pickpocket.party import MOST_LETTERS
from pickpocket.party.contest import GRACE_MS
from pickpocket.party.link import MOST_UNANSWERED_BYTES
from pickpocket_host.commands import scores
from support.harness import SIZES, lexicon, top
from support.party import Party, gathered, submit, words_on


def round_of(tmp_path, *names, **options):
    party = Party(tmp_path, **options)
    phones = party.join(*names)
    return party, party.play_lattice(), *phones


def mark(party):
    return top(party).contest.mark


def worth(*words):
    return sum(points(len(word)) for word in words)


def test_no_word_shows_before_the_buzzer_and_shared_ones_are_struck_out(tmp_path):
    party, words, ann, ben = round_of(tmp_path, "Ann", "Ben")
    mine, shared, his = words[:3], words[3], words[-1]
    submit(ann, *mine, shared)
    submit(ben, shared, his)
    assert "4 ANN 2 BEN" in party.text()
    assert not any(word in party.text() or word in "".join(ben.heard) for word in mine)
    party.stop_lattice()
    assert f"Found by several 1 {shared}" in party.text()
    assert ben.view["title"] == ["time_up"] and not gathered(ben.view, "ranks")
    party.pass_time(5000)
    assert f"ANN wins! round total ANN {worth(*mine)} {worth(*mine)} BEN" in party.text()
    assert gathered(ben.view, "found") == [f"{shared}:0", f"{his}:{worth(his)}"]
    missed = [each.partition(":")[0] for each in gathered(ben.view, "missed")]
    everyday = [word for word in words if lexicon().lookup(word) & EVERYDAY]
    assert len(missed[0]) == max(map(len, everyday)) and set(missed) <= set(everyday) - {
        shared,
        his,
    }
    ben.do("meaning", missed[0])
    assert ben.view["meaning"][0] == missed[0] and ben.view["meaning"][1]


def test_the_letters_are_told_only_while_the_clock_runs(tmp_path):
    party = Party(tmp_path)
    (ann,) = party.join("Ann")
    party.press("L", "ENTER")
    party.pass_time(2500)
    letters = top(party).contest.game.grid.letters
    assert letters not in "".join(ann.heard)
    party.pass_time(600)
    assert ann.view["letters"] == letters
    party.press("BREAK")
    assert "letters" not in ann.view and letters[:5] not in party.text()


def test_a_refusal_has_its_reason(tmp_path):
    _, words, ann = round_of(tmp_path, "Ann")
    submit(ann, words[0].lower(), words[0], "AB", "QQQQQ", "1+2", "A" * 200)
    assert [reply[2] for reply in ann.view["replies"]] == [
        "", "found_before", "too_short", "off_board", "off_board", "off_board",
    ]  # fmt: skip
    ann.do("word", ann.view["round"] + 1, 9, words[1])
    assert gathered(ann.view, "found") == words[:1]


def test_a_word_on_its_way_at_the_buzzer_counts_and_a_later_one_does_not(tmp_path):
    party, words, ann, ben, cy = round_of(tmp_path, "Ann", "Ben", "Cy")
    top(party).contest.ends = party.ms + 1000
    cy.dead, ann.up = True, 900
    party.pass_time(980)
    ann.send("word", mark(party), 0, words[0])
    party.pass_time(GRACE_MS + 100)
    ben.do("word", ben.view["round"], 0, words[1])
    assert gathered(ben.view, "ranks") == [
        ["Ann", 0, worth(words[0]), worth(words[0])], ["Ben", 1, 0, 0], ["Cy", 2, 0, 0],
    ]  # fmt: skip


def test_totals_run_on_and_a_latecomer_joins_the_next_round(tmp_path):
    party, first, ann, ben = round_of(tmp_path, "Ann", "Ben")
    (cy,) = party.join("Cy")
    submit(ann, first[0])
    submit(cy, first[1])
    assert cy.view["seat"] == -1
    party.stop_lattice()
    party.press("BREAK", "P", "DOWN", "DOWN", "RIGHT", "RIGHT", "BREAK")
    second = party.play_lattice()
    submit(ann, second[0])
    submit(cy, second[1])
    party.stop_lattice()
    totals = {rank[0]: rank[3] for rank in gathered(ben.view, "ranks")}
    assert totals == {"Ann": worth(first[0], second[0]), "Ben": 0, "Cy": worth(second[1]) + 2}


def test_after_a_power_cut_the_round_goes_on_with_its_words_and_its_time(tmp_path):
    party, words, ann, ben = round_of(tmp_path, "Ann", "Ben")
    party.pass_time(20_000)
    submit(ann, *words[:3])
    party.pass_time(3100)
    party = Party(tmp_path)
    (ann,) = party.join("", token=ann.view["token"])
    assert "Waiting for the phones" in party.text() and gathered(ann.view, "found") == words[:3]
    party.join("", token=ben.view["token"])
    party.pass_time(3000)
    assert ann.view["stage"] == "playing" and 155_000 < top(party).contest.game.ms_left() <= 160_000


def test_whoever_takes_a_removed_players_name_does_not_get_their_words(tmp_path):
    party, words, ann, _ = round_of(tmp_path, "Ann", "Ben")
    submit(ann, words[0])
    ann.do("leave")
    (other,) = party.join("Ann")
    assert other.view["seat"] == -1 and words[0] not in "".join(other.heard)


def test_the_host_can_let_a_player_in_on_another_phone_with_their_words_and_total(tmp_path):
    party, words, ann, _ = round_of(tmp_path, "Ann", "Ben")
    party.room.guests[0].total = 7
    submit(ann, words[0])
    assert party.join("Ann")[0].bye == "name_taken"
    party.press("BREAK", "BREAK", "P", "ENTER", "DOWN", "ENTER", "BREAK", "L", "ENTER")
    assert ann.bye == "moved" and party.join("", token=ann.view["token"])[0].bye == "no_name"
    new, third = party.join("ann", "Ann")
    assert gathered(new.view, "found") == words[:1] and third.bye == "name_taken"
    party.stop_lattice()
    assert gathered(new.view, "ranks")[0] == ["Ann", 0, worth(words[0]), 7 + worth(words[0])]


def test_a_family_s_round_takes_and_shows_no_offensive_word(tmp_path):
    party, _, ann = round_of(tmp_path, "Ann", family=True)
    contest = top(party).contest
    contest.game.grid = type(contest.game.grid)("SHIT", 5)
    submit(ann, "SHIT")
    assert ann.view["replies"] == [[0, "", "unlisted", 0]]
    party.stop_lattice()
    ann.do("meaning", "SHIT")
    assert ann.view["meaning"][1] == ""
    assert not any(
        lexicon().lookup(w.split(":")[0]) & OFFENSIVE for w in gathered(ann.view, "missed")
    )


def test_the_longest_list_is_cut_off_and_reaches_its_phone_in_small_parts(tmp_path):
    party = Party(tmp_path, seed=3)
    (ann,) = party.join("Ann")
    party.press("L", "DOWN", "RIGHT", "BREAK")
    party.play_lattice()
    game = top(party).contest.game
    game.grid = type(game.grid)("SERSPATGLINESERSDANTELOCRIESTMAEDRIS", 6)
    for word in words_on(game.grid.letters):
        ann.send("word", mark(party), 0, word)
        party.pass_time(55)
    found = gathered(ann.view, "found")
    assert ann.view["replies"][-1][2] == "no_room" and len("  ".join(found)) > MOST_LETTERS - 30
    party.stop_lattice()
    ann.connect()
    party.pass_time(300)
    assert len(gathered(ann.view, "found")) == len(found)
    assert max(map(len, ann.heard)) < MOST_UNANSWERED_BYTES + 50


def test_a_small_screen_shows_a_class_by_turns(tmp_path):
    party = Party(tmp_path, size="240x135")
    names = {f"P{number}" for number in range(30)}
    party.join(*names)
    party.play_lattice()
    for wait in (4000, 5000):  # the counts, and then the ranks
        first = set(party.text().split()) & names
        party.pass_time(wait)
        assert set(party.text().split()) & names == names - first
        if wait == 4000:
            party.stop_lattice()


@pytest.mark.parametrize(
    ("size", "words", "count"),
    [(size, "en", 8) for size in SIZES]
    + [("320x240", words, 30) for words in ("en", "de")]
    + [("240x135", "fr", 30)]
    + [("320x240", words, 3) for words in ("fr", "nl", "es")],
)
def test_every_screen_fits(tmp_path, size, words, count):
    party = Party(tmp_path, size=size, words=words)
    party.press("HELP", *["ENTER"] * 12, "BREAK")
    while party.view().screen != "Hall":
        party.press("N" if party.view().screen == "Confirm" else "BREAK")
    party.press("L", "ENTER", "ENTER", "BREAK")
    phones = party.join(*(f"Wilhelmina{n}" for n in range(count)))
    party.press("BREAK", "N", "P", "RIGHT", "ENTER", "DOWN", "UP", "ENTER", "N", "UP", "BREAK")
    party.press("S", "DOWN", *["RIGHT"] * 7, "BREAK", "L", *["DOWN"] * 4, "ENTER", "N", "BREAK")
    found = party.play_lattice()
    for number, phone in enumerate(phones):
        for word in found[number : number + 12]:
            phone.send("word", mark(party), 0, word)
    party.press("A", "BREAK", "BREAK", "L", "DOWN", "UP", "ENTER")
    party.stop_lattice()
    party.text()
    party.pass_time(5000)
    party.press("A", "A", "A", "A", "W", "RIGHT", "BREAK", "BREAK")
    assert party.seen >= {"Hall", "People", "Seating", "RoundSetup", "Buzzer", "Ranking", "Lists"}


def test_the_results_export_with_names_as_text(tmp_path):
    party, words, ann, ben, _ = round_of(tmp_path, "=1+2", 'Zoë, "B"', "007")
    submit(ann, *words[:2])
    submit(ben, words[1], *sorted(words[2:], key=len)[-2:])
    party.stop_lattice()
    party.press("ENTER", "BREAK", "BREAK", "Y")
    out = tmp_path / "class.csv"
    CliRunner().invoke(scores.command, ["--party", "--data", tmp_path, "-o", out])
    rows = list(csv.DictReader(io.StringIO(out.read_text("utf-8-sig"))))
    assert [(row["name"], row["place"], row["words"]) for row in rows] == [
        ('Zoë, "B"', "1", "3"), ("'=1+2", "2", "2"), ("'007", "3", "0"),
    ]  # fmt: skip
    assert (rows[1]["own_words"], rows[1]["struck_out"]) == (words[0], words[1])
    assert "Zoë" in CliRunner().invoke(scores.command, ["--party", "--data", tmp_path]).output
