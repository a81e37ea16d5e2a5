"""Spell out every form in a hunspell dictionary: the stems of its .dic, the affixes of its .aff."""

import io
import re
from collections.abc import Callable, Iterator
from itertools import islice
from typing import Any

from spylls.hunspell import readers
from spylls.hunspell.readers.file_reader import BaseReader

from pickpocket.errors import PickpocketError
from pickpocket_dict.textfile import UNICODE, decode, encodings_of

_ENCODINGS = {"MICROSOFT-CP1251": "cp1251", "TIS620-2533": "tis-620"}
_MOST_FORMS = 500_000


class _Text(BaseReader):  # type: ignore[misc]
    """Hands spylls text that is decoded already."""

    def __init__(self, text: str) -> None:
        super().__init__(io.StringIO(text))

    def reset_encoding(self, encoding: str) -> None:
        pass


def _decode(data: bytes, name: str, declared: str) -> str:
    """As the .aff declares, unless an editor has saved the file again as Unicode."""
    found = encodings_of(data, name)[0]
    as_found = found in UNICODE or declared.upper() == "UTF-8"
    return decode(data, name, found if as_found else _ENCODINGS.get(declared.upper(), declared))


class Hunspell:
    """One dictionary. Compounding is left out, since it allows words without end."""

    def __init__(self, dic: bytes, aff: bytes, name: str) -> None:
        self._name = name
        declared = re.search(rb"^\s*SET\s+([\w-]+)", aff, re.MULTILINE)
        encoding = declared[1].decode() if declared else "cp1252"
        aff_name = name[:-3] + "aff"
        aff_text, dic_text = _decode(aff, aff_name, encoding), _decode(dic, name, encoding)
        try:
            source, reading = _Text(aff_text), aff_name
            self._aff, context = readers.read_aff(source)
            source, reading = _Text(dic_text), name
            self._stems = readers.read_dic(source, aff=self._aff, context=context).words
        except (ValueError, LookupError, TypeError, AttributeError, StopIteration, re.error):
            raise PickpocketError(f"{reading}:{source.line_no}: not valid hunspell") from None
        self._never = {self._aff.FORBIDDENWORD, self._aff.ONLYINCOMPOUND} - {None}

    def words(self, keep: Callable[[Any], bool] | None = None) -> Iterator[str]:
        """The forms of each stem that `keep` accepts. A stem has `stem`, `flags` and `data`."""
        forbidden = {stem.stem for stem in self._stems if self._aff.FORBIDDENWORD in stem.flags}
        for stem in self._stems:
            if not self._never & stem.flags and (keep is None or keep(stem)):
                forms = dict.fromkeys(self._limited(self._forms(stem.stem, stem.flags)))
                yield from (form for form in forms if form not in forbidden)

    def _limited(self, items: Iterator[Any]) -> list[Any]:
        found = list(islice(items, _MOST_FORMS + 1))
        if len(found) > _MOST_FORMS:
            raise PickpocketError(f"{self._name}: past the limit of {_MOST_FORMS:,} forms a stem")
        return found

    def _rules(self, table: dict[str, list[Any]], flags: set[str]) -> Iterator[Any]:
        for flag in sorted(flags):
            for rule in table.get(flag, ()):
                # Elisions (l', d', qu') and possessives multiply the forms, and none can be played.
                if not self._never & rule.flags and "'" not in rule.add and "’" not in rule.add:
                    yield rule

    def _suffixed(self, word: str, flags: set[str]) -> Iterator[tuple[str, Any]]:
        for rule in self._rules(self._aff.SFX, flags):
            if word.endswith(rule.strip) and rule.cond_regexp.search(word):
                yield word[: len(word) - len(rule.strip)] + rule.add, rule

    def _bases(self, stem: str, flags: set[str]) -> Iterator[tuple[str, set[str], set[str], bool]]:
        """Words, each with its last part's flags, all its flags, and whether it takes a prefix."""
        yield stem, flags, flags, True
        for once, first in self._suffixed(stem, flags):
            yield once, first.flags, flags | first.flags, first.crossproduct
            for twice, second in self._suffixed(once, first.flags):
                crosses = first.crossproduct and second.crossproduct
                yield twice, second.flags, flags | first.flags | second.flags, crosses

    def _forms(self, stem: str, flags: set[str]) -> Iterator[str]:
        needs_affix, circumfix = self._aff.NEEDAFFIX, self._aff.CIRCUMFIX
        for index, (word, last, every, crosses) in enumerate(self._bases(stem, flags)):
            if needs_affix not in last and circumfix not in every:
                yield word
            for rule in self._rules(self._aff.PFX, every) if crosses else ():
                if (
                    (index == 0 or rule.crossproduct)
                    and word.startswith(rule.strip)
                    and rule.cond_regexp.search(word)
                ):
                    prefixed = rule.add + word[len(rule.strip) :]
                    paired = (circumfix in rule.flags) == (circumfix in every)
                    if paired and (index or needs_affix not in rule.flags):
                        yield prefixed
                    if index == 0:
                        for form, suffix in self._suffixed(prefixed, rule.flags):
                            if (circumfix in rule.flags) == (circumfix in suffix.flags):
                                yield form
