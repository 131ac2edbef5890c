"""The Compare page."""

from trainer.agreements.diff.diff import diff
from trainer.agreements.diff.differences import Case, Comparison, Difference
from trainer.agreements.survey.findings import how_often
from trainer.gui.system.current import CurrentSystem
from trainer.gui.system.detail import Item
from trainer.gui.system.results import ResultsPage, auction_cell, caption
from trainer.gui.system.scope import OtherSystem, ScopeFields
from trainer.gui.widgets.layout import button
from trainer.support.words import counted, listed


class ComparePage(ResultsPage):
    def __init__(self, current: CurrentSystem) -> None:
        self.fields, self.other = ScopeFields(), OtherSystem(current)
        self.go_button = button("Compare", self.start, primary=True)
        super().__init__(
            current,
            (self.go_button, caption("with"), self.other, self.fields.depth, self.fields.auction),
            ("Agreement", "Auction", "Ours", "Other", "How often"),
            (
                "Find where your notes and partner's differ",
                "Choose partner's file, or a shipped system. You get the hands on which the two "
                "call differently or read a call differently, the commonest first.",
            ),
            elastic=(1, 0),
        )
        self.fields.auction.returnPressed.connect(self.start)

    def start(self) -> None:
        ours, other, scope = self.current.system, self.other.value, self.fields.scope
        load = self.current.services.system
        self.run(
            lambda progress: diff(ours, load(other), scope, progress), self._show, "Comparing…"
        )

    def _show(self, comparison: Comparison) -> None:
        items = list(map(_difference, comparison.differences))
        summary = f"{counted(len(items), 'difference')}."
        self.show_items(
            items, summary, ("The two systems agree", comparison.extent), comparison.extent
        )


def _difference(found: Difference) -> Item:
    first, *others = found.cases
    children = [_case(found, case, "on other hands") for case in others]
    children += [_case(found, found.consequence, "later, as a result")] if found.consequence else []
    return _case(found, first, _heading(found), tuple(children))


def _heading(found: Difference) -> str:
    return listed(found.conventions) if found.conventions else found.title


def _case(found: Difference, case: Case, label: str, children: tuple[Item, ...] = ()) -> Item:
    ours, other = (call.symbol for call in case.calls)
    verdict = f"With this hand our call is {ours}, and the other system's is {other}."
    if ours == other:
        verdict = f"The call is {ours} in both systems, but they read it differently."
    text = "{}\n\nOurs: {}\nOther: {}".format(verdict, *case.meanings)
    cells = label, auction_cell(case.auction), ours, other, how_often(case.frequency)
    situation = case.auction, case.vulnerability, case.hand
    return Item(cells, _heading(found), text, *situation, (found.file, found.line), None, children)
