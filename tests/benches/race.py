#!/usr/bin/env python3
"""Time a petri binary beside its peers on the same work, in one run.

    race.py BINARY [WORKLOAD ...]      every workload if none is named
    race.py --peers-only

A time is the median cost of advancing: a whole run less a run that only loads.
Peers use one thread. Every population must agree, or the workload fails.
Peers: bgolly (Debian's golly), lifelib (python-lifelib 2.5.6; it needs g++), and gol_engines
(cargo install gol_engines --version 0.2.0 --features cli_deps).
Gemini, waterbear and streams need public patterns that Golly 3.3 lacks, in the folder that GIANTS_PATTERNS names.
The workload `soups` is held against a stated baseline (see SOUPS_PER_YARDSTICK), and `soups-highlife` against Life's rate.
A lead must reach the floor on any CPU with AVX2. The goals are set for AVX-512.
"""
import argparse
import importlib.util
import json
import os
import random
import re
import shutil
import statistics
import subprocess
import sys
import time
from dataclasses import dataclass
from pathlib import Path

CACHE = Path(os.environ.get("XDG_CACHE_HOME", Path.home() / ".cache")) / "petri-race"

GIANTS = Path(os.environ.get("GIANTS_PATTERNS", "."))
# apgsearch 5.43 on one AVX-512 core searched 8,967 soups a second where lifelib took 0.312 s over plane-soup.
SOUPS_PER_YARDSTICK, SOUPS, SOUPS_THREADS, HIGHLIFE_SHARE = 2800, 50_000, 1.8, 0.5
FLOOR = 1.5


@dataclass
class Workload:
    source: object  # a soup's side, a file among Golly's patterns, or giant:FILE
    generations: int
    golly: str  # bgolly's fastest algorithm for this work, unless it is far behind
    lifelib: str  # lifelib's fastest engine for it: tiles, or the rule for its HashLife
    lead: float  # the goal, over the fastest peer, with --threads 1
    rule: str = "B3/S23"
    gol_engines: str = ""  # its fastest engine for it
    threads: float = 0  # what all threads must add to one
    simd: str = ""  # PETRI_SIMD


WORKLOADS = {
    "dense-torus": Workload(3584, 512, "QuickLife", "tiles", 4, "B3/S23:T3584,3584", threads=1.6),
    "plane-soup": Workload(2048, 8192, "QuickLife", "tiles", 2.5, threads=1.6),
    "ash": Workload(256, 262144, "QuickLife", "tiles", 15),
    "day-and-night": Workload(2048, 2048, "QuickLife", "", 6, "B3678/S34678"),
    "isotropic": Workload(1024, 8192, "QuickLife", "", 3, "B3-j6i/S23-c4i"),
    "isotropic-avx2": Workload(1024, 8192, "QuickLife", "", FLOOR, "B3-j6i/S23-c4i", simd="avx2"),
    "generations": Workload(512, 256, "Generations", "", 250, "345/2/4"),
    "hash-chaotic": Workload("HashLife/unlimited-novelty.mc", 1 << 18, "", "b3s23", 2.5, gol_engines="hashlife-st"),
    "hash-growth": Workload("HashLife/metacatacryst.mc", 1 << 32, "HashLife", "b3s23", 2, gol_engines="hashlife-st"),
    "hash-metapixel": Workload("HashLife/metapixel-galaxy.mc.gz", 1 << 20, "HashLife", "b3s23", 2.5, gol_engines="hashlife-st"),
    "gemini": Workload("giant:gemini.mc.gz", 1 << 16, "", "b3s23", 2, gol_engines="hashlife-st", threads=1.4),
    "waterbear": Workload("giant:waterbear.mc.gz", 1 << 12, "", "b3s23", 2.5, gol_engines="hashlife-st"),
    "streams": Workload("giant:10hd-demonoid-c12700.mc.gz", 1 << 18, "", "", 2, gol_engines="streamlife-st"),
    "history": Workload(512, 1024, "RuleLoader", "", 250, "LifeHistory"),
    "wireworld": Workload("WireWorld/primes.mc", 1 << 24, "RuleLoader", "", 2),
    "evoloop": Workload("Loops/Evoloop.rle", 1 << 14, "RuleLoader", "", 2),
    "larger-than-life": Workload(1024, 256, "Larger than Life", "r5b34t45s34t58", 2, "R5,C0,M1,S34..58,B34..45,NM"),
}
# The same kinds of work on other patterns, for a GIANTS_PATTERNS that has them.
MORE = {
    "centipede": Workload("giant:centipede.mc.gz", 1 << 10, "", "b3s23", 2, gol_engines="hashlife-st"),
    "pi": Workload("giant:pi.mc.gz", 1 << 30, "", "b3s23", 2.5, gol_engines="hashlife-st"),
    "more-streams": Workload("giant:0hd-demonoid-p438852.mc.gz", 1 << 18, "", "", 2, gol_engines="streamlife-st"),
}

LIFELIB_HASH = """
import sys, tempfile, time, lifelib
tree = lifelib.load_rules(sys.argv[3]).lifetree(memory=4000, n_layers=1)
with tempfile.TemporaryDirectory() as folder:
    path = sys.argv[1]
    start = tree.pattern(open(path).read().split("\\n", 1)[1]) if path.endswith(".rle") else tree.load(path, tempfile=folder + "/unzipped")
began = time.perf_counter()
end = start.advance(int(sys.argv[2]))
print(time.perf_counter() - began, int(end.population))
"""

LIFELIB_TILES = r"""
#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <fstream>
#include "upattern.h"
int main(int, char** argv) {
    std::ifstream in(argv[1]);
    std::string body, line;
    while (std::getline(in, line))
        if (line[0] != 'x') body += line;
    const int side = std::atoi(argv[3]);  // 0 is the plane
    apg::upattern<apg::VTile28, 28> world(side, side);
    world.insertPattern(body);
    const auto began = std::chrono::steady_clock::now();
    world.advance(0, 0, std::strtoull(argv[2], nullptr, 10));
    const std::chrono::duration<double> took = std::chrono::steady_clock::now() - began;
    std::printf("%.9f %d\n", took.count(), world.totalPopulation());
}
"""


def output(*command):
    return subprocess.run(list(map(str, command)), check=True, capture_output=True, text=True).stdout


def timed(*command):
    began = time.perf_counter()
    text = output(*command)
    return time.perf_counter() - began, text


def among_golly(ending):
    return next(l for l in output("dpkg", "-L", "golly").splitlines() if l.endswith(ending))


def pattern_file(name, work, seed):
    if isinstance(work.source, str):
        return GIANTS / work.source.removeprefix("giant:") if work.source.startswith("giant:") else among_golly(work.source)
    path, side = CACHE / f"{name}-{work.source}-{re.sub('[^0-9A-Za-z]', '', work.rule)}-{seed}.rle", work.source
    if not path.exists():
        bits, letters = random.Random(seed), str.maketrans("01", "bo")
        body = "$".join(f"{bits.getrandbits(side):0{side}b}".translate(letters) for _ in range(side)) + "!"
        lines = (body[i : i + 70] for i in range(0, len(body), 70))
        path.write_text(f"x = {side}, y = {side}, rule = {work.rule}\n" + "\n".join(lines) + "\n")
    return path


def golly(path, work):
    base = ["bgolly", "-a", work.golly, "-s", among_golly("/Rules") + "/", "-M", 4000, "-q", "-q"]
    load, _ = timed(*base, "-m", 0, path)
    step = [] if ":" in work.rule else ["-i", work.generations]
    whole, _ = timed(*base, "-m", work.generations, *step, path)
    return whole - load, None


def golly_population(path, work):
    note = CACHE / f"{Path(path).name}-{work.generations}.population"
    if not note.exists():
        text = output("bgolly", "-a", work.golly, "-s", among_golly("/Rules") + "/", "-M", 4000, "-m", work.generations, "-i", work.generations, path)
        note.write_text(re.findall(r"^[\d,]+: ([\d,]+)$", text, re.M)[-1].replace(",", ""))
    return int(note.read_text())


def lifelib(path, work):
    if work.lifelib != "tiles":
        text = output(sys.executable, "-c", LIFELIB_HASH, path, work.generations, work.lifelib)
    else:
        driver = CACHE / "lifelib-tiles"
        if not driver.exists():
            home = output(sys.executable, "-c", "import lifelib; lifelib.reset_tree('b3s23'); print(lifelib.lifelib_dir)")
            (CACHE / "tiles.cpp").write_text(LIFELIB_TILES)
            output("g++", "-std=c++11", "-O3", "-march=native", "-DDISABLE_GLIDERS",
                   "-I", home.splitlines()[-1], CACHE / "tiles.cpp", "-o", driver)
        text = output(driver, path, work.generations, work.source if ":" in work.rule else 0)
    seconds, population = text.split()[-2:]
    return float(seconds), int(population)


def gol_engines(path, work):
    text = output("gol_engines_cli", "update", path, "-o", CACHE / "out.mc", "-m", 3, "-p", "-e", work.gol_engines, "-g", work.generations.bit_length() - 1)
    # It prints tenths of a second.
    return max(float(re.search(r"Updated .* in ([\d.]+)", text)[1]), 0.05), int(re.search(r"Population: (\S+)", text)[1])


def petri(binary, *flags):
    def run(path, work):
        capped = ["env", f"PETRI_SIMD={work.simd}"] if work.simd else []
        states = ["--keep-marks", "--rules", among_golly("/Rules")] if work.golly == "RuleLoader" else []
        load, _ = timed(*capped, binary, "run", path, "--json", "-g", 0, *flags, *states)
        whole, text = timed(*capped, binary, "run", path, "--json", "-g", work.generations, *flags, *states)
        return max(whole - load, 1e-3), json.loads(text)["population"]
    return run


def shortfall(lead, goal, gain, threads):
    if lead < goal:
        return f"{lead:.2f}x" + " UNDER THE FLOOR" * (lead < FLOOR)
    return f"threads {gain:.2f}x" if gain < threads else None


def race(binary, name, options):
    """A line of figures, and what falls short."""
    work = (WORKLOADS | MORE)[name]
    if binary and work.simd and subprocess.run(["env", "PETRI_SIMD=other", binary, "run", "glider", "-g", "1"], capture_output=True).returncode == 0:
        return "  PETRI_SIMD is ignored: an unknown value was accepted", "no PETRI_SIMD"
    path = pattern_file(name, work, options.seed)
    runners = {who: run for who, run, how in (("bgolly", golly, work.golly), ("lifelib", lifelib, work.lifelib), ("gol_engines", gol_engines, work.gol_engines)) if how}
    if binary:
        runners |= {"petri-1": petri(binary, "--memory", 4000, "--threads", 1), "petri-all": petri(binary, "--memory", 4000)}
    rounds = [{who: run(path, work) for who, run in runners.items()} for _ in range(options.runs)]
    seconds = {who: statistics.median(r[who][0] for r in rounds) for who in runners}
    expected = golly_population(path, work) if work.golly else rounds[0]["gol_engines"][1]
    line = "".join(f"  {who} {s:7.3f} s" for who, s in seconds.items())
    if wrong := [who for who in runners if any(r[who][1] not in (None, expected) for r in rounds)]:
        return f"{line}  WRONG POPULATION from {', '.join(wrong)}; expected {expected}", "wrong"
    if not binary:
        return line, None
    lead = min(s for who, s in seconds.items() if not who.startswith("petri")) / seconds["petri-1"]
    gain = seconds["petri-1"] / seconds["petri-all"]
    line += f"  lead {lead:.2f}x (goal {work.lead}x), threads add {gain:.2f}x" + (f" (goal {work.threads}x)" if work.threads else "")
    return line, shortfall(lead, work.lead, gain, work.threads)


def race_soups(binary, _, options):
    work = WORKLOADS["plane-soup"]
    yardstick = statistics.median(lifelib(pattern_file("plane-soup", work, 1225), work)[0] for _ in range(options.runs))
    baseline = SOUPS_PER_YARDSTICK / yardstick
    if not binary:
        return f"  baseline {baseline:.0f} a second", None
    search = lambda *flags: timed(binary, "search", "--seed", options.seed, "--soups", SOUPS, "--json", *flags)[0]
    one, every = (SOUPS / statistics.median(search(*flags) for _ in range(options.runs)) for flags in (["--threads", 1], []))
    line = f"  baseline {baseline:.0f}  petri-1 {one:.0f}  petri-all {every:.0f} a second  lead {one / baseline:.2f}x (goal {FLOOR}x)"
    line += f", threads add {every / one:.2f}x (goal {SOUPS_THREADS}x)"
    return line, shortfall(one / baseline, FLOOR, every / one, SOUPS_THREADS)


def race_highlife(binary, _, options):
    if not binary:
        return "  no peer", None
    search = lambda rule: timed(binary, "search", "--seed", options.seed, "--soups", 10_000, "--rule", rule, "--threads", 1, "--json")[0]
    share = statistics.median(search("B3/S23") / search("B36/S23") for _ in range(options.runs))
    return f"  {share:.2f} of Life's rate (goal {HIGHLIFE_SHARE})", f"{share:.2f}" if share < HIGHLIFE_SHARE else None


SEARCHES = {"soups": race_soups, "soups-highlife": race_highlife}


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("words", nargs="*", metavar="BINARY, then workloads", help=", ".join([*WORKLOADS, *SEARCHES]))
    parser.add_argument("--peers-only", action="store_true")
    parser.add_argument("--runs", type=int, default=3)
    parser.add_argument("--seed", type=int, default=1, help="which random soups to use")
    options = parser.parse_intermixed_args()
    if not options.peers_only and not options.words:
        parser.error("name the petri binary")
    binary = None if options.peers_only else os.path.abspath(options.words.pop(0))
    CACHE.mkdir(parents=True, exist_ok=True)
    if importlib.util.find_spec("lifelib") is None:
        sys.exit("this Python lacks lifelib: pip install python-lifelib==2.5.6")
    if not shutil.which("gol_engines_cli"):
        sys.exit("gol_engines is missing: cargo install gol_engines --version 0.2.0 --features cli_deps")
    names, short = options.words or [*WORKLOADS, *SEARCHES], []
    for name in names:
        try:
            line, missed = SEARCHES.get(name, race)(binary, name, options)
        except subprocess.CalledProcessError as error:
            line, missed = f"  {Path(error.cmd[0]).name} exited {error.returncode}: {error.stderr.strip()[:160]}", "failed"
        print(f"{name:17}{line}", flush=True)
        short += [f"{name} {missed}"] if missed else []
    if binary:
        print(f"race: {len(names) - len(short)} of {len(names)} at their goal" + "".join(f"; {s}" for s in short))
    return 1 if short else 0


if __name__ == "__main__":
    sys.exit(main())
