"""Oversize, deeply nested and explosive files: each is refused, or done with, quickly.

Each case runs the whole command in a process of its own. The time is that of the CPU.
"""

import json
import subprocess
import sys
from itertools import chain, repeat

import pytest

SECONDS = 2
SECONDS_IF_ACCEPTED = 10
MEGABYTES = 500

HAND = "AK64.AT5.T9.Q954"
DEAL = f"N:{HAND} QJ2.K98.8765.J32 T987.QJ4.AKQ.AK6 53.7632.J432.T87"
PBN = f'[Dealer "N"]\n[Deal "{DEAL}"]\n'
LIN = "md|3SK43HAQ2DK54C7652,ST765H7654DQ76CAK,SAQ2HKJ3DA832CQ43,|"
BRI = "".join(f"{card:02}" for card in range(1, 40)).ljust(128)
DUP = BRI[:78].ljust(146) + "YN1  0 999"
DLM = "[Document]\nBoard 01=ffffffgkkkkkkppppppmaaaaaa011\n"
SYSTEM = 'system "S"\nstart a\n'
CALL = 'context a\n  1C "Club" '
DRILL = '{"format": "bidtrainer-drill", "version": 1, "system": "natural", "boards": ['
RESULTS = '{"format": "bidtrainer-results", "version": 1, "student": "A", "answers": ['
NEARLY_ALL = 99_000_000

# A child starts with the peak memory of its parent, so a small parent stands between.
MEASURE = """
import json, resource, subprocess, sys
resource.setrlimit(resource.RLIMIT_CPU, (15, 15))
resource.setrlimit(resource.RLIMIT_AS, (3 << 30, 3 << 30))
done = subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL, stderr=subprocess.PIPE)
used = resource.getrusage(resource.RUSAGE_CHILDREN)
megabytes = used.ru_maxrss * (1 if sys.platform == "darwin" else 1024) / 1e6
print(json.dumps([done.returncode, done.stderr.decode(), used.ru_utime + used.ru_stime, megabytes]))
"""


def filled(unit, size=NEARLY_ALL, start="", end=""):
    """The parts of a text that is `unit` over and over, to about `size` bytes."""
    block = unit * max(1, 100_000 // len(unit.encode()))
    return lambda: chain([start], repeat(block, size // len(block.encode())), [end])


def each(line, count, start="", end=""):
    """The parts of a text in which `line` has each number `n` in turn, and the next as `m`."""
    return lambda: chain([start], (line.format(n=n, m=n + 1) for n in range(count)), [end])


def whole(text):
    return lambda: [text]


def carrying(text):
    system = {"folder": "ours", "files": [{"path": "system.bid", "text": text}]}
    content = {"format": "bidtrainer-drill", "version": 1, "boards": [{"deal": DEAL}]}
    return whole(json.dumps({**content, "system": system}))


def doubling(line, count, start, end):
    return whole(start + "".join(line.format(n=n, m=n + 1) for n in range(count)) + end)


ANY_FILE = {
    "too large": filled("x", 101_000_000),
    "one word": filled("x"),
    "blanks": filled(" "),
    "empty lines": filled("\r\n"),
    "wide characters": filled("x\r\n", start="🂡"),
}
WEIGHED = "(hcp({0}) * 97 + {0} * 7 + tens({0}) * 3 + nines({0}))"
TANGLES = [
    " + ".join(f"{WEIGHED.format(suit)} * {1 + (n + k) % 3}" for k, suit in enumerate("SHDC"))
    + f" = {2000 + 37 * n}"
    for n in range(12)
]
COMMANDS = {
    "system": ["bid", "--hand", HAND, "--system"],
    "meaning": ["explain", "--auction", "1C", "--system"],
    "dealer": ["deal", "-n", "1", "--script"],
    "pbn": ["drills", "import", "--system", "natural"],
    "lin": ["drills", "import", "--system", "natural"],
    "machine": ["drills", "import", "--system", "natural"],
    "bml": ["import-bml"],
    "drill": ["drills", "import"],
    "results": ["drills", "report"],
    "batch": ["bid", "--system", "natural", "--batch"],
}
CASES = {
    "system": {
        "too large": filled("# x\n", 6_000_000),
        "too many lines": filled("\n", 4_900_000),
        "long line": filled("hcp 1+, ", 4_900_000, SYSTEM + CALL),
        "run-on line": filled("    hcp 1+,\n", 250_000, SYSTEM + CALL + "hcp 1+,\n"),
        "quotes": filled('"\\' * 1900 + "\n", 4_900_000, SYSTEM),
        "brackets": whole(SYSTEM + CALL + "(" * 1900 + "hcp 1+" + ")" * 1900),
        "nots": whole(SYSTEM + CALL + "not " * 900 + "hcp 1+"),
        "indents": whole(SYSTEM + CALL + "".join(f'\n{" " * n}1C "x"' for n in range(3, 2000))),
        "mistakes": each("contxt a{n}\n", 24_000, SYSTEM),
        "unknown names": each('context a{n}\n  1C "x" then b{n}\n', 12_000, SYSTEM),
        "unknown ids": each(
            'context a{n}\n  1C "x"\nremove a{n}/1C-y\n', 600, SYSTEM + CALL + "\n"
        ),
        "doubling formulas": doubling(
            "define f{m} = f{n} or (f{n} and S {n}+)\n",
            24,
            SYSTEM + "define f0 = hcp 1+\n",
            CALL + "f24",
        ),
        "chain of formulas": each("define f{n} = f{m}\n", 20_000, SYSTEM + CALL + "f0\n"),
        "doubling contexts": doubling(
            "context c{n}\n  use c{m}\n  use c{m}\n",
            60,
            SYSTEM + "context a\n  use c0\n",
            'context c60\n  1C "x"',
        ),
        "endless context": whole(
            SYSTEM + "context a\n  use b(1)\ncontext b(number n)\n  use b(n + 1)"
        ),
        "nested loops": whole(
            SYSTEM
            + "context a\n"
            + "".join(f"{' ' * n}for n{n} from 1 to 60\n" for n in range(1, 30))
            + " " * 30
            + '1C "x" adds'
        ),
        "huge numbers": whole(SYSTEM + CALL + " * ".join(["99999999999"] * 250) + " * hcp > 1"),
        "includes itself": whole(SYSTEM + "include case"),
    },
    "meaning": {
        "many values": whole(SYSTEM + CALL + "hcp(S) * 1331 + hcp(H) * 121 + hcp(D) * 11 > 5000"),
        "most values": whole(
            SYSTEM + CALL + "hcp(S) * 1331 + hcp(H) * 121 + hcp(D) * 11 + hcp(C) = 5000"
        ),
        "tangled set": whole(SYSTEM + CALL + " or ".join(TANGLES)),
        "tangled calls": whole(
            SYSTEM + "context a\n" + "".join(f'  1C "x" {it}, adds\n' for it in TANGLES)
        ),
        "many totals": whole(SYSTEM + "measure m = hcp * 997 + S\nshow m\n" + CALL + "hcp 9+"),
        "products": whole(SYSTEM + CALL + "hcp(S) * hcp(H) * hcp(D) * S * H > hcp(C) * 97"),
        "large set": whole(
            SYSTEM
            + CALL
            + " or ".join(
                f"(hcp(S) + {n} * hcp(H) + S = {n} * hcp(D) + hcp(C) + H + {n})"
                for n in range(1, 40)
            )
        ),
    },
    "dealer": {
        "too large": filled("# x\n", 2_200_000),
        "too many words": filled("1 + ", 1_900_000),
        "comments": filled("#\n", 1_900_000, end="?"),
        "open comments": filled("/* ", 1_900_000),
        "digits": filled("9", 1_900_000, end="x"),
        "brackets": whole("(" * 24_000 + "1" + ")" * 24_000 + " ?"),
        "nots": whole("!" * 49_000 + "hcp(north)"),
        "choices": whole("hcp(north) > 3 ? 1 : " * 4000 + "0"),
        "chain": each("v{m} = v{n} + 1\n", 9000, "v0 = hcp(north)\n", "condition v9000"),
        "doubling": doubling(
            "v{m} = v{n} + v{n}\n", 100, "v0 = hcp(north)\n", "condition v100 > 0"
        ),
        "doubling logic": doubling(
            "v{m} = (v{n} or hcp(south) == {n}) and (v{n} or spades(east) < {m})\n",
            55,
            "v0 = hcp(north) > 9\n",
            "condition v55",
        ),
        "doubling rnd": doubling("v{m} = v{n} + v{n}\n", 100, "v0 = rnd(9)\n", "condition v100"),
        "many shapes": each(" + any 4xxx - 5xxx", 9000, "shape(north, 4333", ")"),
        "many calls of shape": each(" or shape(north, any 4xxx - any 5xxx)", 4500, "0"),
        "many tests": each(" or hcp(north, spades) * {m} + hcp(north) == {n}", 2500, "0"),
        "many values": whole(
            "hcp(north, spades) * 1331 + hcp(north, hearts) * 121 + hcp(north, clubs) * 11"
            " + cccc(north) * 14641 > 5000"
        ),
    },
    "pbn": {
        **ANY_FILE,
        "too many boards": filled(PBN),
        "inherited auction": filled(
            '[Deal "#"]\n[Auction "#"]\n\n',
            2_000_000,
            f'{PBN}[Auction "N"]\n1C {{{"x" * 999_999}}}\n\n',
        ),
        "bad boards": each('[Deal "N:{n}"]\n\n', 240_000),
        "too many tags": filled('[Tag "x"]\n', 90_000_000, PBN),
        "brackets": filled("[", start=PBN),
        "braces": filled("{", start=PBN),
        "empty comments": filled("{}", start=PBN),
        "open quotes": filled('[Tag "' + "'" * 1900 + "\n", 90_000_000, PBN, PBN),
        "long value": filled("x", start='[Deal "', end='"]'),
        "long name": filled("x", start=PBN + "["),
        "long gap": filled(" ", start=PBN + "[", end="]"),
        "endless auction": filled("Pass " * 100_000 + "\n", start=PBN + '[Auction "N"]\n'),
        "endless notes": filled(
            "=1= " * 1000 + "\n", 2_000_000, PBN + '[Auction "N"]\n1C ', f'[Note "1:{"x" * 9999}"]'
        ),
        "inherited text": filled(
            '[Deal "#"]\n\n', 100_000, f'[Deal "{DEAL}"]\n{{{"word " * 190_000}}}\n\n'
        ),
        "standing tags": each('[Deal "N:"]\n[T{n} "##x"]\n[U{n} "##x"]\n[V{n} "##x"]\n\n', 25_000),
        "pages of text": each('[Event "{n}"]\n{{' + "word " * 200 + "}}\n\n", 45_000, end=PBN),
    },
    "lin": {
        "too many boards": filled(LIN + "\n"),
        "bad boards": each("md|{n}|\n", 240_000),
        "too many tags": filled("nt|x|", start=LIN),
        "unknown tags": filled("zz||", start=LIN),
        "empty tables": filled("qx||mb|p|", start=LIN),
        "bars": filled("|", start=LIN),
        "long value": filled("x", start=LIN + "nt|"),
        "endless auction": filled("mb|" + "p" * 900_000 + "|", start=LIN),
        "taking back": filled("mb|1C|mb|1D|ub|2|", start=LIN),
        "long link": filled("%7C", start="https://example.org/handviewer.html?lin="),
        "many links": filled("?lin=x\n", 60_000_000),
    },
    "machine": {
        "too many BRI": filled(BRI),
        "too many DUP": filled(DUP),
        "bad boards": filled("9" * 128, 31_000_000),
        "short lines": filled("1\n", 19_000_000, BRI + "\n"),
        "empty lines": filled("\n", 9_000_000, BRI),
        "padding": filled("\0", 31_000_000, BRI),
        "blanks": filled(" ", 31_000_000, BRI + "\n"),
        "long DLM": filled("Duplicates=0\n", start=DLM),
        "stray DLM lines": filled("x\n", 190_000, DLM),
        "long DLM number": filled("9", 190_000, DLM + "To board="),
    },
    "bml": {
        "too large": filled("1C x\n", 2_200_000),
        "too many lines": filled("\n", 1_900_000),
        "long line": filled("1C-", 1_900_000),
        "indents": whole("".join(f"{' ' * n}1C x\n" for n in range(1900))),
        "doubling pastes": doubling(
            "#CUT c{m}\n#PASTE c{n}\n#PASTE c{n}\n#ENDCUT\n",
            19,
            "#CUT c0\n1C x\n#ENDCUT\n",
            "#PASTE c19",
        ),
        "growing swaps": whole(
            "#CUT c\n" + f"1C {'x' * 2900}\n" * 300 + "#ENDCUT\n#PASTE c" + f" x={'x' * 500}" * 5
        ),
        "many swaps": whole(
            "#CUT c\n" + "1C x\n" * 9000 + "#ENDCUT\n" + f"#PASTE c{' x=x' * 700}\n" * 9
        ),
        "variables": whole("".join(f"{' ' * n}{n + 1}CDHSN x\n" for n in range(7))),
        "alternatives": whole("-".join(["1C/1C/1C/1C/1C/1C", *["(any)-P/P/P/P/P/P/P/P"] * 99])),
        "one call again": each("1C = {n} things\n", 14_000),
        "long description": filled("     " + "word " * 500 + "\n", 1_900_000, "1C = x\n"),
        "open brackets": each("1C = {n}" + "[(a " * 700 + "\n", 600),
        "many ors": each("1C = {n}" + ", 4!h or 4!s" * 240 + "\n", 600),
        "includes itself": whole("1C x\n" + "#INCLUDE case\n" * 39_000),
    },
    "drill": {
        "too many values": filled("[],", start=DRILL),
        "many values": filled('{"a":{}},', 11_000_000, DRILL, "{}]}"),
        "nesting": filled("[", 3_900_000, DRILL),
        "long number": filled("9", start=DRILL, end="]}"),
        "long deal": filled("A ", start=DRILL + '{"deal": "', end='"}]}'),
        "wide text": filled("x", start=DRILL + '{"deal": "♠', end='"}]}'),
        "long auction": filled("P ", start=DRILL + f'{{"deal": "{DEAL}", "auction": "', end='"}]}'),
        "bad boards": filled('{"deal": ""},', 3_000_000, DRILL, "{}]}"),
        "long page": filled("x ", start=DRILL + f'{{"deal": "{DEAL}"}}], "page": "', end='"}'),
        "large system": carrying("# x\n" * 2_000_000),
        "deep system": carrying(SYSTEM + CALL + "(" * 1900 + "hcp 1+" + ")" * 1900),
    },
    "results": {
        "too many values": filled("{},", start=RESULTS),
        "many values": filled("{},", 5_800_000, RESULTS, "{}]}"),
        "nesting": filled('{"a":', 9_000_000, RESULTS),
        "long text": filled("x ", start=RESULTS + '{"at": "', end='"}]}'),
        "long name": filled("x ", start=RESULTS + '], "student": "', end='"}'),
    },
    "batch": {
        "one word": filled("x", 110_000_000),
        "nesting": filled("[", 900_000),
        "many values": filled("[],", start="["),
        "long auction": filled("P ", 900_000, '{"auction": "', '"}'),
    },
}


# The same, cut to just within the length of a board, so that the reader itself must cope.
CASES["pbn"] |= {
    f"some {name}": filled(unit, 1_900_000, PBN + start)
    for name, (start, unit) in {
        "brackets": ("", "["),
        "gap": ("[", " "),
        "name": ("[", "x"),
        "quotes": ("", '[Tag "' + "'" * 1900 + "\n"),
        "passes": ('[Auction "N"]\n', "P "),
        "markup": ("{", "<b <br &amp!S "),
        "directives": ('[Auction "N"]\n1C P\n{', "[BID 1C] a [show S] "),
        "wrapped tags": ("", '[Site "' + "a\n" * 900 + '"]'),
        "wrapped text": ("{", "abc\n"),
        "dashes": ('[Auction "N"]\n1C ', "-" * 199 + "x\n"),
        "games": ("", '[Event "1"]\n\n[Event "2"]\n{a}\n\n'),
    }.items()
}
CASES["lin"] |= {
    f"some {name}": filled(unit, 1_900_000, LIN + start)
    for name, (start, unit) in {
        "bars": ("", "|"),
        "passes": ("mb|", "p"),
        "undoing": (
            "mb|" + "".join(f"{n}{s}ppdpprpp" for n in "123456" for s in "CDHSN") + "|",
            "mb|7N|ub|1|",
        ),
        "links": ("", "?lin=&"),
        "wrapped text": ("an|", "a\n"),
        "wrapped link": ("\nhttps://example.org/handviewer.html?s=SA&a=1N", "(((((((a&d=n\n"),
        "link endings": ("", "\nhttps://example.org/handviewer.html?a=" + "\nXXXXXXXXXz" * 199),
    }.items()
}

WITHIN_THE_LIMITS = {
    "system": ["doubling contexts"],
    "meaning": ["many values", "most values", "large set"],
    "dealer": ["doubling logic", "many shapes", "many calls of shape", "many tests", "many values"],
    "pbn": [
        "endless notes",
        "inherited text",
        "some brackets",
        "some gap",
        "some name",
        "some quotes",
        "some passes",
        "some markup",
        "some directives",
        "some wrapped tags",
        "some wrapped text",
        "some dashes",
    ],
    "lin": [
        "some bars",
        "some passes",
        "some wrapped text",
        "some wrapped link",
        "some link endings",
    ],
    "machine": ["empty lines", "padding", "blanks", "stray DLM lines"],
    "bml": [
        "growing swaps",
        "alternatives",
        "one call again",
        "long description",
        "open brackets",
        "many ors",
        "includes itself",
    ],
}


@pytest.mark.parametrize(
    ("kind", "case"), [(kind, case) for kind, cases in CASES.items() for case in cases]
)
def test_a_hard_file(kind, case, tmp_path, capsys):
    path = tmp_path / "case"
    with path.open("w", encoding="utf-8", newline="") as file:
        file.writelines(CASES[kind][case]())
    arguments = [*COMMANDS[kind], path, *[tmp_path / "out.bid"] * (kind == "bml")]
    command = [sys.executable, "-c", MEASURE, sys.executable, "-m", "trainer", *arguments]
    measured = subprocess.run(command, capture_output=True, check=True)
    path.unlink()
    status, message, seconds, megabytes = json.loads(measured.stdout)
    said = " ".join(message.replace(str(tmp_path), "").split())[:90] if status else "Accepted."
    with capsys.disabled():
        print(f"\n{kind:8}{case:20}{seconds:5.1f} s {megabytes:5.0f} MB  {said}", end="")
    assert status == (0 if case in WITHIN_THE_LIMITS.get(kind, ()) else 2)
    assert seconds <= (SECONDS if status else SECONDS_IF_ACCEPTED)
    assert megabytes <= MEGABYTES
