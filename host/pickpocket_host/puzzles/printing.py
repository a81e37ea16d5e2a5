"""Puzzles as a PDF in black and white: a sheet for each, and then their answers."""

import io
import textwrap
import tomllib
from collections.abc import Mapping, Sequence
from importlib.resources import files
from itertools import pairwise

from reportlab.lib.pagesizes import A4, LETTER
from reportlab.pdfbase.pdfmetrics import registerFont, stringWidth
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.pdfgen.canvas import Canvas

from pickpocket_dict.bundles import LANGUAGES
from pickpocket_host.puzzles.making import Puzzle

PAPERS = {"a4": A4, "letter": LETTER}
_PLAIN, _BOLD = "SourceSansPro-Regular", "SourceSansPro-Semibold"
# In points. This much lies within the margins of either paper, whichever the printer holds.
_WIDTH, _HEIGHT = 500, 700
_LARGEST_LATTICE, _LARGEST_TILE = 400, 72
_KEYS_ACROSS, _KEYS_DOWN = 4, 5
_CAPITAL = 0.66  # a capital's height, as a part of the font's size


class _Pages:
    """Places are measured from the top left of the printed area, downwards."""

    def __init__(self, file: io.BytesIO, language: str, paper: str) -> None:
        for font in (_PLAIN, _BOLD):
            registerFont(TTFont(font, str(files("font_source_sans_pro") / "files" / f"{font}.ttf")))
        texts = tomllib.loads((files(__package__) / "texts.toml").read_text("utf-8"))
        self._say: dict[str, str] = texts.get(language, texts["en"])
        self._language, self._paper = language, PAPERS[paper]
        # Its stubs take the font's name for a number.
        self.pdf = Canvas(file, self._paper, invariant=True, initialFontName=_PLAIN)  # type: ignore[arg-type]
        self.pdf.setTitle(self._say["title"])
        self.pdf.setAuthor("")
        self.pdf.setSubject("")
        self.pdf.setCreator("Pickpocket")

    def _begin(self, heading: str) -> None:
        width, height = self._paper
        self.pdf.translate((width - _WIDTH) / 2, (height + _HEIGHT) / 2)
        self._write(heading, 0, 18, 22, _BOLD)

    def _write(
        self, text: str, x: float, y: float, size: float, font: str = _PLAIN, room: float = _WIDTH
    ) -> None:
        """Smaller than `size`, if that is what it takes to fit `room`."""
        self.pdf.setFont(font, min(size, room / stringWidth(text, font, 1)))
        self.pdf.drawString(x, -y, text)

    def _lattice(self, puzzle: Puzzle, left: float, top: float, tile: float, font: str) -> None:
        """The answers' small ones, in the plain font, have only a frame."""
        lines = range(0, puzzle.size + 1, 1 if font == _BOLD else puzzle.size)
        self.pdf.setLineWidth(tile / 45)
        self.pdf.setLineCap(2)
        self.pdf.grid([left + n * tile for n in lines], [-top - n * tile for n in lines])
        self.pdf.setFont(font, size := 0.6 * tile)
        for number, letter in enumerate(puzzle.letters):
            x, y = _middle(number, puzzle.size, tile)
            self.pdf.drawCentredString(left + x, y - top - size * _CAPITAL / 2, letter)

    def sheet(self, puzzle: Puzzle, number: int, shown: Mapping[str, str] | None) -> None:
        say, pdf = self._say, self.pdf
        self._begin(f"{say['title']} {number}")
        self._write(say["name"], 220, 18, 12)
        pdf.setLineWidth(0.6)
        pdf.line(226 + stringWidth(say["name"], _PLAIN, 12), -20, _WIDTH, -20)
        self._write(say["words" if shown else "lengths"], 0, 46, 12, _BOLD)
        self._write(say["how"], 0, 62, 11)

        words = list(puzzle.paths) if shown else sorted(puzzle.paths, key=len)
        longest = max(len(shown[word] if shown else word) for word in words)
        needed = 26 + longest * (6.5 if shown else 12)  # the width of a column
        columns = max(min(4, int(_WIDTH // needed)), -(-len(words) // 11))
        rows = -(-len(words) // columns)
        pitch = min(24, 260 / rows)
        code = textwrap.wrap(" ".join(textwrap.wrap(puzzle.code, 5)), 65)
        if len(puzzle.code) < 10:
            code = [puzzle.code]
        top, bottom = 78, _HEIGHT - 13 * len(code) - 23
        side = min(_LARGEST_LATTICE, _LARGEST_TILE * puzzle.size, bottom - top - rows * pitch - 16)
        self._lattice(puzzle, (_WIDTH - side) / 2, top, side / puzzle.size, _BOLD)

        pdf.setLineWidth(0.6)
        room = _WIDTH / columns - 12
        for index, word in enumerate(words):
            x, y = index // rows * _WIDTH / columns, top + side + 14 + (index % rows + 1) * pitch
            if shown:
                pdf.rect(x, -y, 8, 8)
                self._write(shown[word], x + 14, y, min(13, 0.8 * pitch), room=room - 10)
                continue
            self._write(str(len(word)), x, y, 9)
            step = min(16, (room - 12) / len(word))
            for start in (x + 13 + at * step for at in range(len(word))):
                pdf.line(start, -y, start + 0.75 * step, -y)

        y = _HEIGHT - 13 * len(code)
        self._write(say["code"], 0, y, 10, _BOLD)
        for index, line in enumerate(code):
            self._write(line, 42, y + 13 * index, 10, room=_WIDTH - 42)
        if self._language in LANGUAGES:
            command = f"pickpocket solve --language {self._language} --code {puzzle.code}"
            self._write(command, 42, _HEIGHT, 8, room=_WIDTH - 42)
        pdf.showPage()

    def answers(self, puzzle: Puzzle, number: int, shown: Mapping[str, str]) -> None:
        """A small lattice for each word, with its tiles ringed and joined, the first boldly."""
        pdf, across, down = self.pdf, _WIDTH / _KEYS_ACROSS, (_HEIGHT - 28) / _KEYS_DOWN
        tile = (across - 12) / puzzle.size
        pdf.beginForm(form := f"lattice{number}", -5, -_WIDTH, _WIDTH, 5)
        self._lattice(puzzle, 0, 0, tile, _PLAIN)
        pdf.endForm()
        for index, (word, path) in enumerate(puzzle.paths.items()):
            row, column = divmod(index % (_KEYS_ACROSS * _KEYS_DOWN), _KEYS_ACROSS)
            if not (row or column):
                if index:
                    pdf.showPage()
                self._begin(f"{self._say['title']} {number} – {self._say['answers']}")
            pdf.saveState()
            pdf.translate(column * across + 6, -46 - row * down)
            self._write(shown[word], 0, -4, 10, _BOLD, across - 12)
            points = [_middle(each, puzzle.size, tile) for each in path]
            pdf.setLineWidth(tile / 7)
            pdf.lines([(*one, *other) for one, other in pairwise(points)])
            pdf.setFillGray(0.85)
            for step, point in enumerate(points):
                pdf.setLineWidth(tile / (40 if step else 8))
                pdf.circle(*point, 0.37 * tile, fill=1)
            pdf.setFillGray(0)
            pdf.doForm(form)
            pdf.restoreState()
        pdf.showPage()


def _middle(number: int, size: int, tile: float) -> tuple[float, float]:
    row, column = divmod(number, size)
    return (column + 0.5) * tile, -(row + 0.5) * tile


def pdf_of(
    puzzles: Sequence[Puzzle], shown: Mapping[str, str], language: str, paper: str, lengths: bool
) -> bytes:
    """`shown` has each word as it is to be printed. With `lengths`, only the answers name them."""
    pages = _Pages(file := io.BytesIO(), language, paper)
    for number, puzzle in enumerate(puzzles, 1):
        pages.sheet(puzzle, number, None if lengths else shown)
    for number, puzzle in enumerate(puzzles, 1):
        pages.answers(puzzle, number, shown)
    pages.pdf.save()
    return file.getvalue()
