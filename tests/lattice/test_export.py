import csv
from datetime import datetime

import pytest

from pickpocket.lexicon.reader import OFFENSIVE
from pickpocket_host.export import scores
from pickpocket_host.export.report import Report
from support.harness import Rig, top
from support.lattice_play import build, enter, hidden_words, open_lattice


@pytest.fixture
def played(tmp_path):
    """Plays and saves a game under a name, and returns the words of its report."""

    def play(name="ZOE"):
        rig = Rig(tmp_path, date=datetime(2026, 12, 25))
        open_lattice(rig)
        build(rig, "STREAEDLP", 3)
        top(rig).game.name = name
        words = [word for word, marks in hidden_words(rig).items() if not marks & OFFENSIVE]
        enter(rig, "LEAP", "DEALER")
        rig.press("BREAK", "END", "S")
        return words

    return play


def test_a_report_as_text_whole_and_in_part(played, pickpocket, tmp_path):
    words = played()
    whole = pickpocket("report", "--data", tmp_path).out
    assert whole.startswith("Lattice D3x300, ZOE, 2026-12-25\n\n  S  T  R\n  E  A  E\n")
    assert set(words) <= set(whole.split()) and "differs" not in whole
    part = pickpocket("report", 1, "--data", tmp_path, "--only", "found").out
    assert part.endswith("\n\nWords found (2)\nDEALER LEAP\n") and "STEAL" not in part


def test_a_page_to_print_keeps_a_name_as_text(played, pickpocket, tmp_path):
    played("<b>&")
    assert pickpocket("report", "--data", tmp_path, "-o", tmp_path / "r.html").status == 0
    page = (tmp_path / "r.html").read_text()
    assert "&lt;b&gt;&amp;" in page and "<b>" not in page and page.count("<td>") == 9


def test_all_that_a_page_shows_stays_text():
    bad = "<i id=x>"
    page = Report(bad, [[bad]], [bad], {f"Found by {bad} alone": [bad]}, {bad: bad}).as_html()
    assert bad not in page and page.count("&lt;i id=x&gt;") == 7


def test_no_cell_is_a_formula():
    row = scores.Row("=a", "+b", "@c", " =d", "1", 1, 2, 3, "-e", False)
    assert scores.as_csv([row]).splitlines()[1] == "'=a,'+b,'@c,' =d,1,1,2,3,'-e,"


@pytest.mark.parametrize(("name", "cell"), [("ZOE", "ZOE"), ("=A1,", "'=A1,"), ("TRUE", "'TRUE")])
def test_scores_as_csv(played, pickpocket, tmp_path, name, cell):
    words = played(name)
    rows = list(csv.DictReader(pickpocket("scores", "--data", tmp_path, "--csv").out.splitlines()))
    assert [row["table"] for row in rows] == ["best", "2026-12-25"]
    assert [rows[0][key] for key in ("name", "category", "found", "hidden", "points")] == [
        *(cell, "D3x300", "2", str(len(words)), "4")
    ]
    assert f"Best: D3x300 (en)\n  1  {name}" in pickpocket("scores", "--data", tmp_path).out


def test_what_cannot_be_exported(played, pickpocket, tmp_path):
    assert "press S" in pickpocket("report", "--data", tmp_path).err
    assert pickpocket("scores", "--data", tmp_path).out == "No scores yet.\n"
    played()
    assert "no report 4, only 1" in pickpocket("report", 4, "--data", tmp_path).err
    (tmp_path / "report-1.sav").write_text("pickpocket 1 0\n{}")
    result = pickpocket("report", "--data", tmp_path)
    assert result == (2, "", "pickpocket: report-1.sav: the file is damaged\n")
