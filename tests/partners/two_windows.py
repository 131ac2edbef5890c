"""Two windows bid twelve boards over a bad connection, and are killed now and then.

xvfb-run -a python -m tests.partners.two_windows NEW-FOLDER folder|mail KILLS
"""

import json
import os
import random
import statistics
import subprocess
import sys
import time
from collections import Counter
from pathlib import Path

BOARDS = 12
PATIENCE_SECONDS = 900


class Window:
    def __init__(self, root, name, way):
        self.root, self.name, self.way = root, name, way
        self.folder = root / f"{name}-folder"
        self.outbox = root / f"{name}-out" if way == "mail" else self.folder
        for each in (self.folder, self.outbox):
            each.mkdir(parents=True, exist_ok=True)
        (root / f"{name}.log").touch()
        self.log = (root / f"{name}.log").open()
        self.shown, self.reviewed, self.arrivals, self.waits = [""] * BOARDS, 0, [], []
        self.doom, self.started, self.half_line = None, 0, ""
        self.start()

    def start(self):
        command = [sys.executable, "-m", "tests.partners.seated", self.root, self.name, self.way]
        home = {"BIDTRAINER_HOME": str(self.root / self.name)}
        self.process = subprocess.Popen(command, env=os.environ | home)

    def stop(self):
        self.process.kill()
        self.process.wait()

    def events(self):
        """No auction that was shown may ever be shorter, or different."""
        *lines, self.half_line = (self.half_line + self.log.read()).split("\n")
        for event in map(json.loads, lines):
            if event["event"] == "shown":
                assert holds(event["auctions"], self.shown), (self.shown, event)
                self.shown, self.reviewed = event["auctions"], event["reviewed"]
                for arrival in [it for it in self.arrivals if holds(self.shown, it[1])]:
                    self.arrivals.remove(arrival)
                    if 0 < self.started < arrival[0] < event["at"]:
                        self.waits.append(event["at"] - arrival[0])
                self.started = self.started or event["at"]
            yield event["event"]


def holds(auctions, earlier):
    pairs = zip(map(str.split, auctions), map(str.split, earlier), strict=True)
    return all(now[: len(before)] == before for now, before in pairs)


class Carrier:
    """Each version of a file comes late, and may also come cut off, twice or under another name."""

    def __init__(self, rng):
        self.rng, self.seen, self.due, self.counts = rng, set(), [], Counter()

    def collect(self, sender, reader):
        rng, by_mail = self.rng, sender.way == "mail"
        for file in sender.outbox.glob("*.match" if by_mail else f"{sender.name.lower()}-*.match"):
            if (data := file.read_bytes()) in self.seen:
                continue
            self.seen.add(data)
            copies = [("whole", file.name, data)]
            if rng.random() < 0.3:
                copies.append(("twice", file.name, data))
            if rng.random() < 0.2:
                copies.append(("conflicted", f"copy {rng.randrange(3)} of {file.name}", data))
            if rng.random() < 0.3 and not by_mail:
                copies.append(("cut off", file.name, data[: rng.randrange(len(data))]))
            self.due += [(time.time() + rng.uniform(0, 3), reader, *each) for each in copies]
            self.due.append((time.time() + 3.1, reader, "at last", file.name, file))

    def deliver(self):
        for each in [it for it in self.due if it[0] < time.time()]:
            self.due.remove(each)
            _, reader, kind, name, data = each
            data = data.read_bytes() if kind == "at last" else data
            (reader.folder / name).write_bytes(data)
            self.counts[kind] += 1
            if kind != "cut off" and not holds(reader.shown, news := json.loads(data)["auctions"]):
                reader.arrivals.append((time.time(), news))


def main(root, way, kills):
    rng, began, killed = random.Random(1), time.time(), 0
    pair, carrier = [Window(root, name, way) for name in ("Ann", "Bob")], Carrier(rng)
    try:
        while any(each.reviewed < BOARDS for each in pair):
            assert time.time() < began + PATIENCE_SECONDS, "The match has stalled."
            for window, other in (pair, pair[::-1]):
                assert window.process.poll() is None, f"{window.name}'s window has closed."
                if "typing" in list(window.events()) and rng.random() < kills / 55:
                    window.doom = time.time() + rng.choice([0.05, 0.2, 1]) * rng.random()
                if window.doom and window.doom < time.time():
                    window.stop()
                    list(window.events())
                    window.doom, window.started, killed = None, 0, killed + 1
                    window.start()
                carrier.collect(window, other)
            carrier.deliver()
            time.sleep(0.02)
    finally:
        for each in pair:
            each.stop()
    assert pair[0].shown == pair[1].shown
    print(*pair[0].shown, f"Deliveries: {dict(carrier.counts)}. Kills: {killed}.", sep="\n")
    if way == "folder":
        waits = sorted(pair[0].waits + pair[1].waits)
        late, median = sum(each > 1 for each in waits), statistics.median(waits)
        print(f"From file to screen: median {median:.2f} s; {late} of {len(waits)} over a second.")


if __name__ == "__main__":
    main(Path(sys.argv[1]).resolve(), sys.argv[2], int(sys.argv[3]))
