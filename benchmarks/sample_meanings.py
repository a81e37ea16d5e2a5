"""Draw 300 everyday English words to judge, half of five letters or fewer, with their meanings.

python benchmarks/sample_meanings.py SEED
"""

import argparse
import random

from pickpocket.lexicon.reader import EVERYDAY
from pickpocket_dict.bundles import FOLDER, bundled_path
from pickpocket_dict.definitions import look_up
from pickpocket_dict.image import entries, open_image

EACH = 150
SHORT = 5


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("seed", type=int)
    dice = random.Random(parser.parse_args().seed)
    everyday = [word for word, marks in entries(open_image(bundled_path("en"))) if marks & EVERYDAY]
    words = dice.sample([word for word in everyday if len(word) <= SHORT], EACH)
    words += dice.sample([word for word in everyday if len(word) > SHORT], EACH)
    meanings = look_up(FOLDER / "en.defs", words)
    for word in words:
        print(f"{word}: {meanings.get(word, '(none)')}")


if __name__ == "__main__":
    main()
