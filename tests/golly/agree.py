#!/usr/bin/env python3
"""Checks that bgolly opens what Petri writes, and reaches the same cells 100 generations on.

    agree.py BINARY
"""
import itertools
import random
import subprocess
import sys
import tempfile
from pathlib import Path

RULES = ["B3/S23", "B3-j6i/S23-c4i", "B2/S34H", "B017/S1", "345/2/4"]
BOARDS = ["", ":P31,20", ":T31,20", ":T30+3,21", ":T0,21", ":K30*+1,21", ":K31,20*", ":C31,20", ":S25"]


def run(*command):
    return subprocess.run(list(map(str, command)), check=True, capture_output=True, text=True).stdout


def cells(rle):
    """The size, rule and cells. bgolly does not write a position."""
    return "".join(line for line in rle.splitlines() if not line.startswith("#"))


def agrees(petri, folder, rule, board, extension):
    bits = random.Random(rule + board)
    rows = "$".join("".join(bits.choice("bo") for _ in range(16)) for _ in range(16))
    soup, saved, later = folder / "soup.rle", folder / f"saved.{extension}", folder / "later.rle"
    soup.write_text(f"#N Soup\n#C Random cells\nx = 16, y = 16, rule = {rule}{board}\n{rows}!\n")
    # An odd generation and an off-centre position are both things that the file must carry.
    run(petri, "run", soup, "-g", 7, "-o", saved)
    algorithm = "Generations" if rule.count("/") == 2 else "HashLife" if "mc" in extension else "QuickLife"
    run("bgolly", "-q", "-q", "-a", algorithm, "-m", 107, "-o", later, saved)
    return cells(later.read_text()) == cells(run(petri, "run", soup, "-g", 107))


def main():
    cases = list(itertools.product(RULES, BOARDS, ["rle", "rle.gz", "mc", "mc.gz"]))
    # Golly's HashLife, which reads two-state macrocell files, cannot run a B0 rule that strobes.
    cases = [case for case in cases if not (case[0].startswith("B0") and "mc" in case[2])]
    with tempfile.TemporaryDirectory() as folder:
        failures = [case for case in cases if not agrees(sys.argv[1], Path(folder), *case)]
    for failure in failures:
        print("differs:", *failure)
    print(f"golly: {len(cases) - len(failures)} passed, {len(failures)} failed")
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main())
