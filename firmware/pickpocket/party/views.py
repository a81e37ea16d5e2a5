"""What a phone is shown of each game. phone/ draws these.

A text is its name, led by its game's if it is not in phone.txt, and then its values. Times
are the room's ticks. Nothing in a view may change once it has been made.
"""

from pickpocket.party.contest import BUZZED, PLAYING, READY
from pickpocket.party.results import in_chunks
from pickpocket.snaffle.match import (
    CHOOSING,
    FAILED,
    HELD_BACK,
    HINTED,
    JUDGING,
    OPEN,
    TOOK,
)
from pickpocket.snaffle.race import NOBODY

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any

    from pickpocket.party.contest import Contest
    from pickpocket.party.guests import Guest
    from pickpocket.party.link import View
    from pickpocket.party.racing import PhoneMatch
    from pickpocket.snaffle.advice import Remark
    from pickpocket.snaffle.match import News
    from pickpocket.snaffle.rules import Claim

    Text = tuple[Any, ...]
    Rank = tuple[str, int, int, int | None]  # a name, its colour, its points, and any running total

_STAGES = ("open", "typing", "choosing", "judging")
_RANKS_IN_A_PART = 10


def name_at(match: "PhoneMatch", seat: int) -> str:
    guest = match.guest(seat)
    return guest.name if guest else match.view.game.players[seat].initials


def _victims(match: "PhoneMatch", claim: "Claim") -> str:
    return " & ".join(sorted({name_at(match, owner) for owner, _ in claim.stolen()}))


def told(match: "PhoneMatch", news: "News") -> "Text | None":
    claim, game = news.claim, match.view.game
    if news.kind == HINTED and claim:
        hint = "snaffle.hint_steal" if claim.taken else "snaffle.hint_word"
        return hint, claim.olds() or claim.word[0], len(claim.word)
    if news.kind == HINTED:
        return ("snaffle.nothing_yet" if game.left() else "nothing_more",)
    if news.reason == "given_up":
        return news.reason, name_at(match, match.view.seat)
    if news.kind == FAILED and news.seat == NOBODY:
        return "snaffle." + news.reason, news.detail
    if news.kind == FAILED:
        return "snaffle.penalty", name_at(match, news.seat), ("snaffle." + news.reason, news.detail)
    if news.kind == TOOK and claim:
        verb = "snaffle.stole" if claim.stolen() else "snaffle.made"
        return verb, name_at(match, news.seat), claim.word, _victims(match, claim)
    return ("snaffle.held_back", name_at(match, news.seat)) if news.kind == HELD_BACK else None


def verdict(match: "PhoneMatch", remarks: "Sequence[Remark]", meaning: str) -> "dict[str, Any]":
    claim, shown = match.view.claims[0], match.view.game.shown
    written = "+".join(map(shown, claim.written().split("+")))
    source = "steals" if claim.stolen() else "grows" if claim.taken else "from_pool"
    story = "snaffle." + source, name_at(match, claim.seat), written, _victims(match, claim)
    lines = [(r.vote, ("snaffle." + r.name, "*" if "*" in written else r.detail)) for r in remarks]
    return {"word": claim.word, "story": story, "remarks": lines, "meaning": meaning}


def of_table(match: "PhoneMatch", seat: int, paused: bool) -> "View":
    """`seat` is NOBODY for somebody who watches."""
    view, game = match.view, match.view.game
    stage = "paused" if paused else _STAGES[view.stage]
    shown: View = {"screen": "snaffle", "seat": seat, "stage": stage, "race": match.number}
    shown["players"] = [
        (name_at(match, at), p.colour, p.score(), match.is_gone(at), at in match.finished)
        for at, p in enumerate(game.players)
    ]
    if paused:  # which hides the letters
        return shown
    shown.update(pool=game.pool, left=game.left(), turn=game.turn())
    for at, player in enumerate(game.players):
        words = [("." if game.is_safe(at, w) else "") + game.shown(w) for w in player.words]
        shown["words%d" % at] = " ".join(words)
    if match.coming is not None:
        shown["coming"] = game.letters[game.drawn], match.coming
    if view.stage != OPEN:
        limit = view.seconds_left if game.rules.limit else None
        shown["claim"] = view.seat, view.text, limit
        shown["margin"] = view.rival, view.margin, match.doubt()
    if view.stage == CHOOSING and seat == view.seat:
        shown["choices"] = [
            ("+".join(game.shown(old) for _, old in each.taken), name_at(match, each.taken[0][0]))
            for each in view.claims
            if each.taken
        ]
    if view.stage == JUDGING:
        votes = [match.votes.get(at) for at in range(len(game.players))]
        shown["vote"] = view.ruling, match.deadline(), match.challenger, votes
    return shown


def _with_parts(shown: "View", name: str, parts: "Sequence[object]") -> "View":
    for number, part in enumerate(parts):
        shown["%s%d" % (name, number)] = part
    return shown


def of_contest(contest: "Contest", guest: "Guest") -> "View":
    """The letters only while the clock runs, and nobody's words but their own."""
    game, seat, stage = contest.game, contest.seat_of(guest), contest.stage
    names = {READY: "ready", PLAYING: "playing", BUZZED: "buzzed"}
    shown: View = {"screen": "lattice", "seat": seat, "stage": names.get(stage, "paused")}
    shown.update(round=contest.number, size=game.grid.size, shortest=game.shortest)
    shown["clock"] = contest.starts, contest.ends
    if stage in (PLAYING, BUZZED):
        shown["letters"] = game.grid.letters
    if seat >= 0:
        words = game.lists[seat]
        shown["replies"] = contest.replies[seat]
        shown["points"] = words.points + words.count * game.bonus[seat]
        _with_parts(shown, "found", in_chunks([word for word, _ in words.items()]))
    return shown


def of_result(title: "Text", ranks: "list[Rank]") -> "View":
    starts = range(0, len(ranks), _RANKS_IN_A_PART)
    parts = [ranks[at : at + _RANKS_IN_A_PART] for at in starts]
    return _with_parts({"screen": "result", "title": title}, "ranks", parts)


def add_own_words(shown: "View", contest: "Contest", guest: "Guest") -> None:
    """Each word has its points after it; one that was struck out has none."""
    game, seat = contest.game, contest.seat_of(guest)
    shown.update(letters=game.grid.letters, size=game.grid.size)
    if seat >= 0:
        found = [
            "%s:%d" % (game.shown(word, marks), 0 if share else contest.worth(seat, word))
            for word, marks, share in game.lists[seat].compared()
        ]
        _with_parts(shown, "found", in_chunks(found))
        missed = ["%s:%d" % (word, contest.worth(seat, word)) for word in contest.missed(seat)]
        _with_parts(shown, "missed", in_chunks(missed))
