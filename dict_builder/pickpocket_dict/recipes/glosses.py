"""Short, whole and harmless meanings from WordNet, for words that have none of our own."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from pickpocket.lexicon.reader import OFFENSIVE
from pickpocket_dict.definitions import LONGEST, NOUN, OTHER, VERB
from pickpocket_dict.recipes import wordnet
from pickpocket_dict.recipes.packages import Packages

KINDS = {"n": NOUN, "v": VERB, "a": OTHER, "r": OTHER}
# What marks a sense as abusive or sexual, or as speaking of people in a way that demeans them.
_UNFIT = re.compile(
    r"offensive (term|name|word)|\bslur|obscen|vulgar (term|slang)|disparaging term|derogat|"
    r"pejorative|term of (abuse|disparage)|in combination|"
    r"\bsex\b|sexual|intercourse|genital(?<!congenital)|prostitut|copulat|erotic|seduc|\blust|"
    r"lewd|lascivi|lecher|promiscu|adulter(y|er|ous)|mistress|brothel|\bpimp|\brape\b|fornica|"
    r"\btest[ie]s\b|testic|semen|\bsperm\b|castrat|unchaste|virginity|wanton|libid|striptease|"
    r"negro|gyps(y|ies)|eskimo|\bsavages\b|primitive (people|tribe)|uncivilized|half-breed|"
    r"retard(ed|ation)|subnormal|mental(ly)? (defici|defect)|feeble-?minded|crippl|\bidiocy|"
    r"effemina|unman|womanish|mannish|\binsane\b|lunatic|midget|illegitima|"
    r"(ugly|unattractive|old|fat|dirty|untidy|scolding|nagging|tempered|attractive|young|"
    r"immoral|dissolute|spiteful|malicious|unpleasant|silly|stupid|plump)[\w ]* (wom[ae]n|girl)",
    re.IGNORECASE,
)
# What follows one of these is an aside.
_ASIDE = re.compile(
    r",? (?:(?:and|but|or) )?(?:especially|esp\.?|usually|often|typically|sometimes|such as|"
    r"as (?:by|if|in|with|of|for|from)|e\.g\.|i\.e\.|including|particularly|chiefly)[ ,]|: | ?-- ?"
)
# What follows one of these says more of a noun, which can stand without it.
_ABOUT = re.compile(
    r",? (?:that|which|who|whose|having|with|used|found|native|characterized|consisting|"
    r"containing|comprising|resembling|bearing|occurring|caused|made|obtained|derived|grown|"
    r"cultivated|valued|marked|yielding|related|similar|widely|formerly|(?:in|by|on) which|"
    r"of (?=[A-Z]|tropical|warm|temperate|\w+ern |the (?:genus|family|order) ))\b"
)
_NEEDS_MORE = re.compile(
    r"^the |\b(that|which|who|whose|when|where|between|both|either|so|to|than|having|with)\b"
)
_VAGUE = re.compile(
    r"\b(one|kind|type|form|part|member|state|quality|property|condition|act|process|person|"
    r"something|someone|thing|group|way|\w+ed|\w+ing|\w+ly|an?|as|at|are|be|in|or|has|more)$"
)
# A noun's definition that starts so leans on words that WordNet leaves unsaid.
_HEADLESS = re.compile(
    r"(used|made|grown|flavored|found|having|especially|similar|of|in|with|"
    r"(the )?(lean )?flesh of)\b"
)
_SHORTEST = 20  # characters that a shortened meaning keeps


@dataclass(frozen=True)
class Meaning:
    kind: int
    text: str
    uses: float


def _endings(text: str, part: str, nouns: set[str]) -> Iterator[str]:
    """The beginnings of `text` that are whole phrases."""
    for pattern in (_ASIDE, _ABOUT) if part == "n" else (_ASIDE,):
        for cut in pattern.finditer(text):
            start = text[: cut.start()]
            last = start.rpartition(" ")[2].upper()
            ends_well = last in nouns or last.removesuffix("S") in nouns
            still_open = pattern is _ABOUT and _NEEDS_MORE.search(start)
            if ends_well and not still_open and not _VAGUE.search(start):
                yield start


def phrase(gloss: str, part: str, nouns: set[str]) -> str:
    """Its first definition without asides, or as much of it as stands alone. Else empty."""
    text = re.sub(r"\s*\([^()]*\)", "", gloss).replace("`", "'").strip(" :;,")
    text = re.sub(r"^(used )?(especially )?of [^;]{1,40}; (?=\w)", "", text)  # whom it is said of
    text = " ".join(text.partition(";")[0].strip(" :,.").split())
    if part == "v" and text and not text.startswith("to "):
        text = f"to {text}"
    if len(text) > LONGEST:
        text = re.sub(r"^any of (several|various|numerous|many) (?!of )", "", text)
    if len(text) > LONGEST or ":" in text or "--" in text:
        fitting = (s for s in _endings(text, part, nouns) if _SHORTEST <= len(s) <= LONGEST)
        text = max(fitting, key=len, default="")
    return "" if re.search(r"[():]|--|\b(an?|the|and|or|e\.g|etc|especially)$", text) else text


def meanings(words: Mapping[str, int], packages: Packages) -> dict[str, list[Meaning]]:
    """For each word, the commonest fit sense of each part of speech, the commonest first."""
    glosses = wordnet.glosses(packages["wordnet-base"] / "usr/share/wordnet")
    # Words that are mostly nouns, with which a phrase may end.
    nouns = {w for w, some in glosses.items() if max(some, key=lambda s: s.weight).part == "n"}

    def worded(word: str, sense: wordnet.Gloss) -> str:
        text = phrase(sense.text, sense.part, nouns)
        said = re.findall("[A-Z]+", text.upper())
        circular = word in said and len(said) < 6
        return "" if circular or any(words.get(w, 0) & OFFENSIVE for w in said) else text

    found = {}
    for word in glosses.keys() & words.keys() | {word for word in glosses if len(word) < 3}:
        senses = [sense for sense in glosses[word] if not sense.capitalised] or glosses[word]
        by_kind: dict[int, list[wordnet.Gloss]] = defaultdict(list)
        for sense in sorted(senses, key=lambda sense: -sense.weight):
            headless = sense.part == "n" and _HEADLESS.match(sense.text)
            if not (headless or sense.abusive or _UNFIT.search(sense.text)):
                by_kind[KINDS[sense.part]].append(sense)
        best = [
            Meaning(kind, text, 0 if some[0].capitalised else sum(s.weight for s in some))
            for kind, some in by_kind.items()
            if (text := worded(word, some[0]))
        ]
        if best:
            found[word] = sorted(best, key=lambda meaning: -meaning.uses)
    return found
