"""The Check page."""

from trainer.agreements.check.check import check
from trainer.agreements.editing.stranded import stranded
from trainer.agreements.survey.findings import Finding, Report, how_often
from trainer.bidding import Position
from trainer.drills.reports import hand_words
from trainer.gui.system.current import CurrentSystem
from trainer.gui.system.detail import Item
from trainer.gui.system.results import ResultsPage, auction_cell
from trainer.gui.system.scope import ScopeFields
from trainer.gui.widgets.layout import button
from trainer.language import System
from trainer.support.progress import Progress
from trainer.support.words import counted


class CheckPage(ResultsPage):
    def __init__(self, current: CurrentSystem) -> None:
        self.fields = ScopeFields()
        self.go_button = button("Check", self.start, primary=True)
        super().__init__(
            current,
            (self.go_button, self.fields.depth, self.fields.auction),
            ("Finding", "Auction", "Hand", "How often"),
            (
                "Find the holes before the opponents do",
                "Check looks for hands with no call, agreements that can never be used, forcing "
                "calls that partner may pass, calls with no replies and ties that nothing decides. "
                "Each comes with a hand that proves it.",
            ),
            elastic=(1, 2),
        )
        self.fields.auction.returnPressed.connect(self.start)

    def start(self) -> None:
        system, scope = self.current.system, self.fields.scope

        def work(progress: Progress) -> tuple[Report, list[Item]]:
            report = check(system, scope, progress)
            findings = sorted(report.findings, key=lambda each: not each.own)
            return report, [_finding(each, system) for each in (*findings, *report.remarks)]

        self.run(work, lambda outcome: self._show(*outcome), "Checking…")

    def _show(self, report: Report, items: list[Item]) -> None:
        marked = self.current.loaded is not None and not self.current.loaded.is_shipped
        own = f", {sum(each.own for each in report.findings) or 'none'} in your own agreements"
        summary = f"{counted(len(report.findings), 'finding')}{own * marked}."
        summary = summary if report.findings else "No findings."
        if report.remarks:
            summary += f" {counted(len(report.remarks), 'remark')} on what you may not have meant."
        self.show_items(items, summary, ("Nothing found", report.extent), report.extent)


def _finding(found: Finding, system: System) -> Item:
    cells = (
        found.kind.words + " (inherited)" * (not system.is_shipped and not found.own),
        auction_cell(found.auction),
        hand_words(str(found.hand)),
        how_often(found.frequency),
    )
    start = Position.start(system, None, found.auction.dealer, found.vulnerability)
    left = (
        stranded(start.following(found.auction.calls)) if found.own and found.kind.is_fault else []
    )
    remedy, text = next(iter(left), None), found.message
    if remedy:
        text += f"\n\nYour changes leave no hand for {remedy.call.symbol} ({remedy.name}) here, "
        text += "so that may be the range to change."
    situation = found.auction, found.vulnerability, found.hand
    return Item(cells, found.kind.words, text, *situation, (found.file, found.line), remedy=remedy)
