#!/usr/bin/env python3
"""Draws cells and presses Start in the Windows program. `tests/packages/windows.sh` runs this.

    under_wine.py COMMAND
"""
import os
import sys

from desktop import LAPTOP, desktop, stays_the_same, wait_for
from first_minutes import a_drawing_dies_stops_and_comes_back


def wait_for_a_still_picture(screen):
    wait_for("a still picture", lambda: stays_the_same(screen.look, 0.5))


if __name__ == "__main__":
    with desktop(os.path.abspath(sys.argv[1]), LAPTOP, has_manager=True, has_panels=False) as virtual_screen:
        # Wine 8 keeps reporting a paint message that never comes, so the program is never seen to sleep.
        virtual_screen.settle = lambda: wait_for_a_still_picture(virtual_screen)
        virtual_screen.launch()
        a_drawing_dies_stops_and_comes_back(virtual_screen)
    print("under Wine: passed")
