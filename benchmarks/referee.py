"""The referee's agreement with labelled steals. `referee.py L SEED` draws new ones to label."""

import random
import sys
from collections import Counter
from collections.abc import Callable, Iterator
from itertools import islice
from pathlib import Path

from pickpocket.lexicon.reader import EVERYDAY
from pickpocket.snaffle.roots import judge
from pickpocket_dict.bundles import LANGUAGES, bundled_path
from pickpocket_dict.image import entries, open_image

FOLDER = Path(__file__).parents[1] / "tests/referee"
DRAWN = 200
# Most steals scramble the old word and are easy to judge, so those that show it are favoured.
SHAPES: dict[Callable[[str, str], bool], int] = {
    lambda old, new: new.startswith(old) and new != old + "S": 4,
    lambda old, new: old in new[1:]: 3,
    lambda old, new: len(old) > 4 and old[:-2] in new and old not in new: 2,
    lambda old, new: old[:3] not in new: 1,
}


def steals(language: str, seed: int) -> Iterator[tuple[str, str]]:
    """Among everyday words, and with no help from the referee."""
    dice = random.Random(seed)
    marked = entries(open_image(bundled_path(language)))
    words = [word for word, marks in marked if marks & EVERYDAY and 3 <= len(word) <= 12]
    letters = [(word, set(word)) for word in words]
    while True:
        (fits,) = dice.choices(list(SHAPES), list(SHAPES.values()))
        olds: list[str] = []
        while not olds:
            new = dice.choice(words)
            tiles = Counter(new)
            fitting = (old for old, its in letters if its <= tiles.keys() and fits(old, new))
            olds = [old for old in fitting if Counter(old) < tiles]
        yield dice.choice(olds), new


def agreement(language: str, name: str) -> str:
    lexicon = open_image(bundled_path(language))
    pairs = [line.split() for line in (FOLDER / name).read_text("utf-8").splitlines()[1:]]
    cells = []
    for label in ("same", "different"):
        verdicts = [judge(old, new, lexicon)[0] for old, new, its in pairs if its == label]
        agreed = verdicts.count(label == "same")
        cells.append(f"{agreed} of {len(verdicts)} ({agreed / len(verdicts):.0%})")
    return f"| `{name}` | {' | '.join(cells)} |"


def main() -> None:
    if len(sys.argv) == 3:
        for pair in islice(steals(sys.argv[1], int(sys.argv[2])), DRAWN):
            print(*pair, sep="\t")
        return
    print("| Model-labelled steals | Same | Different |\n|---|--:|--:|")
    for language in LANGUAGES:
        print(agreement(language, f"drawn-{language}.tsv"))
    for name in ("pairs-held-out.tsv", "pairs-tuning.tsv"):
        print(agreement("en", name))


if __name__ == "__main__":
    main()
