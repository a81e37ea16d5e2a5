"""Tell the user what a plan leaves out, and how to get it."""

from collections.abc import Iterator, Mapping, Sequence
from pathlib import PurePosixPath

from pickpocket.lexicon.reader import MEANINGS
from pickpocket_dict.bundles import LANGUAGES
from pickpocket_host.boards.mcus import BLOCK, KB
from pickpocket_host.packing.fitting import Dictionary
from pickpocket_host.packing.planning import Code, Needs, Plan, Spare, free_blocks, used_blocks
from pickpocket_host.packing.reserve import reserve


def _fits_alone(needs: Needs, dictionary: Dictionary) -> bool:
    """Whole, beside nothing but the user's own dictionaries."""
    lengths = {d: d.longest for d in (*(d for d in needs.least if d.own), dictionary)}
    code = Code(needs.always | {dictionary.language})
    return free_blocks(needs, Plan(lengths, code, Spare.FOR_ALL_SAVES)) >= 0


def _words(needs: Needs, plan: Plan) -> Iterator[str]:
    if left_out := [d for d in needs.offered if d not in plan.lengths]:
        names = "the bundled " * any(d.own for d in plan.lengths)
        names += ", ".join(d.name for d in left_out)
        example = ",".join(d.name for d in needs.offered if d in (*plan.lengths, left_out[0]))
        yield (
            f"Left out for lack of room: {names}. To choose, name the languages, as in "
            f"`--language {example}`. Definitions then make way, and if that is not enough, "
            "the longest words."
        )
    for d, length in plan.lengths.items():
        if length < d.longest:
            if not _fits_alone(needs, d):
                cure = "The board has no room for all of it."
            elif d.own:
                cure = "With `--language none` it is whole."
            else:
                cure = f"`--language {d.name}` makes it whole, and takes the other languages off."
            share = f"{min(d.share(length), 0.99):.0%}"
            yield f"{d.name} is cut to words of up to {length} letters ({share} of them). {cure}"


def _wanting(needs: Needs, plan: Plan, faults: Mapping[Dictionary, str]) -> Iterator[str]:
    if without := [d.name for d in plan.lengths if d.roots and d not in plan.referees]:
        yield (
            f"No room for the root referee's exceptions for {', '.join(without)}, "
            f"so it goes by its rules alone."
        )
    for path in map(PurePosixPath, sorted(needs.companions.keys() - plan.companions)):
        what = "Definitions" if path.suffix == MEANINGS else "The root referee's exceptions"
        yield f"{what} for {path.stem}: removed, for lack of room. Its --dict sends them again."
    for d in plan.lengths:
        if d.meanings and d not in plan.parts and d not in faults:
            yield f"Definitions for {d.name}: none, for lack of room."
    if menus := [code for code in LANGUAGES if code not in plan.code.languages]:
        yield f"No room for menus in {', '.join(menus)}."


def _sacrifices(needs: Needs, plan: Plan) -> Iterator[str]:
    if plan.code.compressed:
        yield "The game's code is compressed to fit, so its screens open more slowly."
    if plan.code.untranslated:
        languages = ", ".join(sorted(plan.code.untranslated))
        yield f"No room for the games' texts in {languages}, so they are in English."
    left = max(0, needs.room.with_saves - used_blocks(needs, plan))
    wanted = needs.reserve(plan)
    if left < wanted:
        yield (
            f"That leaves saves {left * BLOCK // KB} KB of the {wanted * BLOCK // KB} that they "
            f"may come to need."
        )


def _defined(needs: Needs, plan: Plan) -> Iterator[str]:
    for d in plan.lengths:
        part = plan.parts.get(d)
        if part and part.whole:
            if part.data:
                yield f"Definitions for {d.name}: {part.which}."
            continue
        if part:
            yield f"Definitions for {d.name}: {part.which}, with no room for the rest."
        had, kept = needs.had_meanings.get(d.name, 0) // KB, len(part.data) // KB if part else 0
        if d.meanings and had > kept:
            yield f"The board had {had} KB of definitions for {d.name}, and keeps {kept}."


def holdings(dictionaries: Sequence[str], free: int, hosting: bool) -> str:
    """What a board has, with `free` bytes left."""
    kept = reserve(len(dictionaries), hosting) * BLOCK
    use = "which is" if kept >= free else f"of which up to {kept // KB} KB is"
    return f"{', '.join(dictionaries)} and {free // KB} KB to spare, {use} kept for saves"


def notes_on(needs: Needs, plan: Plan, faults: Mapping[Dictionary, str]) -> list[str]:
    wanting = [*_wanting(needs, plan, faults), *_sacrifices(needs, plan)]
    bundled = [d for d in plan.lengths if not d.own]
    short = wanting or not all(part.whole for part in plan.parts.values())
    if short and bundled and len(plan.lengths) + needs.staying > 1:
        wanting.append("To make room, name fewer languages with --language.")
    defined = list(_defined(needs, plan))
    defined += [f"Definitions for {d.name}: none, since {fault}." for d, fault in faults.items()]
    renamed = [d for d in plan.lengths if d.own and d.name != d.path.stem]
    named = [f"{d.path.name} is called {d.name} in the menu." for d in renamed]
    return [*named, *_words(needs, plan), *defined, *wanting]
