import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.partners.homes import STAYMAN, Home
from trainer.bridge import Call
from trainer.partners import kept
from trainer.support.errors import InputError


@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")
def test_a_kill_at_any_step_loses_no_call_that_was_shown(tmp_path, pytestconfig):
    command = [sys.executable, "-m", "tests.partners.killing", str(tmp_path)]
    run = subprocess.run(command, cwd=pytestconfig.rootpath, capture_output=True, text=True)
    assert (run.returncode, run.stderr) == (0, "")
    shown = run.stdout.split()
    assert min(shown.count("0"), shown.count("1")) >= 10
    assert shown[-1] == "2"


def test_calls_made_at_the_same_moment_are_all_kept(tmp_path):
    ann, bob = Home(tmp_path, "Ann"), Home(tmp_path, "Bob")
    ann.start([STAYMAN] * 6, "natural")
    ann.deliver(bob)
    match = bob.match
    with ThreadPoolExecutor(6) as pool:
        list(pool.map(lambda number: match.call(number, Call.parse("1N")), range(1, 7)))
    assert bob.auctions == ["1N P"] * 6


def test_a_call_that_cannot_be_kept_is_not_made(pair, monkeypatch):
    def full(*_):
        raise InputError("No space left on device.")

    _, bob = pair
    with monkeypatch.context() as patch:
        patch.setattr(kept, "write_lastingly", full)
        with pytest.raises(InputError, match="No space"):
            bob.call("1N")
    assert bob.auctions == [""]
