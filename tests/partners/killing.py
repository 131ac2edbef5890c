"""Kills a player's program at each step of its work on files in turn, and checks what is left.

It is run as a program of its own, since a process with threads must not fork.
"""

import itertools
import os
import signal
import sys
from pathlib import Path

from tests.partners.homes import STAYMAN, Home
from trainer.bridge import Call

STEPS = {"BufferedWriter.write", "BufferedWriter.flush", "fsync", "replace", "Connection.execute"}


def bid_until_killed(home, steps, shown):
    def count(_frame, event, function):
        nonlocal steps
        if event == "c_return" and function.__qualname__ in STEPS:
            steps -= 1
            if not steps:
                os.kill(os.getpid(), signal.SIGKILL)

    match = home.match
    sys.setprofile(count)
    for number in (1, 2):
        match.call(number, Call.parse("1N"))
        os.write(shown, b".")
    os._exit(0)


def main(root):
    ann = Home(root, "Ann")
    ann.start([STAYMAN] * 2, "natural")
    invitation, own = ann.file, Home(Path(root, "first"), "Bob")
    ann.deliver(own)
    own.call("1N")  # so that no child has to compile the system
    for steps in itertools.count(1):
        bob = Home(Path(root, str(steps)), "Bob")
        (bob.folder / invitation.name).write_bytes(invitation.read_bytes())
        reading, writing = os.pipe()
        if not (child := os.fork()):
            bid_until_killed(bob, steps, writing)
        os.close(writing)
        status, shown = os.waitpid(child, 0)[1], len(os.read(reading, 9))
        os.close(reading)
        auctions = bob.auctions
        assert auctions[:shown] == ["1N P"] * shown, (steps, auctions)
        assert set(auctions) <= {"", "1N P"}
        assert not bob.look().notices
        partner = Home(Path(root, str(steps)), "Ann")
        bob.deliver(partner)
        assert partner.auctions == auctions
        print(shown)
        if not os.WIFSIGNALED(status):
            return


if __name__ == "__main__":
    main(sys.argv[1])
