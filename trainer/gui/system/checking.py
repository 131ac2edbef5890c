"""The Check and Compare pages."""

from PySide6.QtWidgets import QLineEdit

from trainer.analysis.agreements.check import check
from trainer.analysis.agreements.diff import diff
from trainer.analysis.agreements.differences import Case, Comparison, Difference
from trainer.analysis.agreements.findings import Finding, Report, how_often
from trainer.analysis.agreements.scope import DEFAULT_BUDGET, Scope
from trainer.analysis.agreements.seats import sequence
from trainer.analysis.agreements.written import base_of
from trainer.bridge import Auction, Seat
from trainer.bridge.shorthand import auction_before
from trainer.gui.system.desk import Desk
from trainer.gui.system.results import Item, ResultsPage, caption
from trainer.gui.widgets.layout import button
from trainer.gui.widgets.pickers import Picker, SystemPicker
from trainer.language import shipped_names
from trainer.support.words import counted

_DEPTHS = {
    DEFAULT_BUDGET // 5: "A quick look",
    DEFAULT_BUDGET: "The usual search",
    DEFAULT_BUDGET * 5: "A long search",
}


class _ScopeFields:
    def __init__(self) -> None:
        self.auction = QLineEdit(placeholderText="Only after: 1NT-2C")
        self.auction.setAccessibleName("Start from this auction")
        self.auction.setMinimumWidth(self.auction.fontMetrics().height() * 12)
        self.depth = Picker("How far to look", _DEPTHS)
        self.depth.set_value(DEFAULT_BUDGET)

    @property
    def scope(self) -> Scope:
        text = self.auction.text().strip()
        auction = auction_before(text, Seat.SOUTH) if text else Auction()
        return Scope(auction, budget=self.depth.value)


def _when(auction: Auction) -> str:
    return sequence(auction) or "Opening"


class CheckPage(ResultsPage):
    def __init__(self, desk: Desk) -> None:
        self.fields = _ScopeFields()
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
            wide_column=1,
        )
        self.fields.auction.returnPressed.connect(self.start)

    def start(self) -> None:
        system, scope = self.desk.system, self.fields.scope
        self.run(lambda progress: check(system, scope, progress), self._show, "Checking…")

    def _show(self, report: Report) -> None:
        findings = sorted(report.findings, key=lambda each: not each.own)
        marked = self.desk.loaded is not None and not self.desk.loaded.is_shipped
        own = f", {sum(each.own for each in findings) or 'none'} in your own agreements" * marked
        summary = f"{counted(len(findings), 'finding')}{own}. {report.extent}"
        items = [_finding(each, marked=marked) for each in findings]
        self.show_items(items, summary, ("Nothing found", report.extent))


def _finding(found: Finding, *, marked: bool) -> Item:
    often = how_often(found.frequency)
    cells = (
        found.kind.words + " (shipped)" * (marked and not found.own),
        _when(found.auction),
        often,
    )
    situation = found.auction, found.vulnerability, found.hand
    return Item(cells, found.kind.words, found.message, *situation, (found.file, found.line))


class OtherSystem(SystemPicker):
    """A second system: to begin with, the one that the first extends."""

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk.services.settings)
        self.setAccessibleName("The other system")
        self._desk, self._for = desk, ""
        desk.changed.connect(self._suggest)
        self._suggest()

    def _suggest(self) -> None:
        desk = self._desk
        if desk.loaded is not None and self._for != desk.name:
            self._for, base = desk.name, base_of(desk.loaded)
            others = [name for name in shipped_names() if name != desk.name]
            self.set_value(base.name if base and base.name in others else others[0])


class ComparePage(ResultsPage):
    def __init__(self, desk: Desk) -> None:
        self.fields, self.other = _ScopeFields(), OtherSystem(desk)
        self.go_button = button("Compare", self.start, primary=True)
        super().__init__(
            desk,
            (self.go_button, caption("with"), self.other, self.fields.depth, self.fields.auction),
            ("Agreement", "Auction", "Ours", "Other", "How often"),
            (
                "Find where your notes and partner's differ",
                "Choose partner's file, or a shipped system. You get the hands on which the two "
                "call differently or read a call differently, the commonest first.",
            ),
            wide_column=0,
        )
        self.fields.auction.returnPressed.connect(self.start)

    def start(self) -> None:
        ours, other, scope = self.desk.system, self.other.value, self.fields.scope
        load = self.desk.services.system
        self.run(
            lambda progress: diff(ours, load(other), scope, progress), self._show, "Comparing…"
        )

    def _show(self, comparison: Comparison) -> None:
        items = list(map(_difference, comparison.differences))
        summary = f"{counted(len(items), 'difference')}. {comparison.extent}"
        self.show_items(items, summary, ("The two systems agree", comparison.extent))


def _difference(found: Difference) -> Item:
    first, *others = found.cases
    children = [_case(found, case, "on other hands") for case in others]
    children += [_case(found, found.consequence, "later, as a result")] if found.consequence else []
    return _case(found, first, found.title, tuple(children))


def _case(found: Difference, case: Case, label: str, children: tuple[Item, ...] = ()) -> Item:
    ours, other = (call.symbol for call in case.calls)
    verdict = f"With this hand we bid {ours}, and the other system {other}."
    if ours == other:
        verdict = f"Both systems bid {ours}, but they read it differently."
    text = "{}\n\nOurs: {}\nOther: {}".format(verdict, *case.meanings)
    cells = label, _when(case.auction), ours, other, how_often(case.frequency)
    situation = case.auction, case.vulnerability, case.hand
    return Item(cells, found.title, text, *situation, (found.file, found.line), None, children)
