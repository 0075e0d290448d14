"""One change, judged at the main table and by every style: its headline, for whom it holds, and advice."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from analyses.evaluation.figures import Figures
from analyses.evaluation.findings import ALWAYS, DEPENDS, NEVER, SOMETIMES, Finding
from analyses.evaluation.measure import Contrast
from analyses.evaluation.survey import Survey
from analyses.evaluation.verdicts import MATTERS, NO_EFFECT, THRESHOLDS, UNSURE, Verdict, overall
from reports.charts.rows import Dots
from reports.document import Aside, Cell, Table
from reports.sections.changes import (
    TOPIC_NAMES,
    Voice,
    change_chart,
    change_table,
    headline,
    size_range,
    topics,
)
from reports.sections.styles import MAIN_TABLE, cast_list, kind, kinds, who
from reports.wording import capital, counted, listed, more_games, uncapital, undecided

_TOLD = 2
_CHIEF = (*THRESHOLDS, "youngest")
_DROP_IDLE = "Drop this change, unless players enjoy it for its own sake."


@dataclass(frozen=True)
class Judged:
    subject: str  # "turning on picture-bonus"
    figures: Figures
    survey: Survey
    contrast: Contrast
    verdicts: Sequence[Verdict]  # at the main table

    def __post_init__(self) -> None:
        if not any(map(self.figures.measured.has_rivals, self.contrast)):  # so there is no turn order
            object.__setattr__(self, "verdicts", [one for one in self.verdicts if one.topic != "fairness"])

    @cached_property
    def voice(self) -> Voice:
        return Voice.of(self.figures, self.contrast)

    @cached_property
    def findings(self) -> Mapping[str, Finding]:
        judged = {verdict.topic for verdict in self.verdicts}
        return {topic: one for topic, one in self.survey.effects(self.contrast).items() if topic in judged}

    @property
    def identical(self) -> bool:
        """At the main table."""
        return self.figures.measured.identical(*self.contrast)

    @property
    def size(self) -> float:
        """The surest of its effects on any table, in thresholds."""
        return max(verdict.least_size for verdict in self._every)

    @property
    def noticed(self) -> bool:
        """At the main table, or by some style."""
        return overall(self._every) == MATTERS

    @property
    def harmful(self) -> bool:
        """To the main table, or to some style."""
        return any(verdict.harms for verdict in self._every)

    @property
    def _every(self) -> list[Verdict]:
        return [
            *self.verdicts,
            *(one for finding in self.findings.values() for one in finding.verdicts.values()),
        ]

    def holding(self, holds: str) -> list[Finding]:
        """Those that are large enough to be worth a reader's time. The main table has a say as well."""
        return [one for one in self.findings.values() if self._holds(one) == holds and self._telling(one)]

    def _main(self, topic: str) -> Verdict:
        return next(verdict for verdict in self.verdicts if verdict.topic == topic)

    def _lead(self, finding: Finding) -> Verdict:
        """That of the style that notices it most, or else the main table's."""
        return finding.verdicts[finding.noticed_by[0]] if finding.noticed_by else self._main(finding.topic)

    def _holds(self, finding: Finding) -> str:
        """Never more than the main table bears out, since its players have a style too."""
        main = self._main(finding.topic)
        if finding.holds == NEVER:
            return SOMETIMES if main.label == MATTERS else NEVER
        return DEPENDS if main.direction and finding.on_side(-main.direction) else finding.holds

    def _telling(self, finding: Finding) -> bool:
        turns = finding.holds == DEPENDS and any(
            one.direction and one.size >= 1 for one in finding.verdicts.values()
        )
        return turns or bool(finding.noticed_by) or self._main(finding.topic).label == MATTERS

    def _for_all(self, finding: Finding, sized: bool = True) -> str:
        verdicts = list(finding.verdicts.values())
        return self.voice.does(verdicts[0], sized=False) + f" (by {size_range(verdicts)})" * sized

    def headline(self) -> str:
        """What always holds and what depends or, if the styles settle neither, the main table's verdict."""
        always, depends = self.holding(ALWAYS), self.holding(DEPENDS)
        if always or depends:
            return self._by_styles(always, depends)
        said = headline(self.subject, self.verdicts, self.voice, self.figures.games, self.identical)
        if (some := self.holding(SOMETIMES)) and overall(self.verdicts) != MATTERS:
            does = self.voice.does_all(map(self._lead, some))
            here = "changed no game" if self.identical else self.voice.effect(self.verdicts)
            return f"For some of {kinds(self.survey)}, {self.subject} {does}. At {MAIN_TABLE}, it {here}."
        return said if self._unnoticed or said[0].isdigit() else f"At {MAIN_TABLE}, {uncapital(said)}"

    def _by_styles(self, always: Sequence[Finding], depends: Sequence[Finding]) -> str:
        """A lesser effect must not take the headline just because the styles happened to settle it."""
        told = [one.topic for one in (*always, *depends)]
        size, chief = max(self._main(topic).size for topic in told), set(told) & set(_CHIEF)
        rest = [one for one in self.verdicts if one.direction and one.topic not in told]
        news = [one for one in rest if one.label == MATTERS and (one.topic in _CHIEF or one.size > size)]
        news = news or [one for one in rest if one.label == UNSURE and one.topic in _CHIEF and not chief]
        turning = f"does to {topics(one.topic for one in depends)} depends on how people play"
        parts = [  # each goes round its subject
            *[(f"For every {kind(self.survey)},", listed(map(self._for_all, always)))] * bool(always),
            *[("What", turning)] * bool(depends),
            *([(f"At {MAIN_TABLE},", self.voice.effect(news))] if news else []),
        ]
        parts = parts if always or chief else parts[::-1]
        return " ".join(
            f"{start} {'it' if at else self.subject} {end}." for at, (start, end) in enumerate(parts)
        )

    @property
    def _unnoticed(self) -> bool:
        """By every style that was asked, and surely so."""
        return all(self._holds(one) == NEVER for one in self.findings.values())

    @property
    def led_by_styles(self) -> bool:
        return bool(self.holding(ALWAYS) or self.holding(DEPENDS))

    def holds(self, it: str = "it") -> list[str]:
        """What the headline leaves to be said about the styles: the chief news, and the rest."""
        never = [topic for topic, finding in self.findings.items() if self._holds(finding) == NEVER]
        unsettled = [
            topic
            for topic, finding in self.findings.items()
            if topic in THRESHOLDS and topic not in never and not self._telling(finding)
        ]
        quiet = f"No {kind(self.survey)} would notice a change in {topics(never, 'or')}."
        doubt = f"These games do not settle whether any would notice a change in {topics(unsettled, 'or')}."
        doubt = doubt if never else doubt.replace("any", f"any {kind(self.survey)}", 1)
        told = [*self.exceptions(it), *[quiet] * bool(never), *[doubt] * bool(unsettled)]
        chief = min(len(self.holding(DEPENDS)), _TOLD) or (1 if self.holding(SOMETIMES) else _TOLD)
        return [text for text in (" ".join(told[:chief]), Aside(" ".join(told[chief:]))) if text]

    def named_holds(self) -> list[str]:
        """For a report on several changes."""
        told = " ".join(self.holds())
        kind_of = str if self.holding(DEPENDS) else Aside
        return [kind_of(f"As for {self.subject}: {uncapital(told)}")] if told else []

    def named_advice(self) -> str:
        return f"As for {self.subject}: {uncapital(' '.join(self.advice()))}"

    def exceptions(self, it: str = "it") -> list[str]:
        """A sentence on each effect that turns with the style, then on each that only some styles show."""
        turning = [self._turning(finding, it) for finding in self.holding(DEPENDS)]
        return turning + [self._partly(finding, it) for finding in self.holding(SOMETIMES)]

    def harm(self) -> str:
        """A clause on the harm that it does to everyone who was asked, if it does any and no good."""
        sure = self._sure()
        harms = self.voice.does_all(one for one in sure if one.harms)
        whom = f" for every {kind(self.survey)}" * bool(self.survey)
        return f"it {harms}{whom}" if harms and not any(one.helps for one in sure) else ""

    def _sure(self) -> list[Verdict]:
        """A verdict for each noticeable effect that goes one way for everyone who was asked."""
        if not self.survey:
            return [verdict for verdict in self.verdicts if verdict.label == MATTERS]
        return [self._lead(finding) for finding in self.holding(ALWAYS)]

    def _side(self, finding: Finding, direction: int) -> str:
        if styles := finding.on_side(direction):
            return f"{self.voice.does(finding.verdicts[styles[0]])} for {who(self.survey, styles[0])}"
        return f"{self.voice.does(self._main(finding.topic))} at {MAIN_TABLE}"

    def _turning(self, finding: Finding, it: str) -> str:
        return f"{capital(it)} {self._side(finding, -1)}, but {self._side(finding, 1)}."

    def _partly(self, finding: Finding, it: str) -> str:
        lead = self._lead(finding)
        does, sure = self.voice.does(lead, sized=False), finding.on_side(lead.direction)
        if finding.holds == NEVER:
            return f"{capital(it)} noticeably {does} only at {MAIN_TABLE}."
        if not sure:
            return f"That {it} {does} is sure only at {MAIN_TABLE}."
        most = f"{who(self.survey, sure[0])} (by {size_range([finding.verdicts[sure[0]]])})"
        small = all(one.label == NO_EFFECT for style, one in finding.verdicts.items() if style not in sure)
        count = f"{'at least ' * (not small)}{len(sure)} of {kinds(self.survey)}"
        whom = (
            f"{count}, most of all for {most}"
            if sure[1:]
            else most + ", and perhaps for others" * (not small)
        )
        return f"{capital(it)} {does} for {whom}{'; the rest would not notice' * small}."

    def advice(self, instead: Sequence[str] = ()) -> list[str]:
        """Keep it, drop it or playtest it. `instead` tells of another strength that did better."""
        sure = self._sure()
        harms = self.voice.does_all(one for one in sure if one.harms)
        gains = self.voice.does_all(one for one in sure if one.helps)
        tastes = listed(_wish(one) for one in sure if not one.better)
        whom = f" for every {kind(self.survey)}" * bool(self.survey)
        risks = self._risks()[:_TOLD]
        if harms:
            wanted = listed(_wish(one) for one in sure if not one.harms)
            drop = f"Drop this change{f', unless {wanted} is worth the price' * bool(wanted)}."
            return [*(instead or [drop]), f"As asked, it {harms}{whom}."]
        if risks:
            wanted = listed(_wish(one) for one in sure)
            keep = (
                f"Keep this change if you want {wanted}, but playtest it"
                if wanted
                else "Playtest this change"
            )
            here = [
                one for one in self.verdicts if one.helps and one.topic not in [each.topic for each in sure]
            ]
            works = f" At {MAIN_TABLE} it {self.voice.does_all(here)}."
            return [f"{keep} before you print it." + works * bool(here), *risks, *instead]
        if gains:
            also = f", so long as you also want {tastes}" * bool(tastes)
            return [f"Keep this change{also}.", f"It {gains}{whom}. {self._unharmed()}"]
        if tastes:
            return [f"Keep this change if you want {tastes}.", self._unharmed()]
        if wanted := listed(_wish(one) for one in self.verdicts if one.label == MATTERS):
            keep = f"Keep this change if you want {wanted}, but do not count on that at every table."
            return [keep, self._unharmed()]
        if self.noticed:
            return [
                "Playtest this change before you print it: only some tables are sure to notice it.",
                self._unharmed(),
            ]
        return self._on_no_effect(instead)

    def _unharmed(self) -> str:
        """No sure harm was found. That is a clean bill only as far as these games could have shown one."""
        doubts = [one for one in self._every if one.better and one.label == UNSURE and one.may_harm]
        if real := [self.voice.does(one, sized=False) for one in doubts if one.direction and one.worse]:
            return (
                f"At some tables it {listed(dict.fromkeys(real))}, perhaps enough to notice: watch for that."
            )
        said = "No harm showed" + f" for any {kind(self.survey)}" * bool(self.survey)
        if own := [one.topic for one in doubts if one in self.verdicts]:
            games = self.figures.games
            doubt = f"{counted(games, 'game')} cannot rule out harm to {topics(own, 'or')}"
            return f"{said}, but {doubt}. {more_games(games)}"
        return said + ", though some played too few games to rule it out" * bool(doubts) + "."

    def _on_no_effect(self, instead: Sequence[str]) -> list[str]:
        unsure = [one for one in self.verdicts if one.label == UNSURE and one.topic != "skill"]
        if not unsure:
            why = "It changed no game" if self.identical else "As asked, it moves nothing enough to notice"
            return [*(instead or [_DROP_IDLE]), why + f" at {MAIN_TABLE}" * (not self._unnoticed) + "."]
        if all(one.borderline for one in unsure):
            return ["Choose by taste: its effect is about the least that players would notice."]
        return [undecided(self.figures.games)]

    def _risks(self) -> list[str]:
        """What to watch for: each harm that only some tables suffer, and each effect that turns."""
        watched, ways = dict[str, list[str]](), self.survey.ways
        for finding in self.findings.values():
            better, turns = self._main(finding.topic).better, finding in self.holding(DEPENDS)
            harmed = [style for style in finding.noticed_by if finding.verdicts[style].harms]
            against = -better or -self._main(finding.topic).direction or 1
            if styles := harmed or (finding.on_side(against) if turns else []):
                watched.setdefault(styles[0], []).append(
                    self.voice.does(finding.verdicts[styles[0]], sized=False)
                )
        told = {effect for effects in watched.values() for effect in effects}
        harms = [self.voice.does(verdict, sized=False) for verdict in self.verdicts if verdict.harms]
        risks = {
            f"Watch whether your players {ways[style].habit}: if they do, it {listed(own)}.": own
            for style, own in watched.items()
        }
        if rest := [effect for effect in harms if effect not in told]:
            risks[f"Watch whether it {listed(rest)}, as it did at {MAIN_TABLE}."] = rest
        # A change of length is a matter of taste, so what brings harm comes first.
        lengths = {self.voice.does(self.verdicts[0], side, sized=False) for side in (1, -1)}
        return sorted(risks, key=lambda risk: set(risks[risk]) <= lengths)

    def charts(self) -> list[Dots]:
        """Of each style's figure, on the topic that the headline leads with."""
        if not self.findings:
            return []
        leading = [*self.holding(ALWAYS), *self.holding(DEPENDS), *self.holding(SOMETIMES)]
        finding = leading[0] if leading else self.findings["length"]
        topic, rows = finding.topic, {MAIN_TABLE: self._main(finding.topic), **finding.verdicts}
        name = TOPIC_NAMES[topic]
        title = {
            ALWAYS: f"For every {kind(self.survey)}, it {self._for_all(finding, sized=False)}.",
            DEPENDS: f"What it does to {name} depends on how people play.",
            NEVER: f"No {kind(self.survey)} would notice a change in {name}.",
            SOMETIMES: f"It is not sure to change {name} for every {kind(self.survey)}.",
        }[self._holds(finding)]
        chart = change_chart(f"styles-{topic}", title, rows, self.voice, cast_list(self.survey))
        return [chart] if chart.series[""] else []

    def by_style(self) -> Table:
        findings = self.survey.effects(self.contrast).values()
        rows = [
            (Cell(style), [one.verdicts[style] for one in findings if style in one.verdicts])
            for style in self.survey.figures
        ]
        return change_table("Name", rows, self.voice)


def _wish(verdict: Verdict) -> str:
    """What a designer who wanted this effect would say that they want."""
    up = verdict.direction > 0
    return {
        "length": "a longer game" if up else "a shorter game",
        "finishing": "fewer stalled games" if verdict.better else "an easier game" if up else "a harder game",
        "fairness": "a fairer turn order",
        "closeness": "closer games",
        "comebacks": "more comebacks",
        "waiting": "less waiting",
        "youngest": "more even chances between ages",
        "skill": "more skill" if up else "more luck",
    }[verdict.topic]
