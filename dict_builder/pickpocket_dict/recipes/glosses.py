"""Make en.defs: for each English word the commonest harmless sense in WordNet, or its base."""

import gzip
import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from contextlib import closing
from dataclasses import dataclass

from pickpocket.lexicon.meanings import FORM
from pickpocket.lexicon.reader import EVERYDAY, OFFENSIVE
from pickpocket_dict import wordset
from pickpocket_dict.bundles import bundled_path
from pickpocket_dict.definitions import LONGEST, NOUN, OTHER, VERB, Definitions, shorten
from pickpocket_dict.image import entries, open_image
from pickpocket_dict.languages import FOLDER, WORDS
from pickpocket_dict.recipes import wordnet
from pickpocket_dict.recipes.packages import Packages

# Changes of ending, then what to call the form of an adjective, of a noun and of a verb.
_RULES = """\
IES>Y S> ES> ES><||plural of|form of
MEN>MAN||plural of|
IED>Y ED>E ED> ED><|||past of
ING>E ING> ING><|||form of
IER>Y ER>E ER> ER><|comparative of||
IEST>Y EST>E EST> EST><|superlative of||"""
_KINDS = {"n": NOUN, "v": VERB, "a": OTHER, "r": OTHER}
_RUDE = re.compile(r"offensive (term|name|word)|\bslur|obscene (term|word)|vulgar|disparag|derogat")
_SEXUAL = re.compile(r"\bsex\b|sexual|intercourse|genital|prostitut|copulat|\bNegro|erotic")
_CLAUSE = re.compile(
    r",? (?:and|as|but|by|especially|esp|for|from|having|in|often|on|or|so|such as|that|to|"
    r"typically|used|usually|when|where|which|who|with)\b|[,:] "
)
_DANGLING = re.compile(
    r"\b(a|an|and|any|are|as|be|being|by|for|from|in|is|its|more|not|of|on|one|or|so|someone|"
    r"made|known|found|worn|held|set|put|given|taken|grown|seen|done|built|kept|able|capable|"
    r"something|such|that|the|their|to|used|usually|which|who|with|\w+ed|\w+ing|\w+ly)$"
)
# The characters past which a definition ends with a clause if it can. Those of rare words are
# shorter, so that a Pico has room for them.
_BRIEF, _BRIEF_IF_RARE = 50, 30
_SELDOM = 2  # uses in the tagged text
_FORM_LEAD = 6  # how much commoner its base must be, for a word with senses to count as a form


@dataclass(frozen=True)
class _Meaning:
    kind: int
    text: str
    uses: float


def _brief(gloss: str, brief: int = _BRIEF) -> str:
    """Its first definition, without asides, ending where a clause does."""
    gloss = re.sub(r"^(used )?(especially )?of [^;]{1,30}; (?=\w)", "", gloss)  # whom it is said of
    text = re.sub(r"\s*\([^()]*\)", "", gloss.partition(";")[0]).strip(" :,")
    text = re.sub(
        r"^any of (several|various|numerous|many) (?!of )", "", text or gloss.strip("(); ")
    )
    text = text.replace("`", "'")
    if len(text) > brief:
        ends = (end.start() for end in _CLAUSE.finditer(text) if end.start() <= LONGEST)
        whole = [end for end in ends if end > brief // 2 and not _DANGLING.search(text[:end])]
        if whole:
            text = text[: max((end for end in whole if end <= brief), default=whole[0])].rstrip(",")
    return shorten(text, LONGEST + brief - _BRIEF)


def _meanings(words: Mapping[str, int], packages: Packages) -> dict[str, list[_Meaning]]:
    """The commonest sense of each part of speech, the commonest of them first."""
    rude = {word for word, marks in words.items() if marks & OFFENSIVE}
    delicate = wordset.load("en", "delicate").among(words)
    found = {}
    for word, senses in wordnet.glosses(packages["wordnet-base"] / "usr/share/wordnet").items():
        usable = [sense for sense in senses if not sense.capitalised] or senses
        usable = [
            sense
            for sense in usable
            if not (sense.abusive or _RUDE.search(sense.text) or "in combination:" in sense.text)
            and not rude.intersection(re.findall("[A-Z]+", _brief(sense.text).upper()))
        ]
        if word not in delicate:
            usable = [sense for sense in usable if not _SEXUAL.search(_brief(sense.text))] or usable
        brief = _BRIEF if words.get(word, EVERYDAY) & EVERYDAY else _BRIEF_IF_RARE
        by_kind: dict[int, list[wordnet.Gloss]] = defaultdict(list)
        for sense in sorted(usable, key=lambda sense: -sense.weight):
            by_kind[_KINDS[sense.part]].append(sense)
        meanings = [
            _Meaning(kind, text, sum(sense.weight for sense in some))
            for kind, some in by_kind.items()
            if (text := _brief(some[0].text, brief))
        ]
        if meanings and word not in rude:
            found[word] = sorted(meanings, key=lambda meaning: -meaning.uses)
    return found


def _forms(packages: Packages) -> Iterator[tuple[str, str, int]]:
    """Each inflection that a source vouches for, its base, and the base's kind."""
    table = packages["lemminflect"] / "lemminflect/resources/lemma_lu.csv.gz"
    for line in gzip.decompress(table.read_bytes()).decode().splitlines():
        form, part, bases = line.upper().split(",")
        if line.islower():
            kind = {"NOUN": NOUN, "VERB": VERB, "AUX": VERB}.get(part, OTHER)
            yield from ((form, base, kind) for base in bases.split("/"))
    for name, kind in (("noun", NOUN), ("verb", VERB), ("adj", OTHER)):
        path = packages["wordnet-base"] / f"usr/share/wordnet/{name}.exc"
        for form, *others in map(str.split, path.read_text().upper().splitlines()):
            yield from ((form, base, kind) for base in others)


def _label(form: str, kind: int) -> str:
    if kind == OTHER:
        return "superlative of" if form.endswith("ST") else "comparative of"
    if kind == NOUN:
        return "plural of"
    return "form of" if form.endswith(("ING", "S", "ARE")) else "past of"


def _our_own() -> dict[str, _Meaning]:
    found: dict[str, _Meaning] = {}
    for line in (FOLDER / "en" / WORDS / "meanings.txt").read_text("utf-8").splitlines():
        if line and not line.startswith("#"):
            heads, _, text = line.partition(" = ")
            part, *names = heads.split()
            found |= {name.upper(): _Meaning(_KINDS[part], text, 1e6) for name in names}
    return found


def english_definitions(packages: Packages) -> tuple[bytes, int]:
    """The file, and how many words it defines."""
    with closing(open_image(bundled_path("en"))) as lexicon:
        words = dict(entries(lexicon))
    meanings = _meanings(words, packages)
    for word, ours in _our_own().items():
        others = [meaning for meaning in meanings.get(word, ()) if meaning.kind != ours.kind]
        meanings[word] = [*others, ours] if ours.kind == VERB else [ours, *others]
    bases: dict[str, list[tuple[float, str, int]]] = defaultdict(list)
    for form, base, kind in _forms(packages):
        if form != base and form in words:
            bases[form] += [(m.uses, base, kind) for m in meanings.get(base, ()) if m.kind == kind]

    every = {word: [(m.kind, m.text) for m in some] for word, some in meanings.items()}
    full = Definitions({w: e for w, e in every.items() if w in words or len(w) < 3}, _RULES)
    forms = {}
    for form, found in bases.items():
        own = sum(meaning.uses for meaning in meanings.get(form, ()))
        uses, base, kind = max(found, default=(0, "", 0))
        regular = form.endswith(("S", "ED", "ING")) and own <= 1
        if base in full.entries and (regular or uses > _FORM_LEAD * own):
            forms[form] = f"{kind} {_label(form, kind)} {base}"
    needed = {text.split()[-1] for text in forms.values()}
    for form, text in forms.items():
        senses = full.entries.pop(form, [])
        if form in needed or not full.explain(form).startswith(text[2:] + ":"):
            full.entries[form] = [(FORM, text), *senses]
    for word in words.keys() & meanings.keys() - forms.keys() - needed:
        first = meanings[word][0]
        if word.endswith(("ED", "ING")) and first.uses < _SELDOM and len(meanings[word]) == 1:
            senses = full.entries.pop(word)
            base = full.explain(word).partition(":")[0].rpartition(" ")[2]
            if len(base) < 4 or not (first.kind == OTHER or first.text.startswith("the act")):
                full.entries[word] = senses  # SHILLING is no form of SHILL, as THUDDING is of THUD
    for word, marks in words.items():
        # An -ER that no source knows as a comparative is more often somebody who does a thing.
        guessed = word not in forms and full.explain(word).startswith("comparative of")
        doubtful = guessed and not {word[:-1] + "ST", word[:-2] + "ST"} & words.keys()
        if (doubtful or marks & OFFENSIVE) and full.explain(word):
            full.entries[word] = [(OTHER, "")]
    kept = full.part(words)
    return kept.pack(), sum(bool(kept.explain(word)) for word in words)
