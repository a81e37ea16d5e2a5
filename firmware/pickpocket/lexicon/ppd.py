"""The numbers in an image (docs/dictionary-format.md), and in what the reader tells the searches.

The packer puts their values in place of their names, so they cost viper code nothing.
"""

# The fields of a code's head.
LETTER = 0b11111  # 1 for A, up to LAST_LETTER; 0 in an escape or a jump
WIDTH_SHIFT, WIDTH = 5, 0b11  # the operand's bytes
MARK_SHIFT, MARK = 7, 0b11
RELATIVE = 1 << 9
POPULAR = 1 << 10
NEXT_SHIFT = 12  # the table of the node's next item, or 0 if it has no more

LAST_LETTER = 30
SPELLED = 64  # a letter and this make its byte in a word, so that A is "A"
PLAIN_MARK, EVERYDAY_MARK, OFFENSIVE_MARK = 1, 2, 3
TABLE_SHIFT = 8  # a code is its table << this | an item's first byte
WIDE, WIDE_SHIFT = 2, 16  # beside an operand of this width or more, the base is shifted so
OVERHANG = 3  # the most bytes that an item has after its first

# What a lexicon's `shape` holds.
SIZE = 0  # of the file
START = 1  # of the body
LONGEST = 2
POPULAR_COUNT = 3
# The codes' bases and the popular nodes' addresses may each lie in two pieces of `tables`. These
# are the entries in the first piece, and what to add to an entry's number in each piece.
BASES_SPLIT, FIRST_BASES, LATER_BASES = 4, 5, 6
ADDRESSES_SPLIT, FIRST_ADDRESSES, LATER_ADDRESSES = 7, 8, 9
# From here on it is about the cache, and is 0 if the image is read in place.
PAGE_SHIFT = 10  # a position >> this is its page
STRIDE = 11  # from one slot to the next
SLOTS = 12
OLDEST = 13
READS = 14
TAGS = 15  # by slot: the page that it holds, or EMPTY
RUNS = TAGS  # or else, by twice a run's number: its end in the file, then in memory

EMPTY = 1 << 24
HINT = 511  # the bits of a page's number by which `hints` gives the slot that may hold it
RUN_SHIFT = 12  # no run is longer than 1 << this
STRETCH = 255  # a search looks at its budget at least once in so many bytes
PAGE_COST = 170  # of a fetch, in about microseconds of a Pico's time
DAMAGED = -1  # what viper code returns for such an image
