"""What the dictionary and the root referee make of a claim."""

from pickpocket.snaffle.roots import judge

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Container, Sequence

    from pickpocket.lexicon.reader import Lexicon
    from pickpocket.snaffle.rules import Claim


class Remark:
    """`name` says what was found, with `detail`. `vote` is None if it could not be told."""

    def __init__(self, name: str, vote: "bool | None", detail: str = "") -> None:
        self.name = name
        self.vote = vote
        self.detail = detail


def advise(claim: "Claim", lexicon: "Lexicon", house_words: "Container[str]") -> "list[Remark]":
    """First on the word itself; then, for a theft, on its root."""
    if lexicon.lookup(claim.word):
        remarks = [Remark("listed", True)]
    elif claim.word in house_words:
        remarks = [Remark("house_word", True)]
    elif 0 < lexicon.complete_to < len(claim.word):
        remarks = [Remark("too_long", None)]
    else:
        remarks = [Remark("unlisted", False)]
    roots = []
    for _, old in claim.stolen():  # a comprehension would take another call's room on the stack
        roots.append(judge(old, claim.word, lexicon))
    if roots:
        same, reason, detail = max(roots)  # of two joined words, one whose root is kept
        remarks.append(Remark("root_" + reason, not same, detail))
    return remarks


def ruling(remarks: "Sequence[Remark]") -> "bool | None":
    """Whether the claim stands, or None if only the table can say."""
    votes = [remark.vote for remark in remarks]
    return False if False in votes else None if None in votes else True
