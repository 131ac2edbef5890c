"""A finished board: the four hands, what the contract is worth, and each call of the pair's."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGridLayout, QPushButton, QWidget

from trainer.agreements.survey.seats import sequence
from trainer.bridge import Auction, Seat
from trainer.coach.costs import Scoring, cost_words
from trainer.coach.marks import HEADINGS, SIGNS
from trainer.gui.partners.bidding import captions, conditions
from trainer.gui.partners.remedies import Remedies
from trainer.gui.widgets.auction_grid import NO_CALL, AuctionGrid
from trainer.gui.widgets.diagram import DealDiagram, hand_in_a_line
from trainer.gui.widgets.layout import Panel, column, holding, row, scrolling
from trainer.gui.widgets.parts import Columns, toolbar
from trainer.gui.widgets.text import Text, set_tone
from trainer.partners.review import Review, Verdict
from trainer.partners.scores import LAYOUTS, Score
from trainer.partners.sheets import Sheet
from trainer.partners.terms import HOST
from trainer.support.words import counted, listed, signed


def whose(sheet: Sheet, auction: Auction, index: int) -> str:
    seat = auction.seat_of(index)
    return f"{sheet.names.get(seat, seat.word)}'s {auction.calls[index].symbol}"


class ScorePanel(Panel):
    def __init__(self) -> None:
        super().__init__(f"Over {LAYOUTS} layouts of the opponents' cards")
        grid = QGridLayout()
        grid.setHorizontalSpacing(14)
        grid.setVerticalSpacing(2)
        grid.setColumnStretch(1, 1)
        for place, words in enumerate(("Makes", "Score", "Gains"), 2):
            grid.addWidget(Text(words, "small", wrap=False), 0, place, Qt.AlignmentFlag.AlignRight)
        self.cells = [[Text(wrap=place == 0) for place in range(4)] for _ in range(3)]
        for line, name in enumerate(("Ours", "Book", "Best")):
            cells = self.cells[line]
            grid.addWidget(Text(name, "muted", wrap=False), line + 1, 0)
            grid.addWidget(cells[0], line + 1, 1)
            for place, cell in enumerate(cells[1:], 2):
                grid.addWidget(cell, line + 1, place, Qt.AlignmentFlag.AlignRight)
        self.book = Text(role="small")
        self.body.addLayout(column(grid, self.book))

    def show_score(self, score: Score, dealer: Seat) -> None:
        for cells, each in zip(self.cells, (score.ours, score.book, score.best), strict=True):
            makes = "" if each.makes is None else f"{each.makes:.0%}"
            gain = "" if each is score.ours else f"{signed(-each.imps, 1)} IMPs"
            words = (each.contract, makes, signed(each.average), gain)
            for cell, text in zip(cells, words, strict=True):
                cell.set_text(text)
        book = Auction.parse(score.book_auction, dealer)
        at_our_turn = book.first(len(book) - (book.turn.side != HOST.side))
        self.book.set_text(f"The book's auction: {sequence(at_our_turn)}")


class CallPanel(Panel):
    def __init__(self) -> None:
        super().__init__()
        self.heading, self.held, self.entitled = Text(role="heading"), Text(), Text()
        self.reason, self.cost, self.comment = Text(), Text(role="detail"), Text()
        self._words = (self.held, self.entitled, self.reason, self.cost)
        self.body.addLayout(column(self.heading, self.comment, *self._words))

    def show_call(self, sheet: Sheet, number: int, index: int, verdict: Verdict | None) -> None:
        """An opponent's call has no verdict."""
        comments = sheet.comments_on(number, index).items()
        self.comment.show_text("\n".join(f"{sheet.names[by]}: “{text}”" for by, text in comments))
        auction, is_departure = sheet.auction(number), bool(verdict and verdict.is_departure)
        seat = auction.seat_of(index)
        caller, partner = (sheet.names.get(each, each.word) for each in (seat, seat.partner))
        heading = whose(sheet, auction, index)
        texts = ("", "", "", "")
        if verdict:
            mark, hand, cost = verdict.grade.mark, verdict.hand, verdict.cost
            heading += f"   {SIGNS[mark]} {HEADINGS[mark]}"
            texts = (
                f"{caller} held  {hand_in_a_line(hand)}  ({hand.hcp}\u00a0HCP)",
                f"{partner} was entitled to think: {verdict.entitled}",
                f"To {caller}: {verdict.grade.reason}" * is_departure,
                cost_words(cost, Scoring.IMPS, mark, verdict.grade.reason) if cost else "",
            )
        self.heading.set_text(heading)
        for label, text in zip(self._words, texts, strict=True):
            label.show_text(text)
        set_tone(self, verdict.grade.mark.value if verdict and is_departure else "")


class ReviewPane(QWidget):
    def __init__(self, onward: QPushButton) -> None:
        super().__init__()
        self._shown: tuple[Sheet, int, Review | None] | None = None
        self.heading, self.summary = Text(role="heading"), Text()
        self.auction, self.deal = AuctionGrid(fades=False), DealDiagram()
        self.score, self.call, self.remedies = ScorePanel(), CallPanel(), Remedies()
        calls, cards = Panel(), Panel()
        calls.body.addLayout(column(self.auction, self.summary))
        cards.body.addWidget(self.deal)
        top = row(self.heading, onward)
        top.setStretch(0, 1)
        parts = Columns(
            (column(calls, self.call, None), 6), (column(self.score, cards, None), 5), lines=42
        )
        self._foot = toolbar(column(self.remedies))
        layout = column(toolbar(top), scrolling(holding(column(parts))), self._foot)
        layout.setStretch(1, 1)
        self.setLayout(layout)
        self.auction.clicked.connect(self.select)

    def show_board(self, sheet: Sheet, number: int, review: Review | None) -> None:
        """The hands and the auction show at once, and the rest when the review is ready."""
        board, auction = sheet.terms.boards[number - 1], sheet.auction(number)
        is_same = review is not None and self._shown is not None and self._shown[2] is review
        selected, self._shown = self.auction.selected, (sheet, number, review)
        departures = review.departures if review else []
        self.heading.set_text(f"Board {number} · {conditions(sheet, number)}")
        self.deal.set_board(board)
        marks = {each.step.index: each.grade.mark.value for each in departures}
        names = captions(sheet)
        self.auction.set_auction(auction, board.vulnerability, marks=marks, captions=names)
        commented = [n for n in range(len(auction)) if sheet.comments_on(number, n)]
        found = f"{counted(len(departures), 'call', 'No')} left your agreements."
        calls = listed(whose(sheet, auction, each) for each in commented)
        remarks = f" Comments on {calls}." * bool(commented)
        self.summary.set_text(found + remarks if review else "Going over the auction…")
        self.score.setVisible(review is not None)
        if review:
            self.score.show_score(review.score, board.dealer)
        first = next(iter([*marks, *commented, *(review.verdicts if review else ())]), NO_CALL)
        self.select(selected if is_same else first)

    def select(self, index: int) -> None:
        assert self._shown is not None
        sheet, number, review = self._shown
        self.auction.select(index)
        for each in (self.call, self._foot):
            each.setVisible(review is not None and index != NO_CALL)
        if review and index != NO_CALL:
            for part in (self.call, self.remedies):
                part.show_call(sheet, number, index, review.verdicts.get(index))
