"""Two players, each with a data folder and a copy of the shared folder."""

import json
import os
from pathlib import Path

from trainer.bidding import choose
from trainer.bridge import Board, Call, Deal
from trainer.partners.finding import match_in
from trainer.partners.match import Match
from trainer.partners.terms import Terms, digest

STAYMAN = Board(Deal.parse("N:AQ52.K8.AJ72.Q94 T87.J53.KT64.T53 KJ43.AQ74.Q5.872 96.T962.983.AKJ6"))
"""North opens 1NT, and the pair belongs in 4♠."""


class Home:
    def __init__(self, root, name):
        self.name, self.data, self.folder = name, Path(root, name), Path(root, f"{name}-shared")
        self.folder.mkdir(parents=True, exist_ok=True)

    def enter(self):
        os.environ["BIDTRAINER_HOME"] = str(self.data)  # the user_folder fixture restores it

    def start(self, boards=(STAYMAN,), system="two-over-one", opponents="silent"):
        self.enter()
        return Match.start(self.folder, Terms.new(self.name, boards, system, opponents))

    @property
    def match(self):
        self.enter()
        return match_in(self.folder, self.name)

    def look(self):
        return self.match.refresh()

    def call(self, text, number=1):
        return self.match.call(number, Call.parse(text))

    @property
    def auctions(self):
        return [str(each) for each in self.look().sheet.auctions]

    @property
    def file(self):
        return self.folder / self.look().sheet.file_name

    def deliver(self, other):
        file = self.file
        (other.folder / file.name).write_bytes(file.read_bytes())


def book_call(sheet, number):
    auction = sheet.auction(number)
    hand = sheet.terms.boards[number - 1].deal[auction.turn]
    return choose(sheet.terms.position(number, auction), hand).call


def bid(calls, first, second, number=1):
    """One board, with each file delivered."""
    for text in calls.split():
        first.call(text, number)
        first.deliver(second)
        first, second = second, first


def rewrite(path, change):
    """Alter a file, and give it the right checksum, as a faulty program might."""
    content = json.loads(path.read_text())
    del content["checksum"]
    change(content)
    path.write_text(json.dumps(content | {"checksum": digest(content)}))
