import sys
from pathlib import Path

import click

from pickpocket.errors import PickpocketError
from pickpocket_dict.build import save
from pickpocket_dict.bundles import FOLDER, LANGUAGES
from pickpocket_dict.recipes.exceptions import english_exceptions
from pickpocket_dict.recipes.languages import RECIPES
from pickpocket_dict.recipes.packages import Packages


@click.command()
@click.argument("languages", nargs=-1, type=click.Choice([*LANGUAGES, "roots"]))
@click.option("--cache", type=Path, default="build/word-sources", help="Where packages are kept.")
@click.option("--output", type=Path, default=FOLDER, help="Where the images go.")
def main(languages: tuple[str, ...], cache: Path, output: Path) -> None:
    """Rebuild the bundled dictionaries (by default all) from Debian and PyPI packages.

    `roots` rebuilds the root referee's exceptions, from the bundled English dictionary.
    """
    try:
        for language in languages or LANGUAGES:
            if language == "roots":
                data, kept, found = english_exceptions(Packages(cache))
                save(data, output / "en.roots")
                click.echo(f"roots: {kept:,} of {found:,} exceptions in {len(data):,} bytes")
                continue
            draft = RECIPES[language](Packages(cache))
            image = draft.pack()
            save(image, output / f"{language}.ppd")
            click.echo(f"{language}: {len(draft.words):,} words in {len(image):,} bytes")
    except PickpocketError as error:
        click.echo(error, err=True)
        sys.exit(2)


if __name__ == "__main__":
    main()
