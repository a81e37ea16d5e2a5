"""Share out a board's flash. A plan starts with what must go on, and `_STEPS` add what fits."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import Enum, auto

from pickpocket.errors import PickpocketError
from pickpocket.lexicon.reader import MEANINGS
from pickpocket.ui.texts import DEFAULT_LANGUAGE
from pickpocket_dict.bundles import LANGUAGES
from pickpocket_host.packing import meanings
from pickpocket_host.packing.fitting import Dictionary, Say, lengthened
from pickpocket_host.packing.meanings import Part
from pickpocket_host.packing.reserve import WORKING_BLOCKS, Room, blocks, reserve


@dataclass(frozen=True)
class Code:
    """What goes into the pack."""

    languages: frozenset[str]
    untranslated: frozenset[str] = frozenset()  # those of them whose games speak English
    compressed: bool = False


@dataclass(frozen=True)
class Needs:
    """What must go on, and what may. Sizes are in blocks."""

    room: Room
    size_of: Callable[[Code], int]
    least: Mapping[Dictionary, int]  # what must go on, the user's own first, and its least length
    always: frozenset[str]  # the languages in use, whichever bundled dictionaries go on
    offered: Sequence[Dictionary] = ()  # these go on whole or not at all, the computer's first
    named: bool = False  # whether the user named the languages
    staying: int = 0  # how many of the user's dictionaries stay as they are, outside `room`
    companions: Mapping[str, int] = field(default_factory=dict)  # their .roots and .defs, inside it
    had: int = 0  # how many dictionaries the board has now
    had_referees: Collection[str] = ()  # the names of those with a .roots
    had_meanings: Mapping[str, int] = field(default_factory=dict)  # in bytes, by name
    hosting: bool = False  # whether there are a party's saves too
    shrinking: bool = False  # whether the user is changing to a build with less room

    def reserve(self, plan: "Plan") -> int:
        return reserve(len(plan.lengths) + self.staying, self.hosting)


class Spare(Enum):
    """What is left free."""

    NOTHING = auto()
    TO_WRITE_A_SAVE = auto()
    FOR_ALL_SAVES = auto()


@dataclass(frozen=True)
class Plan:
    lengths: Mapping[Dictionary, int]  # of the longest words that each keeps
    code: Code
    spare: Spare
    referees: frozenset[Dictionary] = frozenset()
    parts: Mapping[Dictionary, Part] = field(default_factory=dict)  # of their definitions
    companions: frozenset[str] = frozenset()


@dataclass
class TooLarge(Exception):
    blocks: int  # how many are missing


def free_blocks(needs: Needs, plan: Plan) -> int:
    """Below zero if it does not fit."""
    room = needs.room.now - (0 if plan.spare is Spare.NOTHING else WORKING_BLOCKS)
    if plan.spare is Spare.FOR_ALL_SAVES:
        room = min(room, needs.room.with_saves - needs.reserve(plan))
    return room - used_blocks(needs, plan)


def used_blocks(needs: Needs, plan: Plan) -> int:
    files = [dictionary.cuts[length] for dictionary, length in plan.lengths.items()]
    files += [dictionary.roots for dictionary in plan.referees]
    files += [part.data for part in plan.parts.values()]
    companions = sum(needs.companions[path] for path in plan.companions)
    return needs.size_of(plan.code) + companions + sum(blocks(len(data)) for data in files)


def _start(needs: Needs, say: Say) -> Plan:
    """New words never cost speed or the room for saves, and nor does a smaller build.

    To keep its words through an update, a board gives both.
    """
    whole = {d: d.longest for d in needs.least}
    but_own = {d: d.longest if d.own else n for d, n in needs.least.items()}
    adding = bool(needs.offered) or needs.shrinking or len(whole) + needs.staying > needs.had
    spoken = needs.always | {d.name for d in whole if not d.own}
    tries = [whole, but_own, needs.least] if needs.named else [needs.least] if adding else []
    plans = [Plan(lengths, Code(spoken), Spare.FOR_ALL_SAVES) for lengths in tries]
    if not adding:
        smallest = Code(spoken, spoken - {DEFAULT_LANGUAGE}, compressed=True)
        plans.append(Plan(needs.least, smallest, Spare.NOTHING))
    for plan in plans:
        for dictionary, length in plan.lengths.items():
            dictionary.cut(length, say)
        if free_blocks(needs, plan) >= 0:
            return plan
    raise TooLarge(-free_blocks(needs, plans[-1]))


class _Planner:
    def __init__(self, needs: Needs, say: Say) -> None:
        self._needs, self._say = needs, say
        self.plan = _start(needs, say)
        self.faults: dict[Dictionary, str] = {}  # why its definitions cannot be used

    def _free(self) -> int:
        return free_blocks(self._needs, self.plan)

    def _try(self, plan: Plan) -> None:
        if free_blocks(self._needs, plan) >= 0:
            self.plan = plan

    def _try_code(self, code: Code) -> None:
        self._try(replace(self.plan, code=code))

    def _try_referee(self, dictionary: Dictionary) -> None:
        if dictionary.roots:
            self._try(replace(self.plan, referees=self.plan.referees | {dictionary}))

    def _try_companions(self, suffix: str) -> None:
        for path in self._needs.companions:
            if path.endswith(suffix):
                self._try(replace(self.plan, companions=self.plan.companions | {path}))

    def _translate(self, languages: Collection[str]) -> None:
        for language in sorted(languages, key=LANGUAGES.index):
            code = self.plan.code
            self._try_code(replace(code, untranslated=code.untranslated - {language}))

    def _with(self, language: Dictionary) -> Plan:
        code = replace(self.plan.code, languages=self.plan.code.languages | {language.name})
        return replace(
            self.plan, lengths={**self.plan.lengths, language: language.longest}, code=code
        )

    def _try_whole(self, language: Dictionary) -> None:
        self._try(replace(self._with(language), referees=self.plan.referees | {language}))

    def _lengthen(self, dictionaries: Sequence[Dictionary]) -> None:
        now = {d: self.plan.lengths[d] for d in dictionaries}
        room = self._free() + sum(blocks(d.size(length)) for d, length in now.items())
        longer = lengthened(now, room, self._say)
        self._try(replace(self.plan, lengths={**self.plan.lengths, **longer}))

    def _waiting(self) -> list[Dictionary]:
        return [d for d in self._needs.offered if d not in self.plan.lengths]

    def _define(self, dictionaries: Sequence[Dictionary], everyday: bool = False) -> None:
        """`everyday` takes more where that surely costs nothing, and so spares making a part."""
        claimed = sum(blocks(d.size(d.longest)) + blocks(len(d.roots)) for d in self._waiting())
        for dictionary in dictionaries:
            present = self.plan.parts.get(dictionary)
            room = self._free() + (blocks(len(present.data)) if present else 0)
            plenty = (room - claimed) // 2 if everyday else None
            try:
                if part := meanings.largest_part(dictionary, room, self._say, plenty):
                    self._try(replace(self.plan, parts={**self.plan.parts, dictionary: part}))
            except (OSError, PickpocketError) as error:
                self.faults[dictionary] = str(error)

    def _bundled_first(self) -> list[Dictionary]:
        return sorted(self.plan.lengths, key=lambda dictionary: dictionary.own)

    def room_to_write_a_save(self) -> None:
        """Where that much is not left, it takes what there is. So does `room_for_saves`."""
        if self.plan.spare is Spare.NOTHING:
            self.plan = replace(self.plan, spare=Spare.TO_WRITE_A_SAVE)

    def texts_in_use(self) -> None:
        self._translate(self._needs.always)

    def speed(self) -> None:
        self._try_code(replace(self.plan.code, compressed=False))

    def texts_of_other_dictionaries(self) -> None:
        self._translate(self.plan.code.untranslated)

    def what_the_board_has(self) -> None:
        if not self._needs.named:
            self._try_companions("")
            for dictionary in self.plan.lengths:
                if dictionary.name in self._needs.had_referees:
                    self._try_referee(dictionary)

    def room_for_saves(self) -> None:
        self.plan = replace(self.plan, spare=Spare.FOR_ALL_SAVES)

    def longer_own_words(self) -> None:
        self._lengthen([d for d in self.plan.lengths if d.own])

    def computers_language(self) -> None:
        for language in self._needs.offered[:1]:
            self._try(self._with(language))

    def referees(self) -> None:
        """An update that keeps the same dictionaries trades no meanings for a referee."""
        needs = self._needs
        if needs.named or needs.offered or len(needs.least) + needs.staying != needs.had:
            self.other_referees()

    def other_referees(self) -> None:
        self._try_companions(".roots")
        for dictionary in self.plan.lengths:
            self._try_referee(dictionary)

    def longer_words(self) -> None:
        self._lengthen([d for d in self.plan.lengths if not d.own])

    def own_meanings(self) -> None:
        self._try_companions(MEANINGS)
        self._define([d for d in self.plan.lengths if d.has_own_meanings])

    def every_language(self) -> None:
        """All at once, if that leaves each dictionary some meanings. Else they wait their turn."""
        before = self.plan
        for language in self._waiting():
            self._try_whole(language)
        if not self._waiting():
            self.everyday_meanings()
        undefined = self.plan.lengths.keys() - self.plan.parts.keys() - self.faults.keys()
        if self._waiting() or any(d.meanings for d in undefined):
            self.plan = before

    def everyday_meanings(self) -> None:
        self._define([d for d in self._bundled_first() if d not in self.plan.parts], everyday=True)

    def english(self) -> None:
        for language in self._needs.offered[1:]:
            if language.name == DEFAULT_LANGUAGE:
                self._try(self._with(language))
                self.referees()
                self.everyday_meanings()

    def other_texts(self) -> None:
        """For the menus, which can be in any language."""
        for language in LANGUAGES:
            code = self.plan.code
            self._try_code(replace(code, languages=code.languages | {language}))

    def other_meanings(self) -> None:
        self._define(self._bundled_first())

    def other_languages(self) -> None:
        """The smallest first, so that most fit. A language is worth more than rare meanings."""
        waiting, before = self._waiting(), self.plan.lengths
        for language in sorted(waiting, key=lambda d: d.size(d.longest)):
            self._try_whole(language)
        now = self.plan.lengths
        self.plan = replace(self.plan, lengths={d: now[d] for d in (*before, *waiting) if d in now})


_STEPS = (
    _Planner.room_to_write_a_save,
    _Planner.texts_in_use,
    _Planner.speed,
    _Planner.texts_of_other_dictionaries,
    _Planner.what_the_board_has,
    _Planner.room_for_saves,
    _Planner.longer_own_words,
    _Planner.computers_language,
    _Planner.referees,
    _Planner.longer_words,
    _Planner.own_meanings,
    _Planner.every_language,
    _Planner.everyday_meanings,
    _Planner.english,
    _Planner.other_texts,
    _Planner.other_languages,
    _Planner.other_meanings,
    _Planner.other_referees,
)


def make_plan(needs: Needs, say: Say) -> tuple[Plan, dict[Dictionary, str]]:
    """The plan, and why some definitions could not be used. Raises TooLarge."""
    planner = _Planner(needs, say)
    for step in _STEPS:
        step(planner)
    return planner.plan, planner.faults
