"""A sitting: one board after another, from a shuffled pack, a set or the dealer."""

import random
from dataclasses import replace

from trainer.bidding import Position
from trainer.bidding.table import Attempt
from trainer.bridge import Board, Deal, Seat, Vulnerability
from trainer.bridge.shorthand import jotted
from trainer.coach.judge import JudgingPlayer
from trainer.drills.answers import Answer
from trainer.drills.exercises import Marking, Systems, load_systems
from trainer.drills.sets import Kind, Problem
from trainer.language import System
from trainer.support.progress import Progress
from trainer.table.boards import BoardInPlay
from trainer.table.score import Score
from trainer.table.sessions import Session, Topic
from trainer.table.setup import Setup

BATCH = 24
KEPT_BOARDS = 20
"""How far back a student can go, where the boards have no end."""


class Sitting:
    """Random boards, for as long as the student likes."""

    title = ""
    mode = ""
    is_recorded = True

    def __init__(self, system: str, opponents: str, setup: Setup, rng: random.Random) -> None:
        self.system, self.opponents, self.setup, self.rng = system, opponents, setup, rng
        self.boards: dict[int, BoardInPlay] = {}
        """Those that have been on the table, as they were left."""
        self.number = 0
        """Of the board on the table. They are numbered from 1."""
        self.score = Score()

    @property
    def is_free(self) -> bool:
        """Whether these are random boards, which follow a change of system."""
        return type(self) is Sitting

    @property
    def next_number(self) -> int | None:
        """None if the summary comes next."""
        return self.number + 1

    @property
    def onward_words(self) -> str:
        return "Next board"

    @property
    def open_boards(self) -> dict[int, BoardInPlay]:
        """Those that the student may go back to."""
        return self.boards

    @property
    def earlier_number(self) -> int | None:
        return self.number - 1 if self.number - 1 in self.open_boards else None

    def put_on_table(self, number: int, play: BoardInPlay) -> None:
        self.number, self.boards[number] = number, play
        self._forget(number - KEPT_BOARDS - 1)

    def record(self, play: BoardInPlay, attempt: Attempt[Marking], answer: Answer) -> None:
        """Take in a first attempt."""
        self.score.count(play, attempt)

    def _forget(self, number: int) -> None:
        self.boards.pop(number, None)

    def board(self, number: int, progress: Progress) -> BoardInPlay:
        """Deal a new board. This is slow, and for a task to call."""
        deal, seat = Deal.shuffled(self.rng), self.setup.seat
        if self.setup.better_cards and deal[seat].hcp + deal[seat.partner].hcp < 20:
            deal = Deal((*deal.hands[1:], deal.hands[0]))
        problem = Problem(Board.numbered(number, deal), seat)
        robot = JudgingPlayer() if self.setup.judgement else None
        label = f"Board {number}"
        return BoardInPlay(problem, *self._systems(), label, self.setup.partner, robot=robot)

    def _systems(self) -> Systems:
        """Read afresh for each board, so that an edit takes effect on the next."""
        return load_systems(self.system, self.opponents)


class SetSitting(Sitting):
    def __init__(self, session: Session, setup: Setup, rng: random.Random) -> None:
        super().__init__(session.system, session.opponents, setup, rng)
        self.session, self.is_recorded = session, session.is_recorded
        is_exam = session.exam and session.is_recorded
        self.title = session.title + " (exam)" * is_exam + " (marked strictly)" * session.strict
        self.answers: list[Answer] = []
        self.is_summed_up = False

    @property
    def next_number(self) -> int | None:
        has_more = self.number < len(self.session.problems) and not self.is_summed_up
        return self.number + 1 if has_more else None

    @property
    def onward_words(self) -> str:
        return "Next board" if self.next_number else "Summary" if self.is_summed_up else "Finish"

    @property
    def open_boards(self) -> dict[int, BoardInPlay]:
        return {} if self.session.exam and not self.is_summed_up else self.boards

    def record(self, play: BoardInPlay, attempt: Attempt[Marking], answer: Answer) -> None:
        super().record(play, attempt, answer)
        self.answers.append(answer)

    def sum_up(self) -> None:
        """End the sitting, which opens an exam's boards. The answers are handed in only once."""
        if not self.is_summed_up:
            self.is_summed_up = True
            for play in self.boards.values():
                play.table.exam = False
            if finished := self.session.finished:
                finished(self.answers)

    def missed_boards(self) -> Session:
        """Those with a wrong first attempt, to be bid again with help at hand."""
        missed = [
            self.session.problems[number - 1]
            for number, play in self.boards.items()
            if any(attempt.is_wrong for attempt in play.table.first_attempts)
        ]
        return replace(self.session, problems=missed, exam=False, introduction="", finished=None)

    def _forget(self, number: int) -> None:
        """The summary needs them all."""

    def board(self, number: int, progress: Progress) -> BoardInPlay:
        session = self.session
        problem = session.problems[number - 1]
        return BoardInPlay(
            problem,
            *self._systems(),
            f"Board {number} of {len(session.problems):,}",
            exam=session.exam,
            strict=session.strict,
            is_taught=session.is_taught,
            set_id=session.set_id,
            opening_words=session.introduction if number == 1 else "",
            closing_words=problem.commentary,
        )


class TopicSitting(Sitting):
    """One-call questions on a definition or an auction, dealt a batch at a time."""

    def __init__(self, topic: Topic, opponents: str, setup: Setup, rng: random.Random) -> None:
        super().__init__(topic.system, topic.opponents or opponents, setup, rng)
        self.topic, self.mode = topic, topic.mode
        self._waiting: list[Problem] = []
        self._remark = ""

    def board(self, number: int, progress: Progress) -> BoardInPlay:
        ours, theirs = self._systems()
        if not self._waiting:
            self._deal(ours, theirs, progress)
        problem = self._in_any_colours(self._waiting.pop(0), number, (ours, theirs))
        return BoardInPlay(
            problem,
            ours,
            theirs,
            f"Hand {number}",
            opening_words=self._remark if number == 1 else "",
            closing_words=problem.commentary,
        )

    def _in_any_colours(self, problem: Problem, number: int, systems: Systems) -> Problem:
        """A typed auction takes each vulnerability in turn; a pair of near misses shares one."""
        from trainer.dealing.colours import recoloured

        if self.topic.auction is None or self.topic.vulnerability:
            return problem
        turn = (number + 1) // 2 if self.mode == "near-misses" else number
        sides = systems[::-1] if problem.seat.side else systems
        board = recoloured(problem.board, len(problem.calls), sides, Vulnerability.of_board(turn))
        return replace(problem, board=board)

    def _deal(self, ours: System, theirs: System, progress: Progress) -> None:
        from trainer.coach.why_not import contrast_note
        from trainer.dealing import boards

        topic, seat, seed = self.topic, self.setup.seat, self.rng.getrandbits(32)
        mode = boards.Mode.parse(topic.mode)
        sides = (theirs, ours) if seat.side else (ours, theirs)
        if topic.auction is None:
            definitions = [ours.definition(each) for each in topic.definitions]
            names = dict.fromkeys(each.name for each in definitions)
            is_mixed = mode is boards.Mode.SPREAD and len(names) == 1
            subject = " or ".join(names) + ", or another call?" * is_mixed
            dealt = boards.boards_for_definitions(
                *sides, definitions, BATCH, seat=seat, mode=mode, seed=seed, progress=progress
            )
        else:
            subject = f"After {jotted(topic.auction)}" if topic.auction.calls else "Opening calls"
            start = Position.start(*sides, *self._seating())
            position = start.following(topic.auction.calls)
            dealt = boards.boards_for_auction(position, BATCH, mode, seed=seed, progress=progress)
        odds = f"  ·  odds {dealt.odds}" if dealt.odds and dealt.odds.probability < 0.995 else ""
        self.title, self._remark = subject + odds, dealt.note
        # A near miss's note gives both answers of its pair, so it waits for the second.
        self._waiting = [
            Problem(
                each.board,
                seat,
                each.auction.calls,
                Kind.CALL,
                each.index,
                commentary=contrast_note(each) if place % 2 else "",
            )
            for place, each in enumerate(dealt.boards)
        ]

    def _seating(self) -> tuple[Seat, Vulnerability]:
        """The dealer and vulnerability that put the student in the place of the next caller."""
        auction, seat = self.topic.auction, self.setup.seat
        assert auction is not None
        vulnerability = self.topic.vulnerability or Vulnerability.NONE
        if auction.turn.side != seat.side:
            swapped = {Vulnerability.NS: Vulnerability.EW, Vulnerability.EW: Vulnerability.NS}
            vulnerability = swapped.get(vulnerability, vulnerability)
        return seat.after(-len(auction)), vulnerability
