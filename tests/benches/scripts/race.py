"""Times the same Lua in Golly and in Petri, and then Python's calls. Usage: race.py PETRI [RUNS]

Golly has no scripts without its window, so this needs xvfb-run.
"""

import os
import shutil
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

HERE = Path(__file__).resolve().parent
GOLLY = shutil.which("golly") or "/usr/games/golly"


def measure(command):
    """The seconds and result of each workload, by name."""
    with tempfile.TemporaryDirectory() as folder:
        script = shutil.copy(HERE / "workloads.lua", folder)
        home = {**os.environ, "HOME": folder, "XDG_DATA_HOME": folder}
        subprocess.run([*command, script], env=home, capture_output=True, timeout=600, check=False)
        rows = [line.split("\t") for line in Path(folder, "times.txt").read_text().splitlines()]
    return {name: (float(seconds), result) for name, seconds, result in rows}


def main():
    petri = os.path.abspath(sys.argv[1])
    count = int(sys.argv[2]) if len(sys.argv) > 2 else 9
    runs = [(measure(["xvfb-run", "-a", GOLLY]), measure([petri, "script", "--json"])) for _ in range(count)]
    print(f"{'':45} {'Golly':>7} {'Petri':>7} {'Lead':>6}")
    for name in runs[0][0]:
        results = {times[name][1] for pair in runs for times in pair}
        assert len(results) == 1, f"{name}: the results differ: {results}"
        golly, own = (statistics.median(pair[side][name][0] for pair in runs) for side in (0, 1))
        print(f"{name:45} {golly:7.3f} {own:7.3f} {golly / own:5.1f}x", flush=True)
    subprocess.run([petri, "script", "--json", HERE / "calls.py"], stdout=subprocess.DEVNULL, check=True)


main()
