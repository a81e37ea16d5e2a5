"""Make en.defs: for each English word our own meaning, else its base's, else WordNet's."""

from collections import defaultdict
from collections.abc import Mapping
from contextlib import closing
from dataclasses import dataclass, replace

from pickpocket.lexicon.meanings import FORM
from pickpocket.lexicon.reader import EVERYDAY, OFFENSIVE
from pickpocket_dict.bundles import bundled_path
from pickpocket_dict.definitions import LONGEST, NOUN, OTHER, VERB, Definitions
from pickpocket_dict.image import entries, open_image
from pickpocket_dict.recipes import glosses, written
from pickpocket_dict.recipes.inflections import Form, Inflections, label
from pickpocket_dict.recipes.packages import Packages

# Changes of ending, then what to call the form of an adjective, of a noun and of a verb. They only
# save room: a word that they would get wrong has an entry. A word that shows both a noun's sense
# and a verb's has them in an entry of the first kind, so that its -S form shows both too.
_RULES = """\
S> IES>Y ES> ES><|form of|plural of|form of
MEN>MAN||plural of|
IED>Y ED>E ED> ED><|||past of
ING>E ING> ING><|||form of
IER>Y|comparative of||
IEST>Y EST>E EST> EST><|superlative of||"""


@dataclass(frozen=True)
class _Said:
    """What the device is to show for a word."""

    kind: int
    text: str
    label: str = ""
    base: str = ""

    def __str__(self) -> str:
        return f"{self.label} {self.base}: {self.text}" if self.base else self.text


def _together(senses: list[written.Sense]) -> _Said:
    kinds = {sense.kind for sense in senses}
    return _Said(kinds.pop() if len(kinds) == 1 else OTHER, written.joined(senses))


class _Chooser:
    def __init__(self, words: Mapping[str, int], packages: Packages) -> None:
        self._words = words
        self._ours = written.load()
        self._theirs = glosses.meanings(words, packages)
        self._inflections = Inflections(packages)
        self._odd_plurals = {
            form.base
            for word in self._ours.keys() | {word for word in words if words[word] & EVERYDAY}
            for form in self._inflections.bases(word)
            if form.kind == NOUN and form.attested and not word.endswith(form.base[-1] + "S")
            if not word.endswith(("IES", form.base[-1] + "ES"))
        }

    def _own_senses(self, base: str, kinds: set[int]) -> list[written.Sense]:
        """Those of our senses that a form of these kinds shows."""
        fitting = [
            sense
            for sense in self._ours.get(base, ())
            if sense.kind in kinds and not sense.base
            if sense.kind != VERB or "to" in sense.text.split()[:5]
        ]
        return [sense for sense in fitting if sense.shown] or fitting[:1]

    def _as_form(self, word: str, base: str, kinds: set[int]) -> _Said | None:
        if self._words.get(base, 0) & OFFENSIVE or self._ours.get(base) == []:
            return None
        if senses := self._own_senses(base, kinds):
            said = _together(senses)
        elif fitting := [m for m in self._theirs.get(base, ()) if m.kind in kinds]:
            said = _Said(fitting[0].kind, fitting[0].text)
        else:
            return None
        name = label(word, said.kind) if said.kind in kinds else "form of"
        return _Said(said.kind, said.text, name, base)

    def _readings(self, word: str) -> list[tuple[Form, _Said]]:
        """What the word may be a form of, the likeliest first."""
        by_base: dict[str, list[Form]] = defaultdict(list)
        for form in self._inflections.bases(word):
            paired = {word[:-1] + "ST", word[:-2] + "ST"} & self._words.keys()
            # An -ER with no -EST beside it is somebody who does a thing.
            if form.attested or form.kind != OTHER or word.endswith("ST") or paired:
                by_base[form.base].append(form)
        found = []
        for base, forms in by_base.items():
            kinds = {form.kind for form in forms}
            if base in self._odd_plurals and forms[0].regular and self._own_senses(base, {VERB}):
                kinds = kinds & {VERB} or kinds  # MANS and WOLFS are verbs
            if said := self._as_form(word, base, kinds):
                form = max(forms, key=lambda form: form.attested)
                everyday = bool(self._words.get(base, EVERYDAY) & EVERYDAY)
                rank = (
                    everyday and bool(self._own_senses(base, kinds)),
                    form.attested,
                    form.regular,
                    sum(m.uses for m in self._theirs.get(base, ()) if m.kind in kinds),
                )
                found.append((rank, form, said))
        found.sort(key=lambda reading: reading[0], reverse=True)
        return [(form, said) for _, form, said in found]

    def _written(self, word: str) -> _Said | None:
        """Our own senses. One that only names a base is followed by what that means."""
        shown = [sense for sense in self._ours[word] if sense.shown]
        for at, sense in enumerate(shown):
            if sense.base and (form := self._as_form(word, sense.base, {sense.kind})):
                if len(shown) == 1:
                    return replace(form, label=sense.text.rpartition(" ")[0])
                gist = form.text.partition(";")[0]
                if len(written.joined(shown)) + len(gist) <= LONGEST + len(sense.text):
                    shown[at] = replace(sense, text=f"{sense.text} ({gist})")
        return _together(shown) if shown else None

    def said(self, word: str) -> _Said | None:
        marks = self._words.get(word, 0)
        if marks & OFFENSIVE:
            return None
        if word in self._ours:
            return self._written(word)
        theirs = self._theirs.get(word)
        for reading, said in self._readings(word):
            inflected = reading.attested and word.endswith(("S", "ED", "ING"))
            if marks & EVERYDAY or inflected or not theirs or not theirs[0].uses:
                return said
        return _Said(theirs[0].kind, theirs[0].text) if theirs else None


def _stored(words: Mapping[str, int], wanted: Mapping[str, _Said]) -> Definitions:
    """As few entries as make the device show just what is wanted."""
    made = Definitions(rules=_RULES)
    needs: dict[str, dict[int, str]] = defaultdict(dict)
    for word in sorted(wanted, key=lambda word: not words[word] & EVERYDAY):
        if (form := wanted[word]).base:
            needs[form.base].setdefault(form.kind, form.text)
    for word in wanted.keys() | needs.keys():
        own, senses = wanted.get(word), needs.get(word, {})
        if own and own.base and senses:
            first = FORM, f"{own.kind} {own.label} {own.base}"
        elif own and not own.base:
            free = (k for k in (own.kind, OTHER, VERB, NOUN) if senses.get(k, own.text) == own.text)
            first = next(free, OTHER), own.text
        elif senses and word in words:
            first = next((k for k in (OTHER, VERB, NOUN) if k not in senses), OTHER), ""
        elif senses:
            first = min(senses.items())
        else:
            continue
        made.entries[word] = [first, *(e for e in senses.items() if e[0] != first[0])]
    for word in sorted(words, key=len):  # a new entry may mislead the rules for a longer word
        said = wanted.get(word)
        rest = made.entries.get(word, [])[1:]
        tries = [(OTHER, "")]
        if said:
            tries = [(FORM, f"{said.kind} {said.label} {said.base}"), (OTHER, str(said))]
        for first in tries:
            if made.explain(word) != str(said or ""):
                made.entries[word] = [first, *rest]
    return made


def english_definitions(packages: Packages) -> tuple[bytes, int]:
    """The file, and how many words it defines."""
    with closing(open_image(bundled_path("en"))) as lexicon:
        words = dict(entries(lexicon))
    chooser = _Chooser(words, packages)
    wanted = {word: said for word in words if (said := chooser.said(word))}
    made = _stored(words, wanted)
    if wrong := [word for word in words if made.explain(word) != str(wanted.get(word, ""))]:
        raise ValueError(f"the entries hide one another for {wrong}")
    return made.part(words).pack(), len(wanted)
