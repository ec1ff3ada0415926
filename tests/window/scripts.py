#!/usr/bin/env python3
"""Runs a script in each language, undoes it, and stops an endless one, in a real window under Xvfb.

    scripts.py BINARY
"""
import os
import subprocess
import sys
from pathlib import Path

from desktop import LAPTOP, desktop, wait_for

# Each fills a square that covers the middle of the window. An endless one has a sign that it is in its loop.
SQUARE = {
    "lua": "local g = golly()\ng.new('Square') g.select({0, 0, 60, 60}) g.randfill(100) g.select({}) g.fit() g.update()\n",
    "py": "import golly as g\ng.new('Square'); g.select([0, 0, 60, 60]); g.randfill(100); g.select([]); g.fit(); g.update()\n",
}
LOOP = {
    "lua": "io.open('looping', 'w'):close()\nwhile true do end\n",
    "py": "open('looping', 'w').close()\nwhile True: pass\n",
}
BOARD_ROWS = range(200, 560, 8)


def live_pixels(screen):
    picture = screen.look()
    return sum(picture.is_lit(x, y) for x in range(400, 960, 8) for y in BOARD_ROWS)


def run_button(screen):
    """The dialog's green button is the only bright thing in its corner."""
    picture = screen.look()
    is_green = lambda x, y: picture.at(x, y)[1] > 200 and picture.at(x, y)[0] < 120
    return next(((x + 8, y + 4) for y in range(380, 640, 2) for x in range(325, 340) if is_green(x, y)), None)


def processes_under(screen):
    """The script's process leads a group, which is named after it."""
    listing = subprocess.run(["ps", "-eo", "ppid=,pgid=,stat="], capture_output=True, text=True, check=True).stdout
    rows = [line.split() for line in listing.splitlines() if "Z" not in line]
    groups = {group for parent, group, _ in rows if int(parent) == screen.game.pid}
    return groups, {group for _, group, _ in rows}


def start(screen, name):
    screen.do("key", "ctrl+k")
    screen.type(name)
    screen.do("key", "Return")
    screen.settle()
    assert "Square" not in screen.title(), "it ran before the player agreed"
    screen.click(*wait_for("the question", lambda: run_button(screen)))
    wait_for("the script's board", lambda: "Square" in screen.title())
    wait_for("the square", lambda: live_pixels(screen) > 1000)


def undo(screen):
    screen.settle()
    screen.do("key", "ctrl+z")
    wait_for("the first board", lambda: "Square" not in screen.title())


def play(screen):
    folder = Path(screen.home, ".local", "share", "petri", "scripts")
    folder.mkdir(parents=True)
    screen.launch()
    first_title = screen.title()
    for language, square in SQUARE.items():
        Path(folder, f"square.{language}").write_text(square)
        start(screen, f"square.{language}")
        undo(screen)

        Path(folder, f"endless.{language}").write_text(square + LOOP[language])
        start(screen, f"endless.{language}")
        wait_for("the loop", Path(folder, "looping").exists)
        Path(folder, "looping").unlink()
        groups, _ = processes_under(screen)
        assert len(groups) == 1, groups
        screen.do("key", "Escape")
        wait_for("its processes to end", lambda: not groups & processes_under(screen)[1])
        assert live_pixels(screen) > 1000, "what it drew is gone"
        undo(screen)
        assert screen.title() == first_title, screen.title()


if __name__ == "__main__":
    with desktop(os.path.abspath(sys.argv[1]), LAPTOP, has_manager=False, has_panels=False) as virtual_screen:
        play(virtual_screen)
    print("scripts: passed")
