#!/usr/bin/env python3
"""Plays the daily puzzle, a duel and Discover in a real window under Xvfb, from a first launch.

    modes.py BINARY
"""
import json
import os
import sys
from pathlib import Path

from desktop import LARGE, desktop, wait_for

DAILY, DUEL, DISCOVER = (638, 24), (685, 24), (750, 24)
EASY_PRACTICE, OFF_THE_BOARD = (36, 412), (1230, 780)
PUZZLE_CORNER, PUZZLE_CELL, PUZZLE_SIDE = (400, 169), 112, 5
DUEL_CORNER, DUEL_CELL = (335, 105), 69
PAUSE, FIRST_FIND = (38, 220), (120, 427)


def stored(screen, name):
    file = Path(screen.home, ".local", "share", "petri", name)
    return json.loads(file.read_text()) if file.exists() else {}


def solve_a_puzzle_by_its_hints(screen):
    def pixel(x, y, share):
        return PUZZLE_CORNER[0] + (x + share) * PUZZLE_CELL, PUZZLE_CORNER[1] + (y + share) * PUZZLE_CELL

    def hinted():
        """The cell with the white badge."""
        screen.point(*OFF_THE_BOARD)
        screen.settle()
        picture, cells = screen.look(), [(x, y) for x in range(PUZZLE_SIDE) for y in range(PUZZLE_SIDE)]
        return next((cell for cell in cells if min(picture.at(*pixel(*cell, 0.06))) > 200), None)

    screen.click(*DAILY)
    screen.settle()
    screen.click(*EASY_PRACTICE)
    screen.settle()
    is_solved = lambda: any(work["solved_on"] for work in stored(screen, "daily.json").get("puzzles", {}).values())
    for _ in range(PUZZLE_SIDE**2):
        screen.do("key", "ctrl+k")
        screen.type("hint")
        screen.do("key", "Return")
        if not (cell := hinted()):
            break
        # A hint goes when it is followed: after one click for a live cell, and two for a dead one.
        screen.click(*pixel(*cell, 0.5))
        if hinted():
            screen.click(*pixel(*cell, 0.5))
    wait_for("the puzzle to be solved", is_solved)


def make_a_move_and_get_a_reply(screen):
    moves = lambda: stored(screen, "duel.json").get("duel", {}).get("moves", [])
    screen.click(*DUEL)
    screen.settle()
    screen.click(DUEL_CORNER[0] + 5.5 * DUEL_CELL, DUEL_CORNER[1] + 4.5 * DUEL_CELL)
    screen.do("key", "space")
    wait_for("the computer's move", lambda: len(moves()) == 2)
    assert moves()[0] == {"kill": [5, 4]}


def search_open_a_find_and_keep_it_through_a_kill(screen):
    kinds = lambda: set(stored(screen, "collection.json").get("rules", {}).get("B3/S23", {}).get("objects", {}))
    screen.click(*DISCOVER)
    wait_for("twenty kinds", lambda: len(kinds()) >= 20)
    screen.click(*PAUSE)
    screen.settle()
    screen.click(*FIRST_FIND)
    wait_for("its soup", lambda: "its soup" in screen.title())
    before = kinds()
    screen.kill()
    screen.launch()
    assert before <= kinds()


if __name__ == "__main__":
    with desktop(os.path.abspath(sys.argv[1]), LARGE, has_manager=False, has_panels=False) as virtual_screen:
        virtual_screen.launch()
        solve_a_puzzle_by_its_hints(virtual_screen)
        make_a_move_and_get_a_reply(virtual_screen)
        search_open_a_find_and_keep_it_through_a_kill(virtual_screen)
    print("modes: passed")
