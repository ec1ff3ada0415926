#!/usr/bin/env python3
"""Plays Petri in a real window under Xvfb, and checks what is drawn.

    play.py BINARY [TEST ...]
"""
import os
import signal
import subprocess
import sys
import time
import traceback
from pathlib import Path

from desktop import LAPTOP, LARGE, desktop, wait_for

GUN = """x = 36, y = 9, rule = B3/S23
24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$2o8bo3bob2o4bobo$10bo5bo7bo$11bo3bo$12b2o!
"""

# The part of the board that nothing floats over, and the controls as measured from Start's left edge.
LEFT, TOP, RIGHT, BOTTOM_MARGIN = 260, 140, 1090, 190
CONTROLS_MARGIN = 27
FIRST_TAB = 340, 65
FIRST_LIBRARY_ROW = 100, 180
TIMELINE = 20, 1218, 783
FORESIGHT_SWITCH = 698, 78
CHALLENGES_TAB = 560, 24
BESIDE_THE_LONELY_CELL = 735, 458
FIRST_LEVELS_STARS = (198, 142), (212, 142), (226, 142)
RULE_MENU = 1040, 24
FIRST_RULE = 956, 192
FIRST_SWATCH, SWATCH_PITCH, TABS_HEIGHT = (286, 120), 28, 34
CONTROLS = {"Start": 50, "Stop": 150, "Advance": 345, "field": 450}


class Board:
    """Knows where each cell is drawn, from a picture of a pattern of known width at (0, 0)."""

    def __init__(self, screen, width):
        self.screen, picture = screen, screen.look()
        self.bottom, self.controls_y = picture.height - BOTTOM_MARGIN, picture.height - CONTROLS_MARGIN
        lit = [(x, y) for y in range(TOP, self.bottom) for x in range(LEFT, RIGHT) if picture.is_lit(x, y)]
        xs, ys = zip(*lit)
        self.left, self.top, self.size = min(xs), min(ys), round((max(xs) - min(xs)) / width)
        self.start_x = next(x for x in range(RIGHT) if picture.is_lit(x, self.controls_y))

    def pixel(self, x, y):
        return self.left + (x + 0.5) * self.size, self.top + (y + 0.5) * self.size

    def visible(self, cells):
        return {cell for cell in cells if LEFT < self.pixel(*cell)[0] < RIGHT and TOP < self.pixel(*cell)[1] < self.bottom}

    def drawn(self):
        picture, everywhere = self.screen.look(), ((x, y) for x in range(-99, 99) for y in range(-99, 99))
        return {cell for cell in self.visible(everywhere) if picture.is_lit(*self.pixel(*cell))}

    def foreseen(self):
        """The cells that Foresight rings in gold."""
        picture, near = self.screen.look(), ((x, y) for x in range(-9, 30) for y in range(-9, 30))
        has_a_line = lambda x, y, dx, dy: any(picture.is_gold(x + dx * step, y + dy * step) for step in range(self.size // 4, self.size // 2))
        sides = (1, 0), (-1, 0), (0, 1), (0, -1)
        return {cell for cell in self.visible(near) if all(has_a_line(*self.pixel(*cell), *side) for side in sides)}

    def colours(self, left, top, width, height):
        """A word for each cell of a rectangle on a History board, row by row."""
        picture = self.screen.look()

        def word(x, y):
            red, green, blue = picture.at(*self.pixel(x, y))
            if red > 200:
                return "white" if blue > 200 else "yellow" if green > 200 else "red"
            return "alive" if picture.is_lit(*self.pixel(x, y)) else "empty"

        return [" ".join(word(left + x, top + y) for x in range(width)) for y in range(height)]

    def expect(self, what, cells):
        wait_for(what, lambda: self.drawn() == self.visible(cells))

    def press(self, control):
        self.screen.click(self.start_x + CONTROLS[control], self.controls_y)

    def advance(self, generations):
        self.press("field")
        self.screen.type(str(generations))
        self.press("Advance")
        self.screen.settle()


def swatch(state, tabs=False):
    """Where a state is in the palette."""
    return FIRST_SWATCH[0] + state * SWATCH_PITCH, FIRST_SWATCH[1] + tabs * TABS_HEIGHT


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


def test_aim_a_glider_until_foresight_shows_a_block_and_get_that_block(screen):
    # The two lone cells set the zoom, and die at once.
    Path(screen.home, "glider.rle").write_text("bo33bo$2bo$3o13$o!")
    screen.launch("glider.rle")
    board = Board(screen, width=36)
    screen.click(*FORESIGHT_SWITCH)
    screen.click(*FIRST_LIBRARY_ROW)
    screen.do("key", "r", "r")
    for x in range(6, 20):
        screen.point(*board.pixel(x, 14))
        screen.settle()
        if len(block := board.foreseen()) == 4:
            break
    left, top = min(block, default=(0, 0))
    assert block == {(left + dx, top + dy) for dx in (0, 1) for dy in (0, 1)}, block
    screen.click(*board.pixel(x, 14))
    board.advance(40)
    board.expect("the block", block)


def test_win_the_first_level_and_find_its_stars_again(screen):
    def stars():
        picture = screen.look()
        return sum(picture.is_gold(*star) for star in FIRST_LEVELS_STARS)

    screen.launch()
    screen.click(*CHALLENGES_TAB)
    screen.settle()
    assert stars() == 0
    screen.click(*BESIDE_THE_LONELY_CELL)
    screen.click(220, screen.look().height - CONTROLS_MARGIN)
    wait_for("three stars", lambda: stars() == 3)
    screen.settle()
    screen.kill()
    screen.launch()
    screen.click(*CHALLENGES_TAB)
    wait_for("the same stars", lambda: stars() == 3)


def test_mark_a_pattern_copy_it_and_paste_it_in_another_tab_with_its_marks(screen):
    Path(screen.home, "row.rle").write_text("36o!")
    Path(screen.home, "gun.rle").write_text(GUN)
    screen.launch("row.rle", "gun.rle")
    gun_board = Board(screen, width=36)
    screen.click(*FIRST_TAB)
    screen.settle()
    row_board = Board(screen, width=36)

    screen.do("key", "ctrl+Tab", "h")
    screen.settle()
    screen.click(*swatch(4, tabs=True))
    screen.click(*gun_board.pixel(2, 4))
    screen.type("5")
    screen.click(*gun_board.pixel(0, 5))
    marked = ["alive alive red", "yellow alive empty", "empty empty empty"]
    wait_for("the marks", lambda: gun_board.colours(0, 4, 3, 3) == marked)

    screen.do("key", "F4")
    screen.drag(gun_board.pixel(0, 4), gun_board.pixel(2, 6))
    screen.do("key", "ctrl+c", "Escape", "F2", "ctrl+Tab", "ctrl+v")
    screen.click(*row_board.pixel(20, 4))
    wait_for("the same marks", lambda: row_board.colours(19, 3, 3, 3) == marked)
    screen.do("key", "ctrl+s")
    wait_for("the file", lambda: "History" in Path(screen.home, "row.rle").read_text())


def test_draw_a_wireworld_diode_and_run_it(screen):
    head, tail, wire = 1, 2, 3
    Path(screen.home, "row.rle").write_text("36o!")
    screen.launch("row.rle")
    board = Board(screen, width=36)
    screen.drag(board.pixel(0, 0), board.pixel(35, 0))
    screen.click(*RULE_MENU)
    # The list's pictures keep the game awake, so there is no waiting for it to sleep.
    first_picture = lambda picture: [picture.at(FIRST_RULE[0] + at % 40, FIRST_RULE[1] + at // 40) for at in range(1600)]
    wait_for("a picture of Life", lambda: any(green > 200 for _, green, _ in first_picture(screen.look())))
    earlier = first_picture(screen.look())
    wait_for("it to move", lambda: first_picture(screen.look()) != earlier)
    screen.do("type", "--delay", 60, "wireworld")
    screen.do("key", "Return")
    screen.settle()

    # The upper diode lets an electron pass to the right, and the lower one is the wrong way round.
    screen.click(*swatch(wire))
    for y, fork in (2, 9), (8, 11):
        screen.drag(board.pixel(2, y), board.pixel(9, y))
        screen.drag(board.pixel(11, y), board.pixel(20, y))
        for side in y - 1, y + 1:
            screen.drag(board.pixel(fork, side), board.pixel(10, side))
    for state, x in (head, 3), (tail, 2):
        screen.click(*swatch(state))
        for y in 2, 8:
            screen.click(*board.pixel(x, y))
    screen.settle()
    colour_at = lambda x, y: screen.look().at(*board.pixel(x, y))
    colours = {colour_at(x, 2): state for x, state in [(3, head), (2, tail), (4, wire)]}
    assert len(colours) == 3, colours

    board.advance(13)
    assert [colours[colour_at(x, 2)] for x in range(14, 18)] == [wire, tail, head, wire]
    assert {colours[colour_at(x, 8)] for x in range(11, 21)} == {wire}


def assert_on_the_laptops_screen(screen):
    left, top, right, bottom = screen.rectangle()
    assert 0 <= left and 0 <= top and right <= LAPTOP[0] and bottom <= LAPTOP[1], screen.rectangle()
    picture = screen.look()
    bottom_rows = range(picture.height - 2 * CONTROLS_MARGIN, picture.height)
    assert any(picture.is_lit(x, y) for x in range(picture.width // 2) for y in bottom_rows), "Start is there"


def test_laptop_copy_between_tabs_edit_and_come_back_after_each_signal(screen):
    Path(screen.home, "gun.rle").write_text(GUN)
    Path(screen.home, "row.rle").write_text("10o!")
    screen.launch("gun.rle", "row.rle")
    assert_on_the_laptops_screen(screen)
    assert screen.title() == "row.rle - Petri"
    row_board, row = Board(screen, width=10), {(x, 0) for x in range(10)}

    screen.click(*FIRST_TAB)
    screen.settle()
    gun_board = Board(screen, width=36)
    gun = gun_board.drawn()
    screen.do("key", "F4")
    screen.drag(gun_board.pixel(0, 4), gun_board.pixel(2, 6))
    screen.do("key", "ctrl+c", "Escape", "F2", "ctrl+Tab", "ctrl+v")
    screen.click(*row_board.pixel(4, 3))
    row |= {(3, 2), (4, 2), (3, 3), (4, 3)}
    row_board.expect("the gun's block", row)
    assert screen.title() == "*row.rle - Petri"

    for x, number in enumerate([signal.SIGTERM, signal.SIGHUP, signal.SIGINT]):
        # The first edit is stored at once, so the second is still waiting when the signal comes.
        for cell in (x, -2), (x, -3):
            screen.point(*row_board.pixel(*cell))
            screen.do("click", 1)
            row.add(cell)
        wait_for("the last edit", lambda: screen.look().is_lit(*row_board.pixel(x, -3)))
        assert screen.signal(number) == 0
        screen.launch()
        row_board.expect("the edited tab", row)
    screen.click(*FIRST_TAB)
    gun_board.expect("the other tab", gun)
    assert screen.title() == "gun.rle - Petri"


def test_laptop_fit_at_twice_the_scale_and_stay_maximised(screen):
    screen.launch(WINIT_X11_SCALE_FACTOR="2")
    assert_on_the_laptops_screen(screen)
    screen.run("wmctrl", "-ir", screen.window, "-b", "add,maximized_vert,maximized_horz")
    wait_for("the whole width", lambda: screen.rectangle()[2] == LAPTOP[0])
    screen.settle()
    screen.signal(signal.SIGTERM)
    screen.launch()
    wait_for("it to be maximised", lambda: b"MAXIMIZED" in screen.run("xprop", "-id", screen.window, "_NET_WM_STATE"))


def test_shortcuts_under_a_russian_layout(screen):
    control, z, t = 37, 52, 28
    screen.run("setxkbmap", "ru")
    screen.launch()
    screen.click(*BESIDE_THE_LONELY_CELL)
    wait_for("an edit", lambda: screen.title().startswith("*"))
    screen.do("keydown", control, "key", z, "keyup", control)
    wait_for("Ctrl+Z", lambda: screen.title() == "Glider and pulsar - Petri")
    screen.do("keydown", control, "key", t, "keyup", control)
    wait_for("Ctrl+T", lambda: screen.title() == "Untitled - Petri")


def main():
    binary, wanted = os.path.abspath(sys.argv[1]), sys.argv[2:]
    tests = [test for name, test in globals().items() if name.startswith("test_") and (not wanted or name in wanted)]
    failed = 0
    for test in tests:
        try:
            is_laptop = "laptop" in test.__name__
            with desktop(binary, LAPTOP if is_laptop else LARGE, has_manager=is_laptop) as screen:
                test(screen)
        except (AssertionError, subprocess.SubprocessError):
            failed += 1
            traceback.print_exc()
    print(f"window: {len(tests) - failed} passed, {failed} failed")
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main())
