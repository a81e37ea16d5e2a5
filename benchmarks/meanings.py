"""How long the emulated Pico takes to find a word's meaning, with the loading of the code."""

import random
from statistics import median

from on_chip import READERS, measure, show
from reference import row

from pickpocket_dict.bundles import bundled_path
from pickpocket_dict.image import entries, open_image

WORDS = 60
LOOK_UP = """
from pickpocket.lexicon.library import meaning_of
from pickpocket.system.loader import drop_all_but, loaded
lexicon = new_library().open("en")
for word in WORDS:
    gc.collect()
    before = loaded()
    timed("meaning", meaning_of, lexicon, word)
    drop_all_but(before)
"""


def main() -> None:
    short = [word for word, _ in entries(open_image(bundled_path("en"))) if len(word) <= 8]
    words = random.Random(1).sample(short, WORDS)
    runs = [measure(LOOK_UP, reader, WORDS=words) for reader in READERS]
    row(f"{WORDS} English words of up to 8 letters, ms", *READERS)
    show(runs, "median", "meaning", median)
    show(runs, "slowest", "meaning", max)


if __name__ == "__main__":
    main()
