"""The evidence on one change as a headline, advice, a scorecard and a chart."""

from dataclasses import dataclass
from functools import cached_property

from analyses.evaluation.advice import ADOPT, MAIN, STAY, TASTE, Evidence
from analyses.evaluation.findings import ALWAYS, DEPENDS, NEVER, SOMETIMES, Finding
from analyses.evaluation.verdicts import UNSURE, Verdict
from reports.charts.rows import Dots
from reports.document import Cell, Table
from reports.sections.arm import Arm
from reports.sections.changes import CHANGE_UNITS, Voice, change_cell, change_chart, size_range, topics
from reports.sections.styles import MAIN_TABLE, kind, style_titles, who
from reports.wording import amount, capital, counted, figure, listed, number

STAYING = "Stay with the game as it stands"
_TOLD = 2
_AT_MAIN = "main"  # how widely an effect holds, beside a Finding's own words for that


@dataclass(frozen=True)
class Judged:
    subject: str  # "adding the picture bonus"
    evidence: Evidence

    @cached_property
    def voice(self) -> Voice:
        return Voice.of(self.evidence.figures, self.evidence.contrast)

    @cached_property
    def _news(self) -> dict[str, list[Finding]]:
        """What some table would notice, by how widely it holds. The chief topics come first."""
        news: dict[str, list[Finding]] = {}
        for finding in self.evidence.findings.values():
            turns = finding.holds == DEPENDS and any(one.size >= 1 for one in finding.verdicts.values())
            if turns or finding.noticed_by:
                settled = finding.holds != SOMETIMES and len(finding.verdicts) > 1
                width = finding.holds if settled else _AT_MAIN if MAIN in finding.noticed_by else SOMETIMES
                news.setdefault(width, []).append(finding)
        return news

    def headline(self) -> str:
        evidence = self.evidence
        games = counted(evidence.figures.games, "game")
        if evidence.identical:
            return f"{capital(self.subject)} changed nothing in {games}."
        if told := sorted(self._news, key=lambda width: width == SOMETIMES)[:_TOLD]:
            return " ".join(self._told(width, "it" if at else self.subject) for at, width in enumerate(told))
        if all(verdict.label == UNSURE and not verdict.direction for verdict in evidence.main):
            return f"{games} cannot say whether {self.subject} matters."
        everywhere = not evidence.survey or all(one.holds == NEVER for one in evidence.findings.values())
        said = f"{self.subject} {self.voice.effect(evidence.main)}."
        return capital(said) if everywhere else f"At {MAIN_TABLE}, {said}"

    def _told(self, width: str, subject: str) -> str:
        found, survey = self._news[width][:_TOLD], self.evidence.survey
        if width == DEPENDS:
            return f"What {subject} does to {topics(one.topic for one in found)} depends on how people play."
        leads = [one.verdicts[MAIN if width == _AT_MAIN else one.noticed_by[0]] for one in found]
        if width == ALWAYS:
            first = f"{self.voice.does(leads[0])} (by {size_range(list(found[0].verdicts.values()))})"
            return f"For every {kind(survey)}, {subject} {listed([first, *map(self.voice.does, leads[1:])])}."
        if width == SOMETIMES:
            return f"For {who(survey, found[0].noticed_by[0])}, {subject} {self.voice.does_all(leads[:1])}."
        said = f"{subject} {self.voice.does_all(leads)}."
        return f"At {MAIN_TABLE}, {said}" if survey else capital(said)

    def advice(self) -> list[str]:
        """The rule's decision, and its reason."""
        evidence, voice = self.evidence, self.voice
        gains, tastes = voice.wishes(evidence.gains), voice.wishes(evidence.tastes)
        wanted = voice.wishes([*evidence.tastes, *evidence.gains][:_TOLD])
        if evidence.untried:
            return self.untried()
        if evidence.identical:
            opening = STAYING if evidence.decision == STAY else "Do not decide yet"
            return [f"{opening}.", self.missed()]
        harmless = "further games ruled out any harm" if evidence.further else "it surely harms nobody"
        if evidence.decision == ADOPT:
            also = f", so long as you also want {tastes}" if tastes else ""
            return [f"Keep this change{also}.", f"It brings {gains}, and {harmless}."]
        if evidence.decision == TASTE:
            return [f"Keep it if you want {tastes}.", f"{capital(harmless)}."]
        if evidence.harms:
            price = f" Keep it only if you would pay that price for {wanted}." if wanted else ""
            return [f"{STAYING}.", f"The change {self.harm()}.{price}"]
        if wanted:
            doubts = topics(list(dict.fromkeys(verdict.topic for _, verdict in evidence.doubts))[:3], "or")
            whom = "" if any(table == MAIN for table, _ in evidence.doubts) else " at every table"
            then = "keep it" + (f" if you want {tastes}" if tastes else "")
            return [
                "Do not decide yet.",
                f"These games cannot rule out harm to {doubts}{whom}. If there is none, {then}.",
            ]
        if evidence.decision == STAY:
            return [f"{STAYING}.", "The change brings no gain that every table would notice."]
        return ["Do not decide yet.", "Until you know more, stay with the game as it stands."]

    def untried(self) -> list[str]:
        return [f"These games cannot judge {self.subject}, since it never came into play."]

    def missed(self) -> str:
        rarest = number(max(float(f"{1 / self.evidence.rarest_seen:.2g}"), 1))
        return f"A change to fewer than 1 game in {rarest} could have been missed."

    def harm(self) -> str:
        """The worst, and whom it falls on, as a predicate. One that the scorecard shows comes first."""
        evidence = self.evidence

        def rank(harm: tuple[str, Verdict]) -> tuple[bool, ...]:
            return not harm[1].harms, harm[0] in evidence.samples, harm[0] != MAIN

        return self.falls_on(*min(evidence.harms, key=rank))

    def falls_on(self, table: str, verdict: Verdict) -> str:
        evidence = self.evidence
        finding = evidence.findings.get(verdict.topic)
        whom = f" for {who(evidence.survey, table)}" if table in evidence.survey.figures else f" for {table}"
        if table == MAIN:
            whom = f" at {MAIN_TABLE}" if evidence.survey else ""
        if (
            finding
            and finding.holds == ALWAYS
            and finding.verdicts[MAIN].direction == verdict.direction
            and finding.verdicts.keys() - {MAIN}
        ):
            whom = f" for every {kind(evidence.survey)}"
        return f"{self.voice.does(verdict)}{whom}"

    def scorecard(self, ranged: bool = False) -> Table:
        """Topics down and tables across. A `ranged` one has intervals, and is turned to make room."""
        evidence = self.evidence
        titles = style_titles(evidence.survey, Arm(evidence.figures, next(iter(evidence.contrast))))
        rows = [
            [
                self._topic(one.verdicts[MAIN]),
                *(change_cell(one.verdicts.get(table), ranged) for table in titles),
            ]
            for one in evidence.findings.values()
        ]
        header = [Cell("Change in"), *titles.values()]
        if ranged:
            header, *rows = ([Cell(row[0].text), *row[1:]] for row in zip(header, *rows, strict=True))
            header = [Cell(title.text) for title in header]
        return Table(header, rows, CHANGE_UNITS)

    def _topic(self, verdict: Verdict) -> Cell:
        """With the main table's figures before and after."""
        figures, name = self.evidence.figures, self.voice.words(verdict.topic).row
        measured = figures.measured.skill if verdict.topic == "skill" else figures.measured
        if not measured or not all(map(figures.measured.decided, self.evidence.contrast)):
            return Cell(name)
        before, after, *_ = (measured.estimate(arm, verdict.metric) for arm in self.evidence.contrast)
        unit = measured.metrics[next(iter(self.evidence.contrast))][verdict.metric].unit
        if not (before and after):
            return Cell(name)
        moved = figure(before.value, unit) != figure(after.value, unit)
        return Cell(name, (f"{figure(before.value, unit)} to " if moved else "") + amount(after.value, unit))

    def charts(self) -> list[Dots]:
        """Of each style's figure, on the topic that the headline leads with."""
        evidence = self.evidence
        if not evidence.survey or evidence.identical:
            return []
        leading = (one for found in self._news.values() for one in found if len(one.verdicts) > 1)
        finding = next(leading, evidence.findings["length"])
        name, every = self.voice.words(finding.topic).name, kind(evidence.survey)
        title = {
            ALWAYS: f"For every {every}, it {self.voice.does(finding.verdicts[MAIN])}.",
            DEPENDS: f"What it does to {name} depends on how people play.",
            NEVER: f"No {every} would notice a change in {name}.",
            SOMETIMES: f"It is not sure to change {name} for every {every}.",
        }[finding.holds]
        rows = {table or MAIN_TABLE: verdict for table, verdict in finding.verdicts.items()}
        chart = change_chart(f"styles-{finding.topic}", title, rows, self.voice)
        return [chart] if chart.series[""] else []
