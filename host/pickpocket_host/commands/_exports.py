"""The `scores` and `report` commands, for any folder of saves: the simulator's or a device's."""

from collections.abc import Callable
from contextlib import closing
from itertools import chain
from pathlib import Path
from typing import Any

import click

from pickpocket.errors import PickpocketError
from pickpocket.lattice.saving import REPORT
from pickpocket.lexicon.reader import OFFENSIVE
from pickpocket_dict.bundles import LANGUAGES, bundled_path
from pickpocket_dict.definitions import definitions_for, look_up
from pickpocket_dict.editions import changes_since
from pickpocket_dict.image import open_image
from pickpocket_host.export import party, scores
from pickpocket_host.export.report import PARTS, make_report
from pickpocket_host.export.saves import is_for_family, read_save, report_fields, saved_names
from pickpocket_host.export.standings import with_standings

Command = Callable[..., Any]

data_option = click.option(
    "--data",
    "saves",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    callback=lambda ctx, option, folder: folder or Path(click.get_app_dir("pickpocket")),
    metavar="DIR",
    help="The folder that was given to `play --data`.",
)
_output_option = click.option(
    "-o", "--output", type=click.Path(dir_okay=False, path_type=Path), help="Write to this file."
)


def score_options(command: Command) -> Command:
    """Adds the options that `export_scores` takes by name."""
    as_csv = click.option("--csv", "as_csv", is_flag=True, help="As CSV; the default for -o X.csv.")
    of_party = click.option(
        "--party", "of_party", is_flag=True, help="Only the rounds that were played on phones."
    )
    return as_csv(of_party(_output_option(command)))


def report_options(command: Command) -> Command:
    """Adds the argument and options that `export_report` takes by name."""
    for option in (
        _output_option,
        click.option("--dict", "image", type=Path, metavar="IMAGE", help="If it was your own."),
        click.option(
            "--only", type=click.Choice(list(PARTS)), multiple=True, help="List just this part."
        ),
        click.option("--html", is_flag=True, help="A page to print; the default for -o X.html."),
        click.argument("number", type=int, required=False),
    ):
        command = option(command)
    return command


def _deliver(text: str, output: Path | None) -> None:
    if output:
        output.write_text(text, "utf-8", "backslashreplace")
    else:
        click.echo(text, nl=False)


def export_scores(saves: Path, as_csv: bool, of_party: bool, output: Path | None) -> None:
    """Exits with 1 if a save had to be left out."""
    as_csv = as_csv or (output is not None and output.suffix.lower() == ".csv")
    if of_party:
        _deliver((party.as_csv if as_csv else party.as_text)(list(party.party_rows(saves))), output)
        return
    faults: list[str] = []
    rows = list(scores.score_rows(saves, faults))
    text = scores.as_csv(rows) if as_csv else scores.as_text(rows)
    text += "" if as_csv else scores.party_standings(saves, faults)
    _deliver(with_standings(text, saves, as_csv, faults), output)
    for fault in faults:
        click.echo(f"pickpocket: {fault}; its scores are left out", err=True)
    if faults:
        click.get_current_context().exit(1)


def export_report(
    saves: Path,
    number: int | None,
    html: bool,
    only: tuple[str, ...],
    image: Path | None,
    output: Path | None,
) -> None:
    tails = [name.removeprefix(REPORT) for name in saved_names(saves, REPORT)]
    numbers = sorted(int(tail) for tail in tails if tail.isdecimal())
    if not numbers:
        raise PickpocketError("no report has been saved: press S after a game of Lattice")
    if number is not None and number not in numbers:
        raise PickpocketError(f"there is no report {number}, only {', '.join(map(str, numbers))}")
    state = read_save(saves, f"{REPORT}{number or numbers[-1]}", report_fields)
    if not image and state["words"] not in LANGUAGES:
        raise PickpocketError(
            f"that game used the dictionary {state['words']}: give it with --dict"
        )
    changes = {} if image else changes_since(state["words"], state.get("edition", 1))
    image = image or bundled_path(state["words"])
    with closing(open_image(image)) as lexicon:
        report = make_report(state | {"family": is_for_family(saves)}, lexicon, only, changes)
        defined = [w for w in chain(*report.sections.values()) if not lexicon.lookup(w) & OFFENSIVE]
    html = html or (output is not None and output.suffix.lower() in (".html", ".htm"))
    if html and (path := definitions_for(image, lexicon.language)):
        try:
            report.meanings.update(look_up(path, defined))
        except PickpocketError as error:
            click.echo(f"pickpocket: {error}; the report goes without them", err=True)
    _deliver(report.as_html() if html else report.as_text(), output)
