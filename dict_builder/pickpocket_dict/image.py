"""Dictionary images on the host: open one, check all of it, list its words."""

import os
import stat
import struct
from collections.abc import Iterator
from pathlib import Path

from pickpocket.errors import PickpocketError
from pickpocket.lexicon import ppd
from pickpocket.lexicon.reader import HEADER, HEADER_SIZE, LISTED, MARKS, ImageError, Lexicon

_JUMP = chr(ppd.SPELLED)
_LARGEST_CACHE = 64 << 20

_Arc = tuple[str, int, int]  # letter, marks, the target's address (0 for none)


def cache_size(path: str | Path) -> int:
    """The size of a cache that holds the whole image."""
    return min(os.stat(path).st_size + 4096, _LARGEST_CACHE)


def open_image(path: str | Path) -> Lexicon:
    """The firmware's own reader, with the whole image in memory."""
    try:
        mode = os.stat(path).st_mode
        if not (stat.S_ISREG(mode) or stat.S_ISDIR(mode)):  # a pipe could keep us waiting
            raise ImageError(str(path), "foreign")
        return Lexicon(str(path), bytearray(cache_size(path)))
    except OSError as error:
        raise PickpocketError(f"{path}: {error.strerror}") from None


def _nodes(lexicon: Lexicon) -> dict[int, list[_Arc]]:
    """Every node's arcs by its address, after checking every rule of the format."""
    image = Path(lexicon.path).read_bytes()
    body = image[lexicon.start :]
    size = len(body)
    if not size:
        raise lexicon.damaged()
    *_, tables, listed = struct.unpack_from(HEADER, image)
    codes, letters = tables << ppd.TABLE_SHIFT, _JUMP + lexicon.alphabet
    numbers = struct.unpack_from(f"<{2 * codes + listed}H", image, HEADER_SIZE)
    heads, bases, popular = numbers[:codes], numbers[codes : 2 * codes], numbers[2 * codes :]

    # Nodes lie end to end, so reading them all in turn takes no longer than the file is long.
    nodes: dict[int, list[_Arc]] = {}
    position = table = 0
    try:
        while position < size:
            if not table:
                arcs = nodes[size - position] = []
                previous = 0
            code = table << ppd.TABLE_SHIFT | body[position]
            head = heads[code]
            letter, width = head & ppd.LETTER, head >> ppd.WIDTH_SHIFT & ppd.WIDTH
            mark, table = head >> ppd.MARK_SHIFT & ppd.MARK, head >> ppd.NEXT_SHIFT
            operand = int.from_bytes(body[position + 1 : position + 1 + width], "little")
            position += 1 + width
            if not letter and table:
                continue
            target = operand + (bases[code] << ppd.WIDE_SHIFT if width >= ppd.WIDE else bases[code])
            if head & ppd.POPULAR:
                target = popular[target]
            if head & ppd.RELATIVE:
                target = size - position - target
            if not 0 < target <= size - position and (target or head & ppd.RELATIVE or not mark):
                raise lexicon.damaged()
            if not (previous < letter < len(letters) if letter else previous and not mark):
                raise lexicon.damaged()
            arcs.append((letters[letter], MARKS[mark], target))
            previous = letter

        words, depths = {0: 0}, {0: 0}
        for address, arcs in reversed(nodes.items()):
            if arcs[-1][0] == _JUMP:
                tail = nodes[arcs.pop()[2]]
                if letters.index(tail[0][0]) <= letters.index(arcs[-1][0]):
                    raise lexicon.damaged()
                arcs += tail
            count = depth = 0
            for _, marks, target in arcs:
                count += words[target] + (marks & LISTED)
                depth = max(depth, depths[target] + 1)
            if count > lexicon.words:
                raise lexicon.damaged()
            words[address], depths[address] = count, depth
    except LookupError:
        raise lexicon.damaged() from None
    if table or position > size or (words[size], depths[size]) != (lexicon.words, lexicon.longest):
        raise lexicon.damaged()
    return nodes


def verify(lexicon: Lexicon) -> None:
    """Raise ImageError unless the whole image is sound, which a right checksum does not prove."""
    _nodes(lexicon)


def entries(lexicon: Lexicon) -> Iterator[tuple[str, int]]:
    """Every word in order, with what `lookup` says of it. A damaged image yields none."""
    nodes = _nodes(lexicon)
    stack = [("", iter(nodes[max(nodes)]))]
    while stack:
        prefix, arcs = stack[-1]
        for letter, marks, target in arcs:
            if marks:
                yield prefix + letter, marks
            if target:
                stack.append((prefix + letter, iter(nodes[target])))
                break
        else:
            stack.pop()
