"""The manual's examples run, and its links lead somewhere."""

import re
from pathlib import Path

ROOT = Path(__file__).parents[2]


def block(page, language=""):
    """The page's first fenced block in that language."""
    fenced = re.findall(
        r"^```(\w*)\n(.*?)^```", (ROOT / "docs" / page).read_text("utf-8"), re.S | re.M
    )
    return next(text for kind, text in fenced if kind == language)


def test_the_python_example():
    names = {}
    exec(block("python.md", "python"), names)
    assert names["words"]


def test_the_record_and_its_json(pickpocket):
    result = pickpocket("replay", "-", "--json", stdin=block("snaffle.md"))
    assert result.out == block("snaffle.md", "json")


def test_the_key_script(pickpocket, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("race.keys").write_text(block("simulator.md"))
    assert pickpocket("play", "--script", "race.keys").status == 0 and Path("race.png").exists()


def test_links():
    for page in [ROOT / "README.md", *(ROOT / "docs").glob("*.md")]:
        for path, anchor in re.findall(
            r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")
        ):
            target = page.parent / path if path else page
            assert target.exists(), (page.name, path)
            if anchor:
                headings = re.findall(r"^#+ (.*)", target.read_text("utf-8").lower(), re.M)
                slugs = [re.sub(r"[^\w -]", "", text).replace(" ", "-") for text in headings]
                assert anchor in slugs, (page.name, anchor)
