#!/usr/bin/env python3
"""Builds a Simkin gun, a Snark and an eater into an oscillator, in a real window under Xvfb. It aims only at what it sees.

    building.py BINARY
"""
import os
import sys

from desktop import LAPTOP, desktop, wait_for

MOST_CLICKS = 24
LIBRARY, SEARCH, FIRST_ROW, CLEAR, ZOOM_OUT = (60, 78), (120, 132), (130, 205), (1300, 653), (1243, 558)
GO_TO, DETAILS, IDENTIFY = (1275, 614), (1230, 78), (1222, 358)
# The gun goes here, and the pointer rests there, away from every lane.
GUN, REST = (1000, 520), (1200, 300)
# The rows in which the Snark and the eater are to stand.
SNARK_ROW, EATER_ROW = 310, 450
BOARD_COLUMNS = range(280, 1100)


class Builder:
    def __init__(self, screen):
        self.screen, self.clicks = screen, 0

    def click(self, place):
        self.clicks += 1
        self.screen.click(*place)
        self.screen.settle()

    def pick_up(self, name):
        self.click(SEARCH)
        self.screen.type(name)
        self.screen.settle()
        self.click(FIRST_ROW)
        self.screen.point(*REST)

    def lane_in(self, row, has_colour):
        """Where a line crosses this row of pixels."""
        picture = self.screen.look()
        return next(((x, row) for x in BOARD_COLUMNS if has_colour(*picture.at(x, row))), None)


def is_grey(red, green, blue):
    return red > 70 and blue - red < 45 and red <= green <= blue


def is_gold(red, green, blue):
    return red > 150 and red > green > blue + 40


def last_link(picture):
    """The lowest green words at the left of the Details panel."""
    return next(((x, y - 3) for y in range(585, 120, -1) for x in range(1165, 1215) if picture.is_lit(x, y)), None)


def play(screen):
    screen.launch()
    builder = Builder(screen)
    builder.click(CLEAR)
    builder.click(LIBRARY)
    for _ in range(7):
        builder.click(ZOOM_OUT)
    builder.pick_up("simkin")
    builder.click(GUN)

    builder.pick_up("snark")
    on_the_stream = wait_for("the gun's lane", lambda: builder.lane_in(SNARK_ROW, is_grey))
    screen.point(*on_the_stream)
    screen.settle()
    if not builder.lane_in(EATER_ROW, is_gold):
        screen.type("w")
    wait_for("the lane out of the Snark", lambda: builder.lane_in(EATER_ROW, is_gold))
    builder.click(on_the_stream)

    builder.pick_up("eater 1")
    builder.click(wait_for("the Snark's lane", lambda: builder.lane_in(EATER_ROW, is_grey)))

    builder.click(GO_TO)
    screen.type("1200")
    screen.do("key", "Return")
    builder.click(DETAILS)
    builder.click(IDENTIFY)
    screen.do("click", "--repeat", 2, 5)
    screen.settle()
    builder.click(wait_for("Copy the answer", lambda: last_link(screen.look())))
    identity = screen.run("xclip", "-selection", "clipboard", "-o").decode()
    assert identity.startswith("An oscillator of period 120"), identity
    assert builder.clicks <= MOST_CLICKS, builder.clicks
    return builder.clicks


if __name__ == "__main__":
    with desktop(os.path.abspath(sys.argv[1]), LAPTOP, has_manager=False, has_panels=False) as virtual_screen:
        clicks = play(virtual_screen)
    print(f"building: passed, in {clicks} clicks")
