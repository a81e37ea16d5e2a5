"""Makes ready all that the table shows while it is asked about a claim."""

from pickpocket.snaffle.advice import advise
from pickpocket.snaffle.rules import points
from pickpocket.ui.colours import CYAN, GREEN, MIST, WHITE, YELLOW
from pickpocket.ui.font import TEXT, font
from pickpocket.ui.screen import is_large

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pickpocket.snaffle.rules import Claim
    from pickpocket.snaffle.screens.layout import Layout
    from pickpocket.snaffle.screens.table import Table

_MOST_FLYING = 6
_TIGHT_LINE = 10
_LARGE_LINE, _LARGE_ANSWERS = 30, 84  # in large text: the height of a line, and their width
_LONGEST_LARGE = 80  # characters in such a line
_LAYOUTS = ((72, TEXT[1:]), (54, TEXT[2:]))  # the answers' width, and the question's fonts


def verdict_lines(table: "Table", claim: "Claim") -> "list[tuple[str, int]]":
    """The question, the claim and the remarks on it, each with its colour."""
    say, ruling, lobby = table.say, table.view.ruling, table.lobby
    question = say("is_it_valid" if ruling is None else "ruled_%d" % ruling)
    source = "steals" if claim.stolen() else "grows" if claim.taken else "from_pool"
    written = "+".join(map(table.game.shown, claim.written().split("+")))
    story = say(source, table.name(claim.seat), written, table.victims(claim))
    lines = [(question, WHITE), (story, table.layout.corners[claim.seat].colour)]
    for remark in advise(claim, lobby.lexicon, lobby.house_words):
        vote = remark.vote
        mark, colour = ("? ", MIST) if vote is None else ("✓ ", GREEN) if vote else ("✗ ", YELLOW)
        detail = "*" * len(remark.detail) if "*" in written else remark.detail  # it may be the root
        lines.append((mark + say(remark.name, detail), colour))
    return lines


def ask(table: "Table", claim: "Claim") -> None:
    say, lines = table.say, verdict_lines(table, claim)
    is_known = lines[2][1] == GREEN
    (_place_large if is_large(table.app) else _place)(table, lines)
    bonus = table.game.players[claim.seat].bonus
    gain = points(claim.word) + bonus
    for owner, old in claim.taken:
        if owner == claim.seat:
            gain -= points(old) + bonus
    table.answers = [
        ("Y", say("yes_key"), "%s %+d" % (say("yes_button"), gain)),
        ("N", "N", say("no_button") + " -1"),
    ]
    if not is_known:
        table.answers.append(("R", "R", say("remember")))
    table.layout.flights = _starts(table.layout, claim)


def _place(table: "Table", lines: "list[tuple[str, int]]") -> None:
    """Room is kept for the meaning under the lines. Where there is none, it takes the third's."""
    c, y = table.app.canvas, table.layout.strip[1]
    wide, question_fonts = _LAYOUTS[c.layout]
    width, height = c.width - wide - 5, c.full_height - y
    table.lines = []
    table.answers_rect = (c.width - wide, y, wide, height)
    pitch, table.meaning_rows = height // max(3, len(lines)), 0
    if table.lobby.lexicon.has_meanings():
        lead = lines.pop(2)[0][:2] if (len(lines) + 1) * _TIGHT_LINE > height else ""
        rows = table.meaning_rows = 2 if (len(lines) + 2) * _TIGHT_LINE <= height else 1
        pitch = height // (len(lines) + rows)
        table.lines.append((lead, (3, y + len(lines) * pitch, width, rows * pitch), CYAN, c.small))
    for index, (text, colour) in enumerate(lines):
        while font("plain6").width(text) >= width:
            text = text.rstrip(".")[:-1] + ".."
        fonts = c.small if index else question_fonts
        table.lines.insert(index, (text, (3, y + index * pitch, width, pitch), colour, fonts))


def _place_large(table: "Table", lines: "list[tuple[str, int]]") -> None:
    """Over the whole screen, with the meaning beside the answers."""
    c, top = table.app.canvas, len(lines) * _LARGE_LINE + 4
    width, height = c.width - _LARGE_ANSWERS, c.full_height - top
    table.answers_rect = (width, top, _LARGE_ANSWERS, height)
    table.lines = [
        (text[:_LONGEST_LARGE], (3, 2 + index * _LARGE_LINE, c.width - 6, _LARGE_LINE), ink, TEXT)
        for index, (text, ink) in enumerate(lines)
    ]
    table.meaning_rows = height // _TIGHT_LINE if table.lobby.lexicon.has_meanings() else 0
    table.lines.append(("", (3, top, width - 8, height), CYAN, TEXT))


def _starts(layout: "Layout", claim: "Claim") -> "list[tuple[str, int, int]]":
    """Its tiles fly to the claimer's corner: from other corners, and from the pool."""
    starts: list[tuple[str, int, int]] = []
    for owner, old in claim.taken:
        for word, x, y in layout.corners[owner].places():
            if word == old:
                starts += [(each, x + layout.flying_size * at, y) for at, each in enumerate(old)]
                break
    pool = layout.game.pool
    for letter in claim.added:
        row, column = divmod(pool.index(letter), layout.across)
        pool = pool.replace(letter, " ", 1)
        starts.append((letter, layout.left + column * layout.size, row * layout.size))
    return starts[-_MOST_FLYING:]
