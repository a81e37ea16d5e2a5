"""A Lattice report. A save holds only the words found; the rest are searched for again."""

import textwrap
from collections.abc import Mapping
from dataclasses import dataclass, field
from html import escape
from typing import Any

from pickpocket.lattice.grid import points
from pickpocket.lattice.rules import Round, percent
from pickpocket.lexicon.reader import EVERYDAY, OFFENSIVE, Lexicon
from pickpocket.lexicon.solver import Solver

PARTS = {"missed": "Everyday words missed", "found": "Words found", "rare": "Rarer words missed"}
_STYLE = """
body { font: 11pt/1.4 sans-serif; margin: 2em auto; max-width: 48em; padding: 0 1em }
table { border-spacing: 3px; margin: 1em 0 }
td { border: 1.5px solid; border-radius: 5px; font-size: 18pt; font-weight: bold;
     height: 1.7em; text-align: center; width: 1.7em }
h2 { border-bottom: 1px solid; break-after: avoid; font-size: 13pt }
p { margin: 0 }
ul { columns: 10em; list-style: none; padding: 0 }
small { color: #666 }
ul.defined { columns: 20em }
li { break-inside: avoid }
li i { color: #444; font-size: 9pt }
"""


@dataclass(frozen=True)
class Report:
    title: str
    rows: list[list[str]]
    summary: list[str]
    sections: dict[str, list[str]]
    meanings: dict[str, str] = field(default_factory=dict)

    def as_text(self) -> str:
        lattice = "\n".join(
            "  " + " ".join(f"{tile:2}" for tile in row).rstrip() for row in self.rows
        )
        blocks = [self.title, lattice, "\n".join(self.summary)]
        for heading, words in self.sections.items():
            blocks.append(f"{heading} ({len(words)})\n" + textwrap.fill(" ".join(words), 78))
        return "\n\n".join(block.rstrip() for block in blocks) + "\n"

    def as_html(self) -> str:
        lines = [
            '<!DOCTYPE html>\n<html lang="en">\n<meta charset="utf-8">',
            f"<title>{escape(self.title)}</title>\n<style>{_STYLE}</style>",
            f"<h1>{escape(self.title)}</h1>\n<table>",
            *(f"<tr><td>{'</td><td>'.join(map(escape, row))}</td></tr>" for row in self.rows),
            "</table>",
            *(f"<p>{escape(line)}</p>" for line in self.summary),
        ]
        for heading, words in self.sections.items():
            kind = ' class="defined"' if self.meanings.keys() & words else ""
            lines.append(f"<h2>{escape(heading)} ({len(words)})</h2>\n<ul{kind}>")
            lines += map(self._item, words)
            lines.append("</ul>")
        return "\n".join([*lines, "</html>\n"]).encode("ascii", "xmlcharrefreplace").decode()

    def _item(self, word: str) -> str:
        meaning = f" <i>{escape(self.meanings[word])}</i>" if word in self.meanings else ""
        return f"<li>{escape(word)} <small>{points(len(word))}</small>{meaning}</li>"


def counted(number: int, noun: str) -> str:
    return f"{number} {noun}" + "s" * (number != 1)


def _as_it_was(hidden: dict[str, int], changes: Mapping[str, int], game: Round) -> dict[str, int]:
    """The lattice's words by an earlier edition of the dictionary."""
    letters = set(game.grid.letters) | ({"U"} if game.grid.qu else set())
    for word, marks in changes.items():
        fits = len(word) >= game.shortest and letters.issuperset(word)
        if not marks:
            hidden.pop(word, None)
        elif fits and game.grid.find_path(word) and not (game.grid.qu and word[-1] == "Q"):
            hidden[word] = marks
    return dict(sorted(hidden.items())) if changes else hidden


def make_report(
    state: dict[str, Any],
    lexicon: Lexicon,
    parts: tuple[str, ...] = (),
    changes: Mapping[str, int] | None = None,
) -> Report:
    """With `parts`, only those of PARTS are listed. `changes` undo a later edition's.

    A word that is offensive by either edition is listed only if it was found, and not even then if
    `state` has `family`.
    """
    game, solver = Round(state, lexicon), Solver()
    hidden: dict[str, int] = {}
    solver.start(
        lexicon, game.grid, state["shortest"], lambda w, marks, _: hidden.update({w: marks})
    )
    while solver.step(1 << 28):
        pass
    rude = {word for word, marks in hidden.items() if marks & OFFENSIVE}
    hidden = _as_it_was(hidden, changes or {}, game)
    played = game.found()
    found = dict(played.items())
    if state.get("family"):
        rude |= {word for word, marks in found.items() if marks & OFFENSIVE}
    else:
        rude -= found.keys()
    missed = {
        word: marks
        for word, marks in hidden.items()
        if word not in found and not marks & OFFENSIVE and len(word) <= (state["cut"] or len(word))
    }
    lists = {
        "missed": [word for word, marks in missed.items() if marks & EVERYDAY],
        "found": sorted(found),
        "rare": [word for word, marks in missed.items() if not marks & EVERYDAY],
    }
    total, everyday = state["hidden"], played.everyday
    summary = [
        f"{percent(len(found), total)}: {len(found)} of {counted(total, 'word')}, "
        + counted(played.points, "point"),
        f"Everyday words: {everyday} of {everyday + len(lists['missed'])}",
        f"The list is {'complete' if solver.complete else 'partial'}.",
        f"Code: {state['code']}",
    ]
    if state["helped"]:
        summary.append("Played with hints.")
    if total != (listed := len(found) + len(missed)):
        counts = f"{counted(total, 'word')}, not {listed}"
        summary.append(f"The device counted {counts}: its dictionary differs.")
    sections = {PARTS[part]: lists[part] for part in PARTS if part in (parts or PARTS)}
    for seat, score in enumerate(game.scores() if game.party else ()):
        name = game.names[seat] if game.names else f"Player {seat + 1}"
        handicap = f", with +{game.bonus[seat]} a word" * bool(game.bonus[seat])
        summary.append(f"{name}: {counted(score, 'point')}{handicap}")
        if "found" in (parts or PARTS):
            own = sorted(word for word, _, share in game.lists[seat].compared() if not share)
            sections[f"Found by {name if game.names else name.lower()} alone"] = own
    for heading, words in sections.items():
        sections[heading] = [word for word in words if word not in rude]
    tiles = ["Qu" if state["qu"] and letter == "Q" else letter for letter in game.grid.letters]
    size = game.grid.size
    who = (" & ".join(game.names) or "party") if game.party else state["name"]
    title = ", ".join(filter(None, [f"Lattice {game.category()}", who, state["date"]]))
    return Report(
        title, [tiles[at : at + size] for at in range(0, size**2, size)], summary, sections
    )
