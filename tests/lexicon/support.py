"""Word lists, images and independent answers for the dictionary's and the solver's tests."""

import struct
import zlib
from bisect import bisect_left
from itertools import pairwise
from string import ascii_uppercase

from pickpocket.lexicon.reader import EVERYDAY, OFFENSIVE
from pickpocket_dict.pack import pack

# Runs on both interpreters. `scattering(lengths)` is a `locate` that lays a file out backwards,
# in runs of those lengths in turn, with noise between them.
SCATTERING = """
from array import array
from pickpocket.lexicon.library import Library
BLOCKS, CRUMBS = (4096, 4092, 4088), (126, 254, 20)

def scattering(lengths):
    def locate(path):
        with open(path, "rb") as file:
            data = file.read()
        ends = [0]
        while ends[-1] < len(data):
            ends.append(min(len(data), ends[-1] + lengths[(len(ends) - 1) % len(lengths)]))
        memory, runs = bytearray(b"\\xa5" * 4), array("i", [0] * (2 * len(ends) - 2))
        for run in range(len(ends) - 2, -1, -1):
            memory.extend(data[ends[run] : ends[run + 1]])
            runs[2 * run], runs[2 * run + 1] = ends[run + 1], len(memory)
            memory.extend(b"\\xa5" * (4 + len(memory) % 2))
        return memoryview(bytes(memory)), runs
    return locate

def open_mapped(path, lengths=BLOCKS):
    return Library({"it": path}, 4096, scattering(lengths)).open("it")
"""


def random_words(dice, count):
    """Stems with families of endings, so that nodes and their tails are shared."""
    alphabet = dice.sample(ascii_uppercase, dice.choice([2, 5, 26]))

    def string(longest):
        return "".join(dice.choices(alphabet, k=dice.randint(1, longest)))

    families = [[string(3) for _ in range(dice.randint(1, 8))] for _ in range(4)]
    words = {}
    for _ in range(count):
        stem = string(7)
        words[stem + string(2)] = dice.choice([0, 0, EVERYDAY, OFFENSIVE])
        if dice.random() < 0.5:
            words |= {stem + ending: 0 for ending in dice.choice(families)}
    return words


def write_image(path, words, **options):
    marked = words if isinstance(words, dict) else dict.fromkeys(words, 0)
    path.write_bytes(pack(marked, language="en", **options))
    return path


def resealed(image):
    """The image with its size and checksum made right."""
    rest = struct.pack("<I", len(image)) + bytes(image[14:])
    return bytes(image[:6]) + struct.pack("<I", zlib.crc32(rest)) + rest


def spec_words(image):
    """Decode an image by docs/dictionary-format.md alone, sharing no code with the product."""
    assert image[:6] == b"\x89PPD\1\0"
    assert image == resealed(image)
    tables, populars = struct.unpack_from("<HH", image, 28)
    numbers = struct.unpack_from(f"<{512 * tables + populars}H", image, 84)
    body = image[84 + 2 * len(numbers) :]
    found = []

    def visit(prefix, at):
        table = 0
        while True:
            code = 256 * table + body[at]
            head, base = numbers[code], numbers[256 * tables + code]
            letter, width, mark, table = head % 32, head // 32 % 4, head // 128 % 4, head // 4096
            number = int.from_bytes(body[at + 1 : at + 1 + width], "little")
            number += base * (65536 if width >= 2 else 1)
            at += 1 + width
            if letter == 0 and table:
                continue
            if head & 1024:
                number = numbers[512 * tables + number]
            target = at + number if head & 512 else len(body) - number
            word = prefix + chr(64 + letter) if letter else prefix
            if mark:
                found.append((word, {1: 1, 2: 1 | EVERYDAY, 3: 1 | OFFENSIVE}[mark]))
            if target < len(body):
                visit(word, target)
            if table == 0:
                return

    visit("", 0)
    return found


def touching(one, other, size):
    return max(abs(one // size - other // size), abs(one % size - other % size)) == 1


def spells(path, word, letters, size, qu=False):
    spelled = "".join(letters[tile] for tile in path)
    return (
        (spelled.replace("Q", "QU") if qu else spelled) == word
        and len(set(path)) == len(path)
        and min(path) >= 0
        and all(touching(*pair, size) for pair in pairwise(path))
    )


def brute_force(in_order, letters, size, min_length=3, qu=False):
    """Those of the sorted words that some path spells."""
    tiles = [letter.replace("Q", "QU") if qu else letter for letter in letters]
    every = range(size * size)
    beside = [[other for other in every if touching(tile, other, size)] for tile in every]
    found = set()

    def extend(prefix, path, choices):
        for tile in choices:
            if tile not in path:
                word = prefix + tiles[tile]
                at = bisect_left(in_order, word)
                if at < len(in_order) and in_order[at].startswith(word):
                    if in_order[at] == word and len(word) >= min_length:
                        found.add(word)
                    extend(word, (*path, tile), beside[tile])

    extend("", (), every)
    return sorted(found)
