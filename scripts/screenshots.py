"""Make the pictures under docs/images. Without a desktop: xvfb-run -a python scripts/screenshots.py

Each function in `SCENES` makes one. Name some on the command line to make only those.
The card needs pdftoppm, from poppler-utils.
"""

import os
import random
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from dataclasses import replace
from datetime import timedelta
from io import BytesIO
from pathlib import Path
from typing import TypeVar

from PIL import Image  # it comes with endplay
from PySide6.QtGui import QCursor
from PySide6.QtWidgets import QApplication, QScrollArea

from trainer.agreements.card.pair import PairDetails
from trainer.agreements.editing.own_file import make_our_own, suggested_path
from trainer.bidding import choose
from trainer.bridge import DOUBLE, PASS, SUITS, Auction, Board, Call, Deal, parse_calls
from trainer.course.course import course_for
from trainer.course.studies import Studies
from trainer.drills.building import Recipe, from_auction
from trainer.drills.classes.folder import hand_in
from trainer.drills.classes.homework import set_homework
from trainer.drills.exercises import Exercise
from trainer.drills.mixes import deal_mix, mix_of_agreements, scaled
from trainer.drills.results import Results
from trainer.drills.sets import DrillSet, Problem, new_id
from trainer.drills.topics import Topic
from trainer.gui.drills.screen import DrillsScreen
from trainer.gui.partners.screen import PartnersScreen
from trainer.gui.rulings.screen import RulingsScreen
from trainer.gui.services import Services
from trainer.gui.system.screen import SystemScreen
from trainer.gui.window import MainWindow
from trainer.language import SILENT, System, load_system
from trainer.pages.system import write_card
from trainer.partners.boards import boards_on
from trainer.partners.match import Match
from trainer.partners.terms import Terms
from trainer.table.boards import BoardInPlay
from trainer.table.sessions import Session
from trainer.table.welcome import Question

IMAGES = Path(__file__).resolve().parent.parent / "docs" / "images"
TWO_OVER_ONE = "N:AQJ84.KJ75.Q3.72 72.QT93.T62.AQ84 K93.A4.AKJ84.J95 T65.862.975.KT63"
STAYMAN = "N:AQ52.K8.AJ72.Q94 T87.J53.KT64.T53 KJ43.AQ74.Q5.872 96.T962.983.AKJ6"
BERGEN = "N:J843.J4.AK75.Q87 KQ2.AKQ3.642.954 AT9765.62.J9.AK3 .T9875.QT83.JT62"
LIMIT_RAISE = "bergen-raises::raises/limit-bergen-limit-raise"
CONSTRUCTIVE_RAISE = "bergen-raises::raises/constructive-bergen-constructive-raise"
DAYS = 14

Wanted = TypeVar("Wanted")


def settle(window: MainWindow) -> None:
    for _ in range(5):  # a layout takes a few turns of the loop to come to rest
        QApplication.processEvents()
        while not window.services.tasks.is_idle:
            time.sleep(0.01)
            QApplication.processEvents()


def visit(window: MainWindow, name: str, kind: type[Wanted]) -> Wanted:
    screen = window.go_to(name)
    assert isinstance(screen, kind)
    settle(window)
    return screen


def bid(window: MainWindow, deal: str, turns: int) -> None:
    """Sit down at the board, and make the system's call so many times."""
    system, view = window.services.system(), window.practise.board
    play = BoardInPlay(Problem(Board.numbered(5, Deal.parse(deal))), system, system, "Board 5")
    view.show_board(play)
    for _ in range(turns):
        if not play.table.is_finished:
            view.make_call(play.exercise.expected(play.table.position))
            settle(window)


def practise(window: MainWindow) -> None:
    bid(window, TWO_OVER_ONE, 1)


def review(window: MainWindow) -> None:
    """The student has forgotten Stayman."""
    window.services.settings.set("theme", "dark")
    bid(window, STAYMAN, 0)
    window.practise.board.make_call(Call.parse("3N"))
    window.practise.board.commands.play_on.trigger()


def drills(window: MainWindow) -> None:
    """A lesson on the responses to 1NT, in the editor."""
    services = window.services
    recipe = Recipe((services.system(), SILENT), 10, seed=1)
    problems = tuple(from_auction(recipe, parse_calls("1N P")))
    drill = DrillSet("Responding to 1NT", services.system_name, problems, SILENT.name)
    visit(window, "drills", DrillsScreen).edit(services.store.create_set(drill))


def negative_doubles(window: MainWindow) -> DrillSet:
    services = window.services
    services.settings.set("system", "standard-american")
    ours = services.system()
    double = ours.definition("contested-response.negative")
    mix = scaled(mix_of_agreements([Topic(double.name, double)]), 12)
    problems = deal_mix(Recipe((ours, ours), seed=2), mix)
    return services.store.create_set(DrillSet("Negative doubles", ours.name, tuple(problems)))


def to_class(window: MainWindow) -> None:
    screen = visit(window, "drills", DrillsScreen)
    screen.take_to_class(negative_doubles(window))


def term(window: MainWindow) -> None:
    """A made-up class, which has had the lesson's boards as two weeks' homework."""
    store, lesson, rng = window.services.store, negative_doubles(window), random.Random(3)
    folder = Path(os.environ["BIDTRAINER_HOME"]) / "Tuesday"
    folder.mkdir()
    group = store.save_class("Tuesday improvers", folder)
    chances = {"Ann": (0.4, 1), "Bob": (0.8, 0.8), "Carol": (0.9, 0.4), "Dev": (0.7,), "Eve": ()}
    for name in chances:
        store.enrol(group, name)
    for week in range(2):
        drill = replace(lesson, name=f"Week {week + 1}", id=new_id())
        set_homework(store, group, drill)
        for name, chance in chances.items():
            answers = []
            for problem in drill.problems if week < len(chance) else ():
                exercise = Exercise(problem, window.services.system(), strict=True)
                asked, right = exercise.question, exercise.expected(exercise.question)
                wrong = PASS if right is DOUBLE else DOUBLE
                call = right if rng.random() < chance[week] else wrong
                marking = exercise.grade(asked, call)
                answers.append(
                    exercise.answer(asked, call, marking, student=name, system=drill.system)
                )
            if answers:
                hand_in(Results(name, drill.id, drill.name, tuple(answers)), folder)
    visit(window, "drills", DrillsScreen).tabs.setCurrentIndex(1)


def make_up_answers(window: MainWindow, days: range) -> None:
    """On those days of a fortnight, in which a student's share of right answers grows."""
    system, rng, answers = window.services.system(), random.Random(1), []
    for day in days:
        for number in range(1, rng.randint(4, 8)):
            exercise = Exercise(Problem(Board.numbered(number, Deal.shuffled(rng))), system)
            for step in (each for each in exercise.model.steps if exercise.asks(each.before)):
                errs = rng.random() < 0.45 - day / 40
                bids = [each for each in step.before.auction.legal_calls if each.is_bid][:5]
                call = rng.choice([PASS] * 4 + bids) if errs else step.call
                marking = exercise.grade(step.before, call)
                answer = exercise.answer(
                    step.before, call, marking, student=window.services.student, system=system.name
                )
                answers.append(replace(answer, at=answer.at - timedelta(DAYS - 1 - day)))
    window.services.store.record_all(answers)
    studies = Studies(course_for(system), window.services.store, window.services.student)
    studies.excuse(window.services.store, studies.course.lessons[: len(days)])


def today(window: MainWindow) -> None:
    make_up_answers(window, range(DAYS - 3, DAYS - 1))
    window.go_to("today")


def lesson(window: MainWindow) -> None:
    """A beginner at Acol's second lesson opens a suit on a hand for 1NT."""
    settings = window.services.settings
    settings.set("system", "acol")
    settings.set("experience", "beginner")
    course = course_for(window.services.system())
    taught = course.lesson("opening-1nt")
    drill = replace(course.deal(taught, seed=1), title=f"{taught.title}: questions")
    problems = sorted(drill.problems, key=lambda each: each.calls[-1].text != "1N")
    session = replace(Session.of_set(drill), problems=problems, page=course.page(taught))
    window.services.practise(session)
    settle(window)
    lengths = problems[0].hand.lengths
    longest = max(SUITS, key=lambda suit: lengths[suit])
    window.practise.board.make_call(Call.parse(f"1{longest.letter}"))


def first_start(window: MainWindow) -> None:
    window.ask(Question.SYSTEM)


def progress(window: MainWindow) -> None:
    make_up_answers(window, range(DAYS))
    window.go_to("progress")


def system(window: MainWindow) -> None:
    visit(window, "system", SystemScreen).browser.go_to(Auction.parse("1S P"))


def conventions(window: MainWindow) -> None:
    ours = make_our_own("two-over-one", "Ann and Bob", suggested_path("Ann and Bob"))
    screen = visit(window, "system", SystemScreen)
    screen.open_system(ours.name)
    screen.tabs.setCurrentWidget(screen.conventions)
    settle(window)
    screen.conventions.card.select("bergen-raises")
    screen.conventions.panel.box.click()
    settle(window)
    for area in screen.conventions.findChildren(QScrollArea):
        area.verticalScrollBar().setValue(0)


def ann_and_bob(*lines: str) -> System:
    path = suggested_path("Ann and Bob")
    make_our_own("two-over-one", "Ann and Bob", path)
    path.write_text("\n".join((path.read_text("utf-8"), "on bergen-raises", *lines)), "utf-8")
    return load_system(str(path))


def partners(window: MainWindow) -> None:
    """They keep to the book, but on the last board Bob makes an old-fashioned limit raise."""
    ours = ann_and_bob()
    window.services.settings.set("system", ours.name)
    raises = [LIMIT_RAISE, CONSTRUCTIVE_RAISE]
    boards = [*boards_on((ours, ours), raises, 5, seed=1), Board.numbered(3, Deal.parse(BERGEN))]
    terms = Terms.new("Ann", boards, ours.name, title="Bergen raises")
    folder = Path(os.environ["BIDTRAINER_HOME"]) / "Dropbox"
    folder.mkdir()
    ann, bob = Match.start(folder, terms).match, Match(folder, "Bob", terms.id)
    while len(ann.refresh().sheet.finished) < len(boards):
        for player in (ann, bob):
            sheet = player.refresh().sheet
            for number in sheet.turns:
                position = terms.position(number, sheet.auction(number))
                call = choose(position, boards[number - 1].deal[sheet.seat]).call
                forgets = number == len(boards) and player is bob
                player.call(number, Call.parse("3S") if forgets else call)
    ann.comment(len(boards), 2, "Did you mean that as a limit raise?")
    screen = visit(window, "partners", PartnersScreen)
    screen.open_match(ann)
    settle(window)
    screen.page.show_board(len(boards))


def card(window: MainWindow) -> Image.Image:
    """The head of the printed page."""
    pdf = Path(os.environ["BIDTRAINER_HOME"]) / "card.pdf"
    ours = ann_and_bob(f"change {CONSTRUCTIVE_RAISE}  points 8-10")
    write_card(ours, pdf, PairDetails("Ann Lee and Bob Hart", "acbl", "a4", {}))
    command = ["pdftoppm", "-png", "-singlefile", "-r", "130", "-H", "520", str(pdf)]
    return Image.open(BytesIO(subprocess.run(command, capture_output=True, check=True).stdout))


def rulings(window: MainWindow) -> None:
    enquiry = visit(window, "rulings", RulingsScreen).enquiry
    enquiry.auction.setText("1D 1S")
    enquiry.insufficient.setText("1H")
    enquiry.rule()


SCENES: tuple[Callable[[MainWindow], Image.Image | None], ...] = (
    first_start,
    lesson,
    today,
    practise,
    review,
    drills,
    to_class,
    term,
    progress,
    system,
    conventions,
    partners,
    card,
    rulings,
)


def main(names: list[str]) -> None:
    application = QApplication([])
    QCursor.setPos(0, 0)  # or the call under the pointer would be lit
    IMAGES.mkdir(exist_ok=True)
    for scene in SCENES:
        if names and scene.__name__ not in names:
            continue
        with tempfile.TemporaryDirectory() as home:
            os.environ["BIDTRAINER_HOME"] = home
            services = Services()
            services.settings.set("theme", "light")
            services.settings.set("motion", False)
            window = MainWindow(services)
            window.resize(1280, 760)
            window.show()
            settle(window)
            paper = scene(window)
            settle(window)
            save(paper or photograph(window), IMAGES / f"{scene.__name__}.png")
            window.close()
    application.quit()


def photograph(window: MainWindow) -> Image.Image:
    path = Path(os.environ["BIDTRAINER_HOME"]) / "window.png"
    window.grab().save(str(path))
    return Image.open(path)


def save(picture: Image.Image, path: Path) -> None:
    """In 256 colours, which makes the file a third of the size."""
    small = picture.convert("RGB").quantize(256, Image.Quantize.MAXCOVERAGE, kmeans=1)
    small.save(path, optimize=True)


if __name__ == "__main__":
    main(sys.argv[1:])
