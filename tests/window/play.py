#!/usr/bin/env python3
"""Plays Petri in a real window under Xvfb, and checks what is drawn.

    play.py BINARY [TEST ...]
"""
import os
import subprocess
import sys
import time
import traceback
from pathlib import Path

from desktop import desktop, wait_for

GUN = """x = 36, y = 9, rule = B3/S23
24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$2o8bo3bob2o4bobo$10bo5bo7bo$11bo3bo$12b2o!
"""

# The part of the board that nothing floats over, and the controls as measured from Start's left edge.
LEFT, TOP, RIGHT, BOTTOM = 260, 120, 1098, 660
CONTROLS_Y = 823
FIRST_LIBRARY_ROW = 100, 180
TIMELINE = 20, 1218, 783
CHALLENGES_TAB = 740, 24
BESIDE_THE_LONELY_CELL = 735, 458
FIRST_LEVELS_STARS = (198, 142), (212, 142), (226, 142)
CONTROLS = {"Start": 50, "Stop": 150, "Advance": 325, "field": 420}


class Board:
    """Knows where each cell is drawn, from a picture of a pattern of known width at (0, 0)."""

    def __init__(self, screen, width):
        self.screen, picture = screen, screen.look()
        lit = [(x, y) for y in range(TOP, BOTTOM) for x in range(LEFT, RIGHT) if picture.is_lit(x, y)]
        xs, ys = zip(*lit)
        self.left, self.top, self.size = min(xs), min(ys), round((max(xs) - min(xs)) / width)
        self.start_x = next(x for x in range(RIGHT) if picture.is_lit(x, CONTROLS_Y))

    def pixel(self, x, y):
        return self.left + (x + 0.5) * self.size, self.top + (y + 0.5) * self.size

    def visible(self, cells):
        return {cell for cell in cells if LEFT < self.pixel(*cell)[0] < RIGHT and TOP < self.pixel(*cell)[1] < BOTTOM}

    def drawn(self):
        picture, everywhere = self.screen.look(), ((x, y) for x in range(-99, 99) for y in range(-99, 99))
        return {cell for cell in self.visible(everywhere) if picture.is_lit(*self.pixel(*cell))}

    def expect(self, what, cells):
        wait_for(what, lambda: self.drawn() == self.visible(cells))

    def press(self, control):
        self.screen.click(self.start_x + CONTROLS[control], CONTROLS_Y)

    def advance(self, generations):
        self.press("field")
        self.screen.type(str(generations))
        self.press("Advance")
        self.screen.settle()


def life(cells, generations):
    for _ in range(generations):
        around = [(x + dx, y + dy) for x, y in cells for dx in (-1, 0, 1) for dy in (-1, 0, 1) if dx or dy]
        cells = {cell for cell in around if around.count(cell) == 3 or around.count(cell) == 2 and cell in cells}
    return cells


def test_seed_advance_start_and_stop(screen):
    Path(screen.home, "gun.rle").write_text(GUN)
    screen.launch("gun.rle")
    board = Board(screen, width=36)
    gun = board.drawn()
    assert len(gun) == 36 and {(24, 0), (0, 4), (35, 3), (13, 8)} <= gun, gun

    blinker = {(2, 12), (3, 12), (4, 12)}
    for cell in blinker:
        screen.click(*board.pixel(*cell))
    board.expect("the blinker", gun | blinker)

    board.advance(31)
    assert board.drawn() == board.visible(life(gun | blinker, 31))

    advanced = board.drawn()
    board.press("Start")
    wait_for("it to run", lambda: board.drawn() != advanced)
    board.press("Stop")
    screen.settle()
    stopped = board.drawn()
    phases = [life(gun | blinker, 60)]
    while len(phases) < 30:
        phases.append(life(phases[-1], 1))
    near_gun = lambda cells: {(x, y) for x, y in cells if y < 9 or x < 6}
    assert near_gun(stopped) in map(near_gun, phases), "it stopped on a true generation"
    screen.settle()
    assert board.drawn() == stopped


def test_stamp_run_scrub_undo_and_come_back_after_a_kill(screen):
    Path(screen.home, "gun.rle").write_text(GUN)
    screen.launch("gun.rle")
    board = Board(screen, width=36)
    gun = board.drawn()

    screen.click(*FIRST_LIBRARY_ROW)
    screen.point(*board.pixel(5, 13))
    screen.do("key", "greater")
    screen.click(*board.pixel(5, 13))
    stamped = gun | {(4, 12), (4, 13), (4, 14), (5, 14), (6, 13)}
    board.expect("a glider, turned to the right", stamped)

    board.advance(8)
    board.expect("generation 8", life(stamped, 8))
    left, right, y = TIMELINE
    screen.drag((right, y), ((3 * left + right) / 4, y))
    board.expect("generation 2", life(stamped, 2))
    screen.do("key", "ctrl+z")
    board.expect("the scrub to be undone", life(stamped, 8))

    time.sleep(5)
    screen.kill()
    screen.launch()
    assert board.drawn() == board.visible(life(stamped, 8))


def test_win_the_first_level_and_find_its_stars_again(screen):
    def stars():
        picture = screen.look()
        return sum(picture.is_gold(*star) for star in FIRST_LEVELS_STARS)

    screen.launch()
    screen.click(*CHALLENGES_TAB)
    screen.settle()
    assert stars() == 0
    screen.click(*BESIDE_THE_LONELY_CELL)
    screen.click(220, CONTROLS_Y)
    wait_for("three stars", lambda: stars() == 3)
    screen.settle()
    screen.kill()
    screen.launch()
    screen.click(*CHALLENGES_TAB)
    wait_for("the same stars", lambda: stars() == 3)


def main():
    binary, wanted = os.path.abspath(sys.argv[1]), sys.argv[2:]
    tests = [test for name, test in globals().items() if name.startswith("test_") and (not wanted or name in wanted)]
    failed = 0
    for test in tests:
        try:
            with desktop(binary) as screen:
                test(screen)
        except (AssertionError, subprocess.CalledProcessError):
            failed += 1
            traceback.print_exc()
    print(f"window: {len(tests) - failed} passed, {failed} failed")
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main())
