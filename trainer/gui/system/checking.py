"""The Check page."""

from trainer.analysis.agreements.check import check
from trainer.analysis.agreements.findings import Finding, Report, how_often
from trainer.gui.system.desk import Desk
from trainer.gui.system.results import Item, ResultsPage, auction_cell
from trainer.gui.system.scope import ScopeFields
from trainer.gui.widgets.layout import button
from trainer.support.words import counted


class CheckPage(ResultsPage):
    def __init__(self, desk: Desk) -> None:
        self.fields = ScopeFields()
        self.go_button = button("Check", self.start, primary=True)
        super().__init__(
            desk,
            (self.go_button, self.fields.depth, self.fields.auction),
            ("Finding", "Auction", "How often"),
            (
                "Find the holes before the opponents do",
                "Check looks for hands with no call, agreements that can never be used, forcing "
                "calls that partner may pass, calls with no replies and ties that nothing decides. "
                "Each comes with a hand that proves it.",
            ),
            elastic=(1,),
        )
        self.fields.auction.returnPressed.connect(self.start)

    def start(self) -> None:
        system, scope = self.desk.system, self.fields.scope
        self.run(lambda progress: check(system, scope, progress), self._show, "Checking…")

    def _show(self, report: Report) -> None:
        findings = sorted(report.findings, key=lambda each: not each.own)
        marked = self.desk.loaded is not None and not self.desk.loaded.is_shipped
        own = f", {sum(each.own for each in findings) or 'none'} in your own agreements" * marked
        summary = f"{counted(len(findings), 'finding')}{own}."
        items = [_finding(each, marked=marked) for each in findings]
        self.show_items(items, summary, ("Nothing found", report.extent), report.extent)


def _finding(found: Finding, *, marked: bool) -> Item:
    often = how_often(found.frequency)
    cells = (
        found.kind.words + " (inherited)" * (marked and not found.own),
        auction_cell(found.auction),
        often,
    )
    situation = found.auction, found.vulnerability, found.hand
    return Item(cells, found.kind.words, found.message, *situation, (found.file, found.line))
