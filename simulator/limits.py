"""How large things may be. The compiled records are sized by these."""

MAX_PLAYERS = 8
MAX_CARDS = 1000
MAX_FACES = 64  # a set of letters is one 64-bit mask
MAX_WORD_CARDS = 32
MAX_WORDS = 1_000_000
MAX_SPELLINGS = 4 * MAX_WORDS  # of all the words, in cards of several letters
MAX_HOUSE_RULES = 32
MAX_FILE_BYTES = 100 * 2**20
MAX_DECK_BYTES = 10 * 2**20  # of text, or of a workbook unpacked without its pictures
MAX_ROWS = 2 * MAX_WORDS
MAX_DECK_ROWS = 20 * MAX_CARDS
MAX_COLUMNS = 256
MAX_CELL_CHARACTERS = 2000  # in a deck
MAX_FACE_LETTERS = 4
MAX_POINTS = 1000
