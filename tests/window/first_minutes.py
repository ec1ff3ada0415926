#!/usr/bin/env python3
"""Plays a newcomer's first minutes in a real window on a laptop's screen, by mouse and by keys alone.

    first_minutes.py BINARY
"""
import os
import sys

from desktop import LAPTOP, desktop, wait_for

# The part of the board that no card floats over while cells are there.
LEFT, TOP, RIGHT, BOTTOM = 400, 150, 950, 410
CARD_ROWS = range(BOTTOM, 540)
CONTROLS_MARGIN, START_X, CLEAR_MARGIN = 27, 250, 50
CELL = 15


def live_cells(screen):
    """The top left pixel of each live cell. Lines of the board's colour lie between them."""
    picture = screen.look()
    lit = {(x, y) for y in range(TOP, BOTTOM) for x in range(LEFT, RIGHT) if picture.is_lit(x, y)}
    corners = []
    while lit:
        patch, edge = set(), [lit.pop()]
        while edge:
            x, y = edge.pop()
            patch.add((x, y))
            beside = {(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)} & lit
            lit -= beside
            edge += beside
        if len(patch) > CELL * CELL / 2:
            corners.append((min(x for x, _ in patch), min(y for _, y in patch)))
    return sorted(corners)


def lit_button_on_a_card(screen):
    picture = screen.look()
    is_solid = lambda x, y: all(picture.is_lit(x + step, y) for step in range(0, 100, 5))
    return next(((x + 50, y + 8) for y in CARD_ROWS for x in range(LEFT, RIGHT, 5) if is_solid(x, y)), None)


def a_drawing_dies_stops_and_comes_back(screen):
    picture = screen.look()
    start = START_X, picture.height - CONTROLS_MARGIN
    screen.click(picture.width - CLEAR_MARGIN, start[1])
    wait_for("an empty board", lambda: not live_cells(screen))
    for x in 600, 660:
        screen.click(x, 300)
    wait_for("two cells", lambda: len(live_cells(screen)) == 2)
    drawing = live_cells(screen)

    screen.click(*start)
    back = wait_for("Back to my drawing", lambda: lit_button_on_a_card(screen))
    # A running game never sleeps.
    screen.settle()
    assert not live_cells(screen)
    screen.click(*back)
    wait_for("the drawing", lambda: live_cells(screen) == drawing)

    screen.click(*start)
    wait_for("it to die again", lambda: lit_button_on_a_card(screen))
    screen.click(720, 250)
    screen.settle()
    assert len(live_cells(screen)) == 1 and not lit_button_on_a_card(screen), "the new click stays"


def a_blinker_is_drawn_run_and_stopped_by_keys(screen):
    def shape():
        cells = live_cells(screen)
        return len({x for x, _ in cells}), len({y for _, y in cells})

    row, column = (3, 1), (1, 3)
    # The last two keys take the cursor off the cells.
    keys = "ctrl+n Right Return Right Return Right Return Down Down"
    screen.do("key", "--delay", 80, *keys.split())
    wait_for("a row of three", lambda: shape() == row)
    screen.do("key", "space")
    wait_for("it to turn", lambda: shape() == column)
    screen.do("key", "space")
    screen.settle()
    stopped = shape()
    screen.do("key", "period")
    wait_for("one step", lambda: {stopped, shape()} == {row, column})


if __name__ == "__main__":
    for play in a_drawing_dies_stops_and_comes_back, a_blinker_is_drawn_run_and_stopped_by_keys:
        with desktop(os.path.abspath(sys.argv[1]), LAPTOP, has_manager=True, has_panels=False) as virtual_screen:
            virtual_screen.launch()
            play(virtual_screen)
    print("first minutes: passed")
