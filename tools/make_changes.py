"""Record how the bundled dictionaries differ from those of the last release.

    python tools/make_changes.py EDITION FOLDER

FOLDER is that release's `bundled` folder, and EDITION is its number in lexicon/library.py. Run it
after every rebuild of an image, and raise the number once for the next release.
"""

import sys
from pathlib import Path

from pickpocket_dict.bundles import FOLDER, LANGUAGES, bundled_path
from pickpocket_dict.editions import pack_changes
from pickpocket_dict.image import entries, open_image


def main() -> None:
    if len(sys.argv) != 3 or not sys.argv[1].isdecimal():
        raise SystemExit(__doc__)
    for language in LANGUAGES:
        if (released := Path(sys.argv[2], f"{language}.ppd")).exists():
            before, now = (dict(entries(open_image(p))) for p in (released, bundled_path(language)))
            data = pack_changes(released.with_suffix(".changes"), int(sys.argv[1]), before, now)
            (FOLDER / f"{language}.changes").write_bytes(data)


if __name__ == "__main__":
    main()
