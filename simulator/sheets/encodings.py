"""Which encoding a text file is in.

Statistical detectors need a page of prose, and a deck may hold one accent. So the old code pages are
told apart by asking which one gives letters that belong to a single language.
"""

import codecs
import re
import unicodedata
from collections import Counter
from itertools import pairwise

from simulator.errors import BadInput
from simulator.sheets.sheet import row_refusal
from simulator.sheets.text import lowercase, some
from simulator.sources import Source

_SAMPLE_BYTES = 2**16
_RESAVE = "Save it again as CSV UTF-8, plain UTF-8 text or XLSX."
_MARKS = {  # UTF-32's little-endian mark begins with UTF-16's, so it comes first
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
    codecs.BOM_UTF8: "utf-8-sig",
}
_CONTROLS = re.compile("[\x00-\x08\x0e-\x19\x1c-\x1f]")

# The letters beyond ASCII of each language, commonest first.
_WESTERN = ("éèàêçôîûùâëïœ", "ñóíáéúü", "üäöß", "ãçéáíóêõúâôà", "àèùòéì", "äåöé", "åøæé", "áíóæöúéðþý")
_CENTRAL = ("łęążóśćńź", "íáěéřýžčšůúňťď", "áíýčžšéúľťôňäďóĺŕ", "éáöóőíüúű", "čšžćđ", "ăîşţâ")
_CYRILLIC = ("оеаинтсрвлкмдпуяыьгзбчйхжшюцщэфъё", "оаниівтерскудлмпзяьгбчхйцжюшєїщфґ")
_CODE_PAGES = {  # the likeliest first
    "Windows-1252": _WESTERN,
    "Mac-Roman": _WESTERN,
    "Windows-1251": _CYRILLIC,
    "Windows-1250": _CENTRAL,
    "Windows-1254": ("ıüşçğöiâî",),
    "Windows-1253": ("αοιετσνηυρπκμλάίόέωδγήχύθφώβξζψϊϋΐ",),
    "Windows-1257": ("šėąųįžūčę", "āēīšūņļžķģč"),
    "CP850": _WESTERN,
    "ISO-8859-2": _CENTRAL,
    "KOI8-R": _CYRILLIC,
    "Mac-Cyrillic": _CYRILLIC,
    "CP866": _CYRILLIC,
    "Windows-1255": ("יוהלארתבמשנעםדחקפכסגצןטזךףץ",),
}
_PUNCTUATION = "\xa0‘’“”„«»–—…•€£°×©®™¡¿"
_WHOLE_ALPHABET = 20
_STRANGE = 12.0  # the cost of a character that has no place where it stands


def find_encoding(source: Source) -> tuple[str, tuple[str, ...]]:
    """An encoding that decodes the whole file, and a note if it was a guess."""
    for mark, encoding in _MARKS.items():
        if source.data.startswith(mark):
            if (fault := _first_fault(source.data, encoding)) is not None:
                raise _damaged(source, encoding, fault)
            return encoding, ()
    sample = source.data[:_SAMPLE_BYTES]
    if b"\0" in sample or 10 * len(_CONTROLS.findall(sample.decode("latin-1"))) > len(sample):
        return _wide_encoding(source), ()
    if (fault := _first_fault(source.data, "utf-8")) is None:
        return "utf-8", ()
    around = source.data[max(fault - _SAMPLE_BYTES // 2, 0) : fault + _SAMPLE_BYTES // 2]
    as_utf8 = around.decode("utf-8", "replace")
    if sum(not c.isascii() for c in as_utf8) >= 2 * as_utf8.count("\ufffd") + 1:
        raise _damaged(source, "utf-8", fault)
    return _old_encoding(source, around)


def _first_fault(data: bytes, encoding: str) -> int | None:
    """About where decoding fails. It goes piece by piece, so that the text is never held whole."""
    decoder = codecs.getincrementaldecoder(encoding)()
    for start in range(0, len(data), _SAMPLE_BYTES):
        try:
            decoder.decode(data[start : start + _SAMPLE_BYTES], start + _SAMPLE_BYTES >= len(data))
        except UnicodeDecodeError as error:
            return start + error.start
    return None


def _damaged(source: Source, encoding: str, fault: int) -> BadInput:
    name = encoding.removesuffix("-sig").upper()
    line = source.data.count(b"\n", 0, fault) + 1
    return row_refusal(source.name, line, f"the file is in {name}, but this row is not. {_RESAVE}")


def _wide_encoding(source: Source) -> str:
    """UTF-16 or UTF-32 without a mark. In the wrong byte order, few characters are in any alphabet."""
    shares = {}
    for encoding in ("utf-32-le", "utf-32-be", "utf-16-le", "utf-16-be"):
        text = source.data[:_SAMPLE_BYTES].decode(encoding, "replace")
        if not _CONTROLS.search(text) and _first_fault(source.data, encoding) is None:
            shares[encoding] = sum(c < "\u0700" for c in text) / len(text)
    if max(shares.values(), default=0) < 0.2:
        raise BadInput(f"{source.name} is not a text file or a workbook. {_RESAVE}")
    return max(shares, key=shares.__getitem__)


def _old_encoding(source: Source, sample: bytes) -> tuple[str, tuple[str, ...]]:
    runs = list(dict.fromkeys(re.findall(rb"[A-Za-z\x80-\xff]+", sample)))
    special = b" ".join(run for run in runs if not run.isascii())[:3000]
    lone_latin = sum(len(run) == 1 and run.isascii() for run in runs)
    costs = {
        page: (rank > 0) + rank / 4 + _cost(special.decode(page), languages, lone_latin)
        for rank, (page, languages) in enumerate(_CODE_PAGES.items())
        if _first_fault(source.data, page) is None
    }
    encoding = min(costs, key=costs.__getitem__)
    if costs[encoding] > 0.4 * _STRANGE * sum(byte > 127 for byte in special) + _STRANGE:
        encoding = _detected(source, sample)
    characters = sorted({c for c in special.decode(encoding, "ignore") if c > "~" and c.isprintable()})
    if not characters:
        return encoding, ()
    return encoding, (
        f"{source.name} does not say which encoding it is in. It was read as {encoding}, which gives "
        f"{some(characters, most=12)}. If that is wrong, save it as CSV UTF-8.",
    )


def _cost(text: str, languages: tuple[str, ...], lone_latin: int) -> float:
    """How unlikely `text` is in the best of these languages, which share a script."""
    latin = languages[0][0] < "\u0250"
    cost = 0.0 if latin else 2.0 * lone_latin  # a deck with A, B and C is not in Cyrillic
    for left, right in pairwise(text):
        if left.isalpha() and right.isalpha() and not (left + right).isascii():
            mixed = left.isascii() or right.isascii()
            cost += (0 if mixed else 1.5) if latin else (_STRANGE if mixed else 0)
            cost += _STRANGE / 2 * (left.islower() and right.isupper())
    cost += sum(word.isupper() for word in text.split()) / 20  # only to break ties
    for left, middle, right in zip(text, text[1:], text[2:], strict=False):
        cost += _STRANGE / 2 * (middle in _PUNCTUATION and middle not in "’\xa0" and (left + right).isalpha())
    characters = Counter(c for c in text if not c.isascii())
    alone = {lowercase(word) for word in text.split() if len(word) == 1}
    return cost + min(
        sum(times * _rarity(c, language) for c, times in characters.items()) + _gaps(alone, language)
        for language in languages
    )


def _gaps(letters: set[str], language: str) -> float:
    """So many letters on their own are a deck's alphabet, which should be whole."""
    if len(letters) < _WHOLE_ALPHABET:
        return 0
    return 2 * sum(letter not in letters for letter in language if not unicodedata.decomposition(letter))


def _rarity(character: str, language: str) -> float:
    if character in _PUNCTUATION:
        return 2 if character in "’\xa0" else 4
    rank = language.find(lowercase(character))
    return _STRANGE if rank < 0 else 1.5 + 2 * rank / len(language)


def _detected(source: Source, sample: bytes) -> str:
    """The last resort, for scripts that are not listed above."""
    from charset_normalizer import from_bytes

    whole_lines = sample[sample.find(b"\n") + 1 : sample.rfind(b"\n") + 1] if len(sample) > 4096 else sample
    for match in from_bytes(whole_lines):
        if not match.encoding.startswith("utf") and _first_fault(source.data, match.encoding) is None:
            return match.encoding
    raise BadInput(f"Cannot tell which encoding {source.name} is in. {_RESAVE}")
