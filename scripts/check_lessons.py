"""Check lessons against their systems. docs/course.md says how to write one.

python scripts/check_lessons.py stayman raising-a-major      in every system that has them
python scripts/check_lessons.py -s acol --print stayman      and show the page as text
python scripts/check_lessons.py -s acol                      a whole course
python scripts/check_lessons.py --conventions landy          a convention's own lesson
python scripts/check_lessons.py -s acol-level-1 --calls "1S P"    the calls there, with hands
"""

import argparse
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from trainer.bidding import choose
from trainer.coach.summaries import summary
from trainer.course.conventions import lesson_on
from trainer.course.course import Course, course_for
from trainer.course.figures import position_after
from trainer.course.lessons import Lesson, Stage
from trainer.course.markup import auction_for_south
from trainer.course.page import CallTable, Page, Prose
from trainer.course.proofing import page_faults, shortcomings, untaught_calls
from trainer.course.syllabus import lessons_of
from trainer.dealing.auctions import order_for_auction
from trainer.dealing.batches import to_deals
from trainer.dealing.search import Search
from trainer.drills.sets import DrillSet
from trainer.language import DEFAULT_SYSTEM, load_system, shipped_names
from trainer.language.sources import library_files
from trainer.support.collector import collect_less_often
from trainer.support.errors import InputError

LIMIT_SECONDS = 2


def print_calls(name: str, text: str) -> None:
    position = position_after(load_system(name), auction_for_south(text))
    deals = to_deals(Search(order_for_auction(position), 1).sample(800, 60_000))
    groups = {}
    for deal in deals:
        choice = choose(position, hand := deal[position.turn])
        if choice.option and not choice.fallback:
            groups.setdefault((choice.call, choice.option.definition.id), []).append(hand)
    print(f"{name}, after '{text}':")
    told = set()
    for (call, key), hands in sorted(groups.items(), key=lambda each: each[0][0].index):
        print(f"{len(hands) / len(deals):4.0%} {call.text:2} [{key}]", *hands[:3])
        if call not in told:
            print("       ", summary(position.after(call).steps[-1]))
        told.add(call)


def print_page(page: Page) -> None:
    for block in page.blocks:
        if isinstance(block, Prose):
            print(f"  {block.text}")
        elif isinstance(block, CallTable):
            print(f"  [{block.caption}]")
            for row in block.rows:
                print(f"    {' '.join(c.symbol for c in row.calls):6} {row.name}: {row.shows}")
        else:
            wrong = f", not {block.mistake.symbol}" if block.mistake else ""
            print(f"  [{block.situation}] {block.hand} {block.call.symbol}{wrong}")
            print(f"    {block.reasoning}")


def check(course: Course, lesson: Lesson, options: argparse.Namespace) -> bool:
    faults, notes = list(page_faults(course, lesson)), []
    if options.conventions or (lesson.path and lesson.path.suffix == ".lesson"):
        faults += shortcomings(course, lesson)
    if options.print:
        print_page(course.page(lesson))
    for stage in () if options.quick else lesson.stages[1:-1]:
        began, size = time.process_time(), course.size(lesson, stage)
        dealer = course.dealer(lesson, options.seed)
        if lesson.drill:
            drill = course.deal(lesson, stage, seed=options.seed)
        else:
            problems = tuple(course.problems(lesson, stage, size, dealer))
            drill = DrillSet("", course.system_at(lesson.level), problems, lesson.opponents)
        seconds = time.process_time() - began
        notes.append(f"{len(drill.problems)} {stage} {seconds:.1f} s")
        faults += untaught_calls(course, lesson, drill)
        if seconds > LIMIT_SECONDS:
            faults.append(f"Its {stage} took {seconds:.1f} s: give commoner or shorter auctions.")
        refused = ", ".join(f"{call} ({n})" for call, n in dealer.refused.most_common(6))
        if len(drill.problems) < size:
            faults.append(f"Only {len(drill.problems)} of {size} {stage}. Untaught: {refused}")
        if options.print and stage is Stage.QUESTIONS:
            print("  Asked:", dict(Counter(each.definition for each in drill.problems)))
            print("  Never asked, since untaught:", refused)
        if options.print and stage is Stage.BOARDS:
            print("  Boards:", "; ".join(str(each.auction) for each in drill.problems))
    print("FAULT" if faults else "ok   ", course.system.title, lesson.id, "-", ", ".join(notes))
    for fault in dict.fromkeys(faults):
        print("     ", fault)
    return not faults


def written_lessons(name: str) -> Iterator[tuple[str, Course, Lesson]]:
    course = course_for(load_system(name))
    return ((lesson.id, course, lesson) for lesson in course.lessons)


def convention_lessons(name: str, wanted: list[str]) -> Iterator[tuple[str, Course, Lesson]]:
    """Each convention's own, in a system that has ticked it, even if a longer lesson hides it."""
    base = load_system(name)
    for convention in wanted or library_files():
        if convention in base.switches and not base.offer.why_not(convention):
            with tempfile.TemporaryDirectory() as folder:
                file = Path(folder, "ours.bid")
                file.write_text(f'system "{base.title}" extends {name}\non {convention}\n', "utf-8")
                system = load_system(str(file))
                lesson = lesson_on(system.switches[convention], system)
                others = [each for each in lessons_of(system) if each.id != lesson.id]
                yield convention, Course(system, [*others, lesson]), lesson


def main() -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("ids", nargs="*", help="by default, every lesson")
    parser.add_argument("-s", "--system", action="append", help="by default, every shipped one")
    parser.add_argument("--conventions", action="store_true", help="check conventions' own lessons")
    parser.add_argument("--print", action="store_true", help="show each page and what it deals")
    parser.add_argument("--quick", action="store_true", help="check the pages, and deal nothing")
    parser.add_argument("--calls", action="append", metavar="AUCTION", help="or 'opening'")
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    collect_less_often()
    results, missing = [], set(options.ids)
    for name in options.system or ([DEFAULT_SYSTEM] if options.conventions else shipped_names()):
        if options.calls:
            for auction in options.calls:
                print_calls(name, auction)
            continue
        ticked = convention_lessons(name, options.ids)
        for key, course, lesson in ticked if options.conventions else written_lessons(name):
            if key in options.ids or not options.ids:
                missing.discard(key)
                try:
                    results.append(check(course, lesson, options))
                except InputError as error:
                    print("FAULT", name, lesson.id, "-", error)
                    results.append(False)
    if missing:
        print("There is no lesson", ", ".join(sorted(missing)))
    return 0 if all(results) and not missing else 1


if __name__ == "__main__":
    try:
        sys.exit(main())
    except InputError as error:
        sys.exit(str(error))
