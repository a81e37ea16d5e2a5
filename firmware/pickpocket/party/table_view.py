"""What a phone is shown of Snaffle."""

from pickpocket.snaffle.match import CHOOSING, FAILED, HELD_BACK, HINTED, JUDGING, OPEN, TOOK
from pickpocket.snaffle.race import NOBODY

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from pickpocket.party.racing import PhoneMatch
    from pickpocket.party.views import Text, View
    from pickpocket.snaffle.match import News
    from pickpocket.snaffle.rules import Claim

_STAGES = ("open", "typing", "choosing", "judging")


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


def verdict(match: "PhoneMatch", meaning: str) -> "dict[str, Any]":
    claim, shown = match.view.claims[0], match.view.game.shown
    written = "+".join(map(shown, claim.written().split("+")))
    source = "steals" if claim.stolen() else "grows" if claim.taken else "from_pool"
    story = "snaffle." + source, name_at(match, claim.seat), written, _victims(match, claim)
    lines = [
        (each.vote, ("snaffle." + each.name, "*" if "*" in written else each.detail))
        for each in match.remarks
    ]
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
    if seat != NOBODY:
        shown["known"] = game.players[seat].initials
    if paused:  # which hides the letters
        return shown
    shown.update(pool=game.pool, left=game.left(), turn=game.turn(), awaited=match.awaited())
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
