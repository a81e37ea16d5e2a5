"""Who has come: their names, and what the evening holds for each."""

from pickpocket.lexicon.alphabet import ALPHABET, is_letters
from pickpocket.system.roster import COLOURS, MOST_HANDICAP

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from pickpocket.lexicon.reader import Lexicon
    from pickpocket.party.link import Link

LONGEST_NAME = 12
SHAPE = (str, str, int, str, range(COLOURS), range(MOST_HANDICAP + 1), int)
_REMEMBERED_LETTERS = 8
# Characters that show nothing or move their neighbours, and halves of pairs: each run's ends.
_UNSEEN = (
    (0, 0x1F), (0x7F, 0x9F), (0xAD, 0xAD), (0x200B, 0x200F), (0x2028, 0x202E), (0x2060, 0x206F),
    (0xD800, 0xDFFF), (0xFEFF, 0xFEFF),
)  # fmt: skip
_SPELLED = (
    "A ÀÁÂÃàáâãĄąĂă", "C ÇçĆćČč", "D ÐðĎďĐđ", "E ÈÉÊËèéêëĘęĚě", "G Ğğ", "I ÌÍÎÏìíîïİı", "L Łł",
    "N ŃńŇň", "O ÒÓÔÕòóôõŐő", "R Řř", "S ŚśŠšŞşȘș", "T ŤťȚț", "U ÙÚÛÜùúûüŮůŰű", "Y Ýýÿ",
    "Z ŹźŻżŽž", "SS ß", "OE Œœ", "Ä Ää", "Å Åå", "Æ Ææ", "Ñ Ññ", "Ö Öö", "Ø Øø",
)  # fmt: skip
_PLAIN = {"Ä": "A", "Å": "A", "Æ": "AE", "Ñ": "N", "Ö": "O", "Ø": "O"}


def tidied(name: str) -> str:
    seen = [each for each in name if not any(a <= ord(each) <= b for a, b in _UNSEEN)]
    return " ".join("".join(seen).replace("\u00a0", " ").split())[:LONGEST_NAME].strip()


def spelled(text: str) -> str:
    """In the capitals that tiles have, with digits and spaces. All else is left out."""
    letters = ""
    for each in text:
        if each < "\x7f":
            letters += each.upper() if each.upper() in ALPHABET + "0123456789 " else ""
        else:
            letters += "".join(way.split()[0] for way in _SPELLED if each in way)
    return " ".join(letters.split())


def as_tiles(text: str, lexicon: "Lexicon") -> str:
    """A typed word as that dictionary spells it. Any + and = stay."""
    letters = ""
    for each in text:
        letter = each if each in "+=" else spelled(each)
        if lexicon.language == "de" and each in "ÄäÖöÜü":
            letter = _PLAIN.get(letter, letter) + "E"
        letters += letter if letter in lexicon.own else _PLAIN.get(letter, letter)
    return letters


class Guest:
    """Phones show the `name` as it was typed. The table shows the `label`, which is unique.

    No other guest of this party has had their `number`. With no `token`, their name is enough.
    """

    link: "Link | None" = None
    heard: "int | None" = None  # the tick of their phone's last message
    here = False  # whether that was lately
    record = (0, 0)  # games and wins, of a remembered player

    def __init__(
        self,
        name: str,
        label: str,
        number: int,
        token: str,
        colour: int,
        handicap: int = 0,
        total: int = 0,
    ) -> None:
        self.name = tidied(name)
        self.label = label
        self.number = number
        self.token = token
        self.colour = colour
        self.handicap = handicap
        self.total = total  # of this party's rounds of Lattice

    def saved(self) -> "list[Any]":
        known = [self.name, self.label, self.number, self.token]
        return known + [self.colour, self.handicap, self.total]

    def remembered_as(self) -> str:
        """The name of their profile, or "" if they can have none."""
        letters = self.label.replace(" ", "")
        return letters[:_REMEMBERED_LETTERS] if is_letters(letters) else ""
