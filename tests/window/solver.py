#!/usr/bin/env python3
"""Types a word, finds its parent, presses Step and sees the word, in a real window under Xvfb.

    solver.py BINARY
"""
import os
import sys

from desktop import LAPTOP, desktop, wait_for

# The part of the board that no card or panel covers.
LEFT, TOP, RIGHT, BOTTOM = 20, 160, 1080, 490
PANEL_LEFT = 1100
CONTROLS_MARGIN, BACK_X, STEP_X, CLEAR_MARGIN = 27, 140, 437, 50


def lit_pixels(screen):
    """The live cells' pixels, from their top left corner, since the board moves aside for the panel."""
    picture = screen.look()
    lit = [(x, y) for y in range(TOP, BOTTOM) for x in range(LEFT, RIGHT) if picture.is_lit(x, y)]
    left, top = min((x for x, _ in lit), default=0), min((y for _, y in lit), default=0)
    return {(x - left, y - top) for x, y in lit}


def lit_button(screen, columns, rows):
    picture = screen.look()
    is_solid = lambda x, y: all(picture.is_lit(x + step, y) for step in range(0, 45, 3))
    return next(((x + 20, y + 8) for y in rows for x in columns if is_solid(x, y)), None)


def play(screen):
    screen.launch()
    picture = screen.look()
    controls = picture.height - CONTROLS_MARGIN
    screen.click(picture.width - CLEAR_MARGIN, controls)
    wait_for("an empty board", lambda: not lit_pixels(screen))
    screen.type("t")
    screen.type("Petri")
    screen.do("key", "Return")
    screen.settle()
    screen.click(650, 320)
    screen.point(BACK_X, controls)
    screen.settle()
    word = wait_for("the word", lambda: lit_pixels(screen))

    screen.click(BACK_X, controls)
    screen.click(*wait_for("the offer of a parent", lambda: lit_button(screen, range(20, 400, 5), range(BOTTOM, 560))))
    in_the_panel = range(PANEL_LEFT, picture.width - 50, 5), range(240, 400)
    screen.click(*wait_for("Accept", lambda: lit_button(screen, *in_the_panel)))
    wait_for("the parent", lambda: not lit_button(screen, *in_the_panel))
    screen.settle()
    assert lit_pixels(screen) not in (word, set())

    screen.click(STEP_X, controls)
    wait_for("the word again", lambda: lit_pixels(screen) == word)


if __name__ == "__main__":
    with desktop(os.path.abspath(sys.argv[1]), LAPTOP, has_manager=False, has_panels=False) as virtual_screen:
        play(virtual_screen)
    print("solver: passed")
