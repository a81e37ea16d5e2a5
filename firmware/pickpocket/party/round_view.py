"""What a phone is shown of Lattice."""

from pickpocket.party.contest import BUZZED, PLAYING, READY
from pickpocket.party.results import in_chunks
from pickpocket.party.views import add_parts

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pickpocket.party.contest import Contest
    from pickpocket.party.guests import Guest
    from pickpocket.party.views import View

_MOST_MISSED = 40


def of_contest(contest: "Contest", guest: "Guest") -> "View":
    """The letters only while the clock runs, and nobody's words but their own."""
    game, seat, stage = contest.game, contest.seat_of(guest), contest.stage
    names = {READY: "ready", PLAYING: "playing", BUZZED: "buzzed"}
    shown: View = {"screen": "lattice", "seat": seat, "stage": names.get(stage, "paused")}
    shown.update(round=contest.mark, size=game.grid.size, shortest=game.shortest)
    shown["clock"] = contest.starts, contest.ends
    if stage in (PLAYING, BUZZED):
        shown["letters"] = game.grid.letters
    if seat >= 0:
        words = game.lists[seat]
        shown["replies"] = contest.replies[seat]
        shown["points"] = words.points + words.count * game.bonus[seat]
        add_parts(shown, "found", in_chunks([word for word, _ in words.items()]))
    return shown


def own_words(contest: "Contest", guest: "Guest", longest: "list[str]") -> "View":
    """Each word has its points after it; one that was struck out has none."""
    game, seat = contest.game, contest.seat_of(guest)
    shown: View = {"round": contest.mark}
    found = [
        "%s:%d" % (game.shown(word, marks), 0 if share else contest.worth(seat, word))
        for word, marks, share in game.lists[seat].compared()
    ]
    add_parts(shown, "found", in_chunks(found))
    longest = [word for word in longest if word not in game.lists[seat]][:_MOST_MISSED]
    missed = ["%s:%d" % (word, contest.worth(seat, word)) for word in longest]
    add_parts(shown, "missed", in_chunks(missed))
    return shown
