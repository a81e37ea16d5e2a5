"""The phone's page as one gzipped file: markup, styles, scripts, and texts in every language."""

import gzip
import json
import re
from functools import cache
from pathlib import Path

from pickpocket.ui import colours
from pickpocket.ui.texts import DEFAULT_LANGUAGE, LANGUAGES
from pickpocket_host.packing.party import PHONE

PHONE_TEXTS = "phone.txt"  # in each language's folder
_FIRMWARE = PHONE.parents[1]
_SCRIPTS = (
    "parts",
    "link",
    "claim",
    "snaffle",
    "lattice",
    "main",
)  # each after those that it imports
# The handheld's files of texts that a view may name, by what leads the name.
_BORROWED = {
    "snaffle": ("common", "snaffle", "snaffle_verdict", "snaffle_setup"),
    "lattice": ("common", "lattice"),
}
_COLOURS = ("NIGHT", "PANEL", "MIST", "WHITE", "CREAM", "FELT", "RED", "YELLOW", "GREEN", "CYAN")


def _read(path: Path) -> dict[str, str]:
    lines = path.read_text("utf-8").splitlines() if path.exists() else []
    return dict(line.split(" = ", 1) for line in lines if " = " in line)


def phone_texts(language: str) -> dict[str, str]:
    """Any that names a key is the handheld's alone."""
    folder = _FIRMWARE / "languages" / language
    texts = _read(folder / PHONE_TEXTS)
    for game, topics in _BORROWED.items():
        for topic in topics:
            is_games_own = language == DEFAULT_LANGUAGE and topic != "common"
            found = _read((_FIRMWARE / game if is_games_own else folder) / f"texts/{topic}.txt")
            texts |= {f"{game}.{name}": text for name, text in found.items() if "[" not in text}
    return texts


def _styles() -> str:
    def code(colour: int) -> str:
        return f"#{colours.PALETTE[colour]:06x}"

    named = [f"--{name.lower()}:{code(getattr(colours, name))};" for name in (*_COLOURS, "BLUE")]
    seats = [f".c{seat}{{--seat:{code(colour)}}}" for seat, colour in enumerate(colours.SEATS)]
    return f":root{{{''.join(named)}}}{''.join(seats)}" + (PHONE / "page.css").read_text("utf-8")


def _script() -> str:
    """The modules become one, so no two may have the same name at their top."""
    code = "".join((PHONE / f"{name}.js").read_text("utf-8") for name in _SCRIPTS)
    return re.sub(r"^import [^;]*;\n|^export |^ */\*\*.*?\*/", "", code, flags=re.M | re.S)


@cache
def phone_page() -> bytes:
    """The same on every computer."""
    texts = json.dumps({code: phone_texts(code) for code in LANGUAGES}, ensure_ascii=False)
    parts = {"CSS": _styles(), "JS": _script(), "TEXTS": texts.replace("<", "\\u003c")}
    page = (PHONE / "page.html").read_text("utf-8")
    page = re.sub(r"/\*(CSS|JS|TEXTS)\*/", lambda mark: parts[mark[1]], page)
    packed = gzip.compress(re.sub(r"\n\s+", "\n", page).encode(), mtime=0)
    return packed[:9] + b"\xff" + packed[10:]  # that byte names the system that made it
