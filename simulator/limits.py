"""How large things may be. The compiled records are sized by these."""

MAX_PLAYERS = 8
MAX_CARDS = 1000
MAX_FACES = 64  # a set of letters is one 64-bit mask
MAX_WORD_CARDS = 32
MAX_WORDS = 1_000_000
MAX_HOUSE_RULES = 32
MAX_FILE_BYTES = 100 * 2**20
