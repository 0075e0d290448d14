"""A designer's own word list."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from simulator.errors import BadInput
from simulator.limits import MAX_FILE_BYTES, MAX_WORD_CARDS, MAX_WORDS
from simulator.sheets.reading import read_sheet
from simulator.sheets.text import counted, is_letters, is_turkish, lowercase, quoted, some
from simulator.sources import Source
from simulator.wordplay.words.entries import ListFormat, entries, find_layout, weigh_header
from simulator.wordplay.words.hunspell import AffixFile
from simulator.wordplay.words.wordlist import WordList

_EXAMPLES = 5
_GERMAN_NOUN_ENDINGS = ("ung", "heit", "keit", "schaft")


def read_words(source: Source) -> WordList:
    affixes = AffixFile(source.affixes)
    source = replace(source, encoding=affixes.encoding or source.encoding)
    # Hunspell's flags may be commas, so only a tab parts its columns.
    separator = "\t" if source.name.lower().endswith(".dic") else ""
    sheet = read_sheet(source, weigh_header, "Words", MAX_FILE_BYTES, separator)
    layout = ListFormat(hunspell=True) if source.affixes else find_layout(sheet)
    left_out: dict[str, list[str]] = defaultdict(list)  # by reason
    written: dict[str, None] = {}  # as the file has them, in its order
    rows, cut_short = 0, []
    for text, rest, flags in entries(sheet, layout):
        if flags and (objection := affixes.objection(flags)):
            left_out[objection].append(text)
        elif not is_letters(text):
            left_out["spaces, digits or punctuation"].append(text)
        elif len(text) > MAX_WORD_CARDS:
            left_out[f"more than {MAX_WORD_CARDS} letters"].append(text)
        else:
            written[text] = None
            rows += 1
            if rest:
                cut_short.append(rest)
            if len(written) > MAX_WORDS:
                raise BadInput(f"{sheet.place} has more than {MAX_WORDS:,} words. Use a shorter list.")

    names = _names(written)
    # A spelling dictionary gives capitals to names alone. A typed list gives them to anything.
    if layout.hunspell:
        for name in names:
            left_out["a proper noun"].append(name)
            del written[name]
        rows -= len(names)
    turkish = is_turkish(written)
    words = tuple(sorted({lowercase(word, turkish) for word in written}))
    losses = [
        f"{counted(len(texts), 'row')} with {reason}: {_examples(texts)}."
        for reason, texts in left_out.items()
    ]
    if not words:
        why = "".join(f" Left out {loss}" for loss in losses)
        raise BadInput(f"{sheet.place} has no words that cards could spell. Put one word on each line.{why}")
    repeats = f", and dropped {counted(rows - len(words), 'repeat')}" if rows > len(words) else ""
    notes = [f"kept {counted(len(words), 'word')}{repeats}.", *(f"left out {loss}" for loss in losses)]
    notes += _assumptions(layout, cut_short, names)
    if layout.hunspell and not source.affixes:
        notes.append("put its .aff file beside it, or its forbidden and never-suggest words are played.")
    return WordList(
        source.name, words, (*sheet.notes, *(f"{sheet.place}: {note}" for note in notes)), sheet.guess
    )


def _names(written: Mapping[str, None]) -> list[str]:
    """The words with capitals, unless capitals are the list's habit or, as in German, every noun's."""
    capitalised = [word for word in written if word[0].isupper()]
    german = sum(word.endswith(_GERMAN_NOUN_ENDINGS) for word in capitalised) > 2 + len(capitalised) // 50
    return [] if german or 2 * len(capitalised) > len(written) else capitalised


def _assumptions(layout: ListFormat, cut_short: Sequence[str], names: Sequence[str]) -> Iterator[str]:
    if layout.header:
        yield f"row {layout.header.number} was taken for a header, and the words were read from below it."
    if cut_short:
        yield (
            f"on {counted(len(cut_short), 'row')}, such as {quoted(cut_short[0])}, "
            "the text after the first word was taken for a definition."
        )
    if layout.hunspell:
        yield "hunspell affix flags were ignored, so plurals and other forms count only if they are listed."
    elif names:
        yield f"words with capitals were kept ({_examples(names)}). Delete any that are names."


def _examples(texts: Sequence[str]) -> str:
    return some([*map(quoted, texts[:_EXAMPLES])], len(texts))


def without(words: WordList, banned: Sequence[WordList]) -> WordList:
    if not banned:
        return words
    gone = frozenset().union(*(each.known for each in banned))
    kept = tuple(word for word in words.words if word not in gone)
    lists = some([each.name for each in banned])
    if not kept:
        raise BadInput(f"Every word of {words.name} is banned by {lists}. Ban fewer, or use a longer list.")
    note = f"{words.name}: {counted(len(words.words) - len(kept), 'word')} banned by {lists}."
    return WordList(words.name, kept, (*words.notes, *(said for each in banned for said in each.notes), note))
