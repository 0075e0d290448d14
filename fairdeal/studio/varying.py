"""An earlier run's options as a filled-in form. The files that it used are copied to the shelf."""

from itertools import count
from pathlib import Path
from typing import Any

from werkzeug.datastructures import MultiDict

from analyses.config.files import Files
from analyses.registry import KEYS, STUDIES
from fairdeal.studio.run_index import EarlierRun
from fairdeal.studio.setup_form import LINE_UP
from fairdeal.studio.sheet_versions import RULES
from fairdeal.studio.uploads import Kind, Shelf, in_utf8
from simulator.options import Choice, show
from simulator.roles import ROLES
from simulator.sources import split_sheet
from simulator.wordplay.words.vocabularies import VOCABULARIES


def typed_for(run: EarlierRun, shelf: Shelf) -> MultiDict[str, str]:
    return _Varier(run, shelf).typed


class _Varier:
    def __init__(self, run: EarlierRun, shelf: Shelf) -> None:
        self._run, self._shelf = run, shelf
        self.typed: MultiDict[str, str] = MultiDict()
        self._renamed = {
            name: self._house_rule(name, rule) for name, rule in run.options.get("house-rules", {}).items()
        }
        for name, value in run.options.items():
            if name in KEYS and name not in ("game", "encoding"):
                self._fill(name, value)

    def _fill(self, name: str, value: Any) -> None:
        listed = value if isinstance(value, list) else [value]
        if isinstance(value, dict):
            for rule, setting in value.items():
                self._rule(name, rule, setting)
        elif name == "deck":
            self._rule("set", name, value)
        elif name in ("words", "ban"):
            self.typed.setlist(
                name.replace("words", "vocabulary"), [self._kept("words", each) for each in listed]
            )
        elif name in ("bots", "table"):
            self._seats(listed)
        elif KEYS[name].kind == "file":
            self.typed[name] = self._kept("transcripts", value)
        else:
            self.typed.setdefault(name, "\n".join(map(show, listed)))

    def _rule(self, column: str, name: str, setting: Any) -> None:
        listed = setting if isinstance(setting, list) else [setting]
        kind: Kind = "decks" if name == "deck" else "roles"
        is_sheet = name in RULES.values() and str(listed[0]).startswith("inputs/")
        values = [self._kept(kind, each) if is_sheet else show(each) for each in listed]
        option = self._shelf.game.options.get(name)
        ticked = is_sheet or isinstance(listed[0], bool) or (option and isinstance(option.values, Choice))
        if name == ROLES and self._shelf.game.has("roles") and not is_sheet:
            name = LINE_UP
        self.typed.setlist(
            f"{column}.{self._renamed.get(name, name)}", values if ticked else [",".join(values)]
        )

    def _seats(self, names: list[str]) -> None:
        if len(names) == 1 and "@" in names[0] and not STUDIES[self._run.study].entrants:
            usual = self._shelf.game.options["players"].default
            names = names * int(self._run.options.get("set", {}).get("players", usual))
        for seat, name in enumerate(names, 1):
            bot, _, known = name.partition("@")
            bot = self._kept("bots", bot) if bot.endswith(".toml") else bot.removeprefix("inputs/")
            self.typed["bots" if len(names) == 1 and not known else f"seat.{seat}"] = bot
            if known:
                self.typed[f"knows.{seat}"] = known if known in VOCABULARIES else self._kept("words", known)

    def _house_rule(self, name: str, rule: dict[str, Any]) -> str:
        """Its name on the shelf, where another rule may have taken its own."""
        files = {each.name for each in self._shelf.game.house.conditions if each.takes == "words"}
        when = {
            key: self._shelf.as_in_config(self._kept("words", value)) if key in files else value
            for key, value in rule.get("when", {}).items()
        }
        sections, section = self._shelf.sections(), {"when": when, "then": rule.get("then")}
        names = (f"{name}-{number}" if number > 1 else name for number in count(1))
        free = next(each for each in names if sections.get(each, section) == section)
        self._shelf.read_rule(free, section)
        self._shelf.save_sections({**sections, free: section})
        return free

    def _kept(self, kind: Kind, name: str) -> str:
        path, sheet = split_sheet(Path(name))
        files = Files()
        files.name_encodings(self._run.options.get("encoding", []), self._run.folder)
        source = files.read("file", self._run.file(path.as_posix()), Path()).at(sheet)
        if kind in ("decks", "roles", "words"):
            source = in_utf8(source, source.encoding)
        return self._shelf.keep(kind, source).as_posix()
