"""The definitions' share of `pickpocket dict`."""

from collections.abc import Sequence
from contextlib import closing
from pathlib import Path

import click

from pickpocket.errors import PickpocketError
from pickpocket.lexicon.meanings import FORM, MAGIC
from pickpocket.lexicon.reader import MEANINGS
from pickpocket_dict import definitions, markup, wordlist
from pickpocket_dict.build import Draft, save
from pickpocket_dict.bundles import FOLDER
from pickpocket_dict.definitions import OTHER, Definitions, definitions_for, shorten
from pickpocket_dict.folding import fold
from pickpocket_dict.image import open_image
from pickpocket_host.commands._options import dictionary_options


def _is_ours(path: Path) -> bool:
    with path.open("rb") as file:
        return file.read(4) == MAGIC[:4]


def gather(draft: Draft, written: dict[str, str], base: Path | None) -> Definitions | None:
    """The lists' definitions, over those of the image that the build started from.

    None if there are only bundled ones, which serve every dictionary in their language.
    """
    own: dict[str, str] = {}
    leads: dict[str, tuple[str, str]] = {}
    for entry in sorted(written, key=str.islower, reverse=True):  # brick before Brick
        word = fold(entry, draft.language, draft.own)
        if lead := markup.lead(written[entry]):
            leads.setdefault(word, (fold(lead[0], draft.language, draft.own), lead[1]))
        elif text := shorten(markup.plain_meaning(written[entry])):
            own.setdefault(word, text)
    # A word that is too short to be played may still explain its plural.
    wanted = {leads[word][0] for word in leads if word in draft.words}
    own = {word: text for word, text in own.items() if word in draft.words or word in wanted}
    source = base and definitions_for(base, draft.language)
    if not own and (not source or source.parent == FOLDER):
        return None
    found = definitions.read(source) if source else Definitions()
    for word, text in own.items():
        before = found.entries.get(word, [])  # its forms may need its other senses
        found.entries[word] = [(before[0][0] % 3 if before else OTHER, text), *before[1:]]
    for word, (target, part) in leads.items():
        kind = found.entries[target][0][0] if target in found.entries else FORM
        if word not in own and kind != FORM:
            is_plural = part == "n" and word in (target + "S", target + "ES", target[:-1] + "IES")
            text = f"{kind} {'plural' if is_plural else 'form'} of {target}"
            found.entries[word] = [(FORM, text)]
    return found.part(draft.words)


def save_beside(found: Definitions | None, image: Path, draft: Draft) -> list[str]:
    """Write the definitions, or remove those of the image that was there. Says what it did."""
    path = image.with_suffix(MEANINGS)
    if path == image or not image.is_file() or (path.exists() and not _is_ours(path)):
        return [f"The definitions were not kept: {path} cannot take them."] if found else []
    if not found:
        if not path.exists():
            return []
        path.unlink()
        return [f"{path}: removed, since these lists have no definitions"]
    data = found.pack()
    save(data, path)
    count = sum(bool(found.explain(word)) for word in draft.words)
    return [f"{path}: definitions of {count:,} word{'s' * (count != 1)} in {len(data):,} bytes"]


@click.command()
@click.argument("words", metavar="WORD...", nargs=-1, required=True)
@dictionary_options
@click.pass_context
def define(ctx: click.Context, words: Sequence[str], image: Path) -> None:
    """Say what words mean. Exits with 1 unless all are defined."""
    with closing(open_image(image)) as lexicon:
        path = definitions_for(image, lexicon.language)
        folded = [fold(entry.strip(), lexicon.language, lexicon.own) for entry in words]
        listed = [word for word in folded if not wordlist.fault(word) and lexicon.lookup(word)]
    if not path:
        name = lexicon.language if image.parent == FOLDER else image
        raise PickpocketError(
            f"{name} has no definitions: `pickpocket dict build` keeps those of your lists"
        )
    meanings = definitions.look_up(path, listed)
    for word in folded:
        shown = word.encode(errors="replace").decode()
        lack = "has no definition" if word in listed else "not listed"
        click.echo(f"{shown}: {meanings[word]}" if word in meanings else f"{shown} {lack}")
    if not meanings.keys() >= set(folded):
        ctx.exit(1)
