"""Which entries of a Hunspell dictionary are no words to play, as its affix file says."""

import codecs
import re

_BARRED = {
    "FORBIDDENWORD": "a forbidden word",
    "NOSUGGEST": "a word that is never to be suggested",
    "NEEDAFFIX": "only part of a word",
    "PSEUDOROOT": "only part of a word",
    "ONLYINCOMPOUND": "only part of a word",
}
_ONE_FLAG = {"long": "..", "num": r"\d+"}


class AffixFile:
    def __init__(self, data: bytes) -> None:
        data = data.removeprefix(codecs.BOM_UTF8)
        declared = re.search(rb"(?m)^SET\s+(?:microsoft-)?([\w-]+)", data)
        self.encoding = declared[1].decode().removesuffix("-2533") if declared else ""
        try:
            text = data.decode(self.encoding or "latin-1", "replace")
        except LookupError:
            self.encoding, text = "", data.decode("latin-1")
        lines = re.findall(r"(?m)^([A-Z]+)[ \t]+(\S+)", text)
        self._one_flag = re.compile(_ONE_FLAG.get(dict(lines).get("FLAG", ""), "."))
        self._barred = {flag: _BARRED[name] for name, flag in lines if name in _BARRED}
        # The first AF line says how many follow, and each of those stands for a set of flags.
        self._aliases = {str(at): flags for at, flags in enumerate(v for name, v in lines if name == "AF")}

    def objection(self, flags: str) -> str | None:
        each = self._one_flag.findall(self._aliases.get(flags, flags))
        return next((self._barred[flag] for flag in each if flag in self._barred), None)
