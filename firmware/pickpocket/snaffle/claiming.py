"""What a person meant by the keys that they pressed for a claim."""

from pickpocket.lexicon.reader import OFFENSIVE
from pickpocket.snaffle.reading import readings
from pickpocket.snaffle.rules import Claim, Misfit

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pickpocket.lexicon.reader import Lexicon
    from pickpocket.snaffle.entry import Entry
    from pickpocket.snaffle.rules import Game


def claims_of(entry: "Entry", game: "Game", lexicon: "Lexicon", family: bool) -> "list[Claim]":
    """What to choose from, the default first. Raises Misfit if there is nothing.

    If it is in doubt who was typing, each is a seat and a text yet to be read, with nothing added.
    The default is then the race's winner.
    """
    tried = _spellings(entry)
    allowed = [text for text in tried if not (family and _is_rude(text, game, lexicon))]
    others = []
    for text in allowed:
        if text != entry.text and lexicon.lookup(text.rpartition("=")[2]):
            others += _fits(game, entry.seat, text)
    shown = _fits(game, entry.seat, entry.text) if entry.text in allowed else []
    listed = (shown if shown and lexicon.lookup(shown[0].word) else []) + others

    lead = entry.lead  # with no race, the letters in doubt were most likely typed
    for text in [lead[at:] + text for at in range(len(lead)) for text in reversed(tried)]:
        marks = entry.text and text not in tried and lexicon.lookup(text.partition("+")[0])
        if not marks or (family and _is_rude(text, game, lexicon)):
            continue
        if not listed or (not marks & OFFENSIVE and _fits(game, entry.seat, text)):
            people = [Claim(seat, text, "") for seat, p in enumerate(game.players) if not p.level]
            people.sort(key=lambda claim: (claim.seat - entry.seat) % len(game.players))
            own = [Claim(entry.seat, entry.text, "")] if entry.text in allowed else []
            return own + people if listed else people + own

    if not listed and allowed != tried:
        raise Misfit("unlisted")
    return listed or shown or readings(game, entry.seat, entry.text, game.rules.quick)


def _spellings(entry: "Entry") -> "list[str]":
    """As it is shown, and then with each choice of the letters that are in doubt."""
    tried = [entry.text]
    for chosen in range(1, 1 << len(entry.doubts)) if entry.text else ():
        text = entry.text
        for index in range(len(entry.doubts) - 1, -1, -1):
            place, letter = entry.doubts[index]
            if chosen >> index & 1:
                text = text[:place] + letter + text[place:]
        if text not in tried:
            tried.append(text)
    return tried


def _fits(game: "Game", seat: int, text: str) -> "list[Claim]":
    try:
        return readings(game, seat, text, game.rules.quick)
    except Misfit:
        return []


def _is_rude(text: str, game: "Game", lexicon: "Lexicon") -> bool:
    """Letters that are added to make a listed word may spell anything."""
    parts = text.replace("=", "+").split("+")
    if len(parts) > 2 and lexicon.lookup(parts[-1]):
        del parts[-2]
    held = [old for _, old in game.corner_words(0) if old != parts[-1]]
    return any(lexicon.lookup(part) & OFFENSIVE for part in parts if part not in held)
