"""Take off what lists put around words and meanings: marks, tags, articles and grammar."""

import html
import re
from collections.abc import Sequence

from pickpocket_dict.glossary import ARTICLES, HABITS, habits

_WORD = r"(?:[^\W\d_]|[\u0300-\u036f])++"
_STYLES = "a|b|i|u|em|strong|span|font|big|small|sub|sup|mark|img"
_BLOCKS = "br|div|p|li|ul|ol|hr"
HTML_TAG = re.compile(rf"</?({_STYLES}|{_BLOCKS})(\s[^<>]*)?/?>", re.IGNORECASE)
_BREAK = re.compile(rf"</?(?:{_BLOCKS}|t[dhr]|h\d)\b[^<>]*>", re.IGNORECASE)
_ANY_TAG = re.compile(r"</?[a-z][a-z\d]*(\s[^<>]*)?/?>|<!--[^<>]*-->", re.IGNORECASE)
# With the dots that part syllables, as in Catalan col·lega.
INVISIBLE = re.compile(r"[\u00ad\u200b-\u200f\u2060]|[·‧](?<=\w.)(?=\w)")
_ENTITY = re.compile(r"&#?\w+;")
_SOUND = re.compile(r"\[sound:[^\[\]]*\]")
_CLOZE = re.compile(r"\{\{c\d+::([^{}:]*)(::[^{}]*)?\}\}")
_EMPHASIS = re.compile(r"(?<![\w*])(\*\*?|__?|`)([^\W\d_][^*_`]*)\1(?![\w*])")
# Tournament lists mark words that are new, or that only one of their sources has.
_MARKED = re.compile(rf"^(\s*{_WORD})[#$+%!*^†°]+(?=$|[\s,;|])")
_LINK = re.compile(rf"[{{<]({_WORD})=[a-z]+[}}>]")
_LEAD = re.compile(rf"\s*<({_WORD})=([a-z]+)>")
_GRAMMAR = re.compile(r"\[(n|v|adj|adv|interj|prep|pron|conj|article)\b[^\[\]]*\]")
_SET_OFF = re.compile(rf"{_WORD}($|\s*[^\w\s]|\s\s|\t| [mfn]\b)")
_GENDER = r"(?:n\.? ?)?[mfn]|[mf]\.? ?pl|pl|masc|fem|v[it]?|adj|adv|noun|verb"
_GENDERED = re.compile(rf"({_WORD}),? (?:{_GENDER})\.?|({_WORD}) ?[(\[{{/][^()]{{1,30}}[)\]}}/]")
_EXCLAIMED = re.compile(rf"[¡¿]*({_WORD})\s?[!?]*")

_TWO_FORMS = re.compile(
    rf"({_WORD})(?:(?: ?/ ?-?|,? -)[a-zà-ü]{{1,3}}|(?:,| ?/) ?(?:\S{{1,3}} )?({_WORD}))( ?\(.*\))?"
)


def _unescaped(text: str) -> str:
    text = _ENTITY.sub(lambda entity: html.unescape(entity[0]), _SOUND.sub("", text))
    return INVISIBLE.sub("", text)


def unstyled(text: str) -> str:
    """A line or a cell without the marks on its first word, or emphasis."""
    return _MARKED.sub(r"\1", _EMPHASIS.sub(r"\2", text))


def plain_word(cell: str) -> str:
    if "<" in cell or "&" in cell or "[" in cell or not cell.isascii():
        cell = _unescaped(HTML_TAG.sub("", _BREAK.sub("\t", cell)))
    cell = unstyled(cell.strip())
    if exclaimed := _EXCLAIMED.fullmatch(cell):
        return exclaimed[1]
    if forms := _TWO_FORMS.fullmatch(cell):  # alto/a; beau/belle; heureux, heureuse
        stem = forms[1][: max(3, len(forms[1]) - 3)]
        either = "/" in cell and forms[1].lower() not in ARTICLES
        return forms[1] if either or (forms[2] or stem).startswith(stem) else cell
    return gendered[1] or gendered[2] if (gendered := _GENDERED.fullmatch(cell)) else cell


def plain_meaning(text: str) -> str:
    """Of "a {digger=n} [n -S] / to pester [v]" this leaves "a digger"."""
    if grammar := _GRAMMAR.search(text):
        before, after = text[: grammar.start()], text[grammar.end() :]
        text = before if before.strip() else after.lstrip(" /")
    text = _EMPHASIS.sub(r"\2", _CLOZE.sub(r"\1", _LINK.sub(r"\1", text)))
    parts = (_unescaped(_ANY_TAG.sub("", part)).strip() for part in _BREAK.split(text))
    *others, last = [part for part in parts if part] or [""]
    return " ".join([*(part if part[-1] in ".,;:!?" else part + ";" for part in others), last])


def lead(text: str) -> tuple[str, str] | None:
    """The word and part of speech that a meaning such as "<badger=n> [n]" sends its reader to."""
    return (found[1], found[2]) if (found := _LEAD.match(text)) else None


class Articles:
    """Those of one language, as a learner's list has them: "le chien", "l'eau", "Hund, der"."""

    def __init__(self, articles: Sequence[str]) -> None:
        spelled = {article: article.replace("'", "['’]") for article in articles}
        whole = "|".join(spelled[each] for each in articles if each[-1] != "'") or "(?!)"
        elided = "|".join(spelled[each] for each in articles if each[-1] == "'") or "(?!)"
        one = rf"(?:{whole})(?:/(?:{whole}))?"
        before = rf"^(?:(?:{one}|\({one}\))[ \xa0]+|(?:{elided}) ?)(?=[^\W\d_])"
        self._before = re.compile(before, re.IGNORECASE)
        self._after = re.compile(rf"^({_WORD}), ?(?:{whole}|{elided})$", re.IGNORECASE)

    @classmethod
    def of(cls, sample: Sequence[str], language: str) -> "Articles | None":
        """The articles that these entries are written with, if they are.

        A few in a long list are part of phrases, such as "a priori". Another language's count
        only if most entries have one.
        """
        if not re.search("[ \xa0'’,]", "".join(sample)):
            return None
        own = cls(habits(language).articles)
        if sum(map(own.frames, sample)) >= max(0.1 * len(sample), 1):
            return own
        if 2 * sum(not entry.isalpha() for entry in sample) <= len(sample):
            return None
        others = (cls(each.articles) for each in HABITS.values() if each.articles)
        best = max(others, key=lambda each: sum(map(each.frames, sample)))
        return best if 2 * sum(map(best.frames, sample)) > len(sample) else None

    def frames(self, entry: str) -> bool:
        """Whether `entry` is an article and one word, whatever is set off after them."""
        bare = self.off(entry)
        return bare != entry and bool(_SET_OFF.match(bare))

    def off(self, entry: str) -> str:
        return self._after.sub(r"\1", self._before.sub("", entry))
