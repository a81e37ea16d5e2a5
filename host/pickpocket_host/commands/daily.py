import json
from contextlib import closing
from datetime import date, datetime
from pathlib import Path

import click

from pickpocket.lattice.daily import daily_lattice
from pickpocket_dict.image import open_image
from pickpocket_host.commands._options import calendar_date, dictionary_options


@click.command()
@click.argument("day", metavar="[DATE]", required=False, callback=calendar_date)
@click.option("--json", "as_json", is_flag=True, help="Print it as JSON.")
@dictionary_options
def command(day: datetime | None, as_json: bool, image: Path) -> None:
    """Print the lattice of a day, given as YYYY-MM-DD, or of today."""
    name = (day.date() if day else date.today()).isoformat()
    with closing(open_image(image)) as lexicon:
        grid, code = daily_lattice(lexicon, name)
    if as_json:
        fields = {"date": name, "size": grid.size, "letters": grid.letters, "code": code}
        click.echo(json.dumps(fields))
        return
    click.echo(f"Daily Lattice {name}, code {code}")
    for start in range(0, len(grid.letters), grid.size):
        click.echo("  " + " ".join(grid.letters[start : start + grid.size]))
