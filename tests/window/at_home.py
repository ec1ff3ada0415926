#!/usr/bin/env python3
"""Checks in a real window how Petri lives on a desktop: OpenGL, its icon, later launches, and crashes.

    at_home.py BINARY
"""
import os
import signal
import subprocess
import sys
from pathlib import Path

from desktop import LAPTOP, TIME_LIMIT, desktop, wait_for
from first_minutes import a_drawing_dies_stops_and_comes_back

ROOT = Path(__file__).resolve().parents[2]
GLIDER = "#N Secret name\nx = 3, y = 3\nbo$2bo$3o!\n"
NO_VULKAN = {"VK_ICD_FILENAMES": "/nonexistent", "VK_DRIVER_FILES": "/nonexistent"}


def logs(screen, ending):
    return list(Path(screen.home, ".local/share/petri/logs").glob("*." + ending))


def reuse_window(screen, *names):
    folder = Path(screen.home, "my patterns")
    folder.mkdir(exist_ok=True)
    for name in names:
        Path(folder, name).write_text(GLIDER)
    return subprocess.Popen([screen.binary, "--reuse-window", *names], env=screen.env, cwd=folder)


def it_plays_on_opengl_with_no_vulkan_driver(screen):
    screen.launch(**NO_VULKAN)
    assert "through OpenGL" in logs(screen, "running")[0].read_text()
    a_drawing_dies_stops_and_comes_back(screen)
    assert screen.signal(signal.SIGTERM) == 0


def the_window_has_an_icon_and_the_id_of_the_desktop_entry(screen):
    screen.launch()
    [entry] = Path(ROOT, "assets/packaging/linux").glob("*.desktop")
    assert f"StartupWMClass={entry.stem}" in entry.read_text()
    assert f'"{entry.stem}"' in screen.run("xprop", "-id", screen.window, "WM_CLASS").decode()
    icon = screen.run("xprop", "-id", screen.window, "-len", 16, "-f", "_NET_WM_ICON", "32c", " $0+", "_NET_WM_ICON")
    assert b"128, 128" in icon, icon


def a_later_launch_adds_a_tab_and_a_stale_socket_does_not_stop_one(screen):
    screen.launch()
    screen.do("windowminimize", "--sync", screen.window)
    assert reuse_window(screen, "first.rle").wait(TIME_LIMIT) == 0
    wait_for("the tab", lambda: screen.title() == "first.rle - Petri")
    wait_for("the window to come back", lambda: screen.find_window() == screen.window)

    screen.kill()
    [socket] = Path(screen.home).glob("petri-*/socket")
    assert socket.is_socket() and socket.parent.stat().st_mode & 0o777 == 0o700
    launches = [reuse_window(screen, f"{number}.rle") for number in range(3)]
    try:
        running = lambda: [launch for launch in launches if launch.poll() != 0]
        wait_for("all but one to hand over", lambda: len(running()) == 1)
        [screen.game] = running()
        settings = Path(screen.home, ".config/petri/settings.json")
        has_opened = lambda number: settings.exists() and f"/{number}.rle" in settings.read_text()
        wait_for("all three files", lambda: all(map(has_opened, range(3))))
    finally:
        for launch in launches:
            launch.kill()


def a_crash_leaves_a_log_and_the_next_launch_tells_of_it(screen):
    Path(screen.home, "mine.rle").write_text(GLIDER)
    screen.launch("mine.rle")
    assert screen.signal(signal.SIGTERM) == 0
    assert not logs(screen, "*")
    screen.launch()
    assert not screen.look().has_a_warning()

    screen.signal(signal.SIGABRT)
    screen.launch()
    assert screen.look().has_a_warning()
    [log] = logs(screen, "log")
    text = log.read_text()
    assert "Graphics: " in text and not any(word in text for word in ["Secret", "mine", "2bo"]), text


if __name__ == "__main__":
    for play in (
        it_plays_on_opengl_with_no_vulkan_driver,
        the_window_has_an_icon_and_the_id_of_the_desktop_entry,
        a_later_launch_adds_a_tab_and_a_stale_socket_does_not_stop_one,
        a_crash_leaves_a_log_and_the_next_launch_tells_of_it,
    ):
        with desktop(os.path.abspath(sys.argv[1]), LAPTOP, has_manager=True, has_panels=False) as virtual_screen:
            play(virtual_screen)
    print("at home: passed")
