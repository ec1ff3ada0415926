"""A virtual desktop with Petri on it, worked by mouse and keys and judged by its pixels."""
import contextlib
import json
import os
import signal
import subprocess
import tempfile
import time
from pathlib import Path

# A screen with room for the first window, and a small laptop's.
LARGE, LAPTOP = (1600, 1000), (1366, 768)
TIME_LIMIT = 60


def wait_for(what, condition):
    """The first true value of condition()."""
    deadline = time.monotonic() + TIME_LIMIT
    while not (value := condition()):
        if time.monotonic() > deadline:
            raise AssertionError(f"gave up waiting for {what}")
        time.sleep(0.05)
    return value


def stays_the_same(measure, seconds):
    before = measure()
    time.sleep(seconds)
    return measure() == before


class Picture:
    def __init__(self, ppm):
        self.width, self.height = map(int, ppm.split(maxsplit=3)[1:3])
        self.pixels = ppm[-self.width * self.height * 3 :]

    def __eq__(self, other):
        return self.pixels == other.pixels

    def at(self, x, y):
        start = (int(y) * self.width + int(x)) * 3
        return tuple(self.pixels[start : start + 3])

    def is_lit(self, x, y):
        """Whether a pixel has the colour of a live cell, or of the button that is next to press."""
        red, green, _ = self.at(x, y)
        return green > 200 and green - red > 30

    def has_logo(self):
        return any(self.is_lit(x, y) for x in range(10, 60) for y in range(10, 60))

    def has_a_warning(self):
        """Whether the warm colour of a warning's words is anywhere."""
        return bytes([0xFF, 0x94, 0x66]) in self.pixels

    def is_gold(self, x, y):
        red, green, blue = self.at(x, y)
        return red > 240 and green > 190 and blue < 130


class Desktop:
    def __init__(self, binary, home, display):
        self.binary, self.home, self.game = binary, home, None
        self.env = {"PATH": os.environ["PATH"], "HOME": home, "XDG_RUNTIME_DIR": home, "DISPLAY": display}

    def unfold_panels(self):
        """Stores settings in which the side panels are shown, as they are not at a first launch."""
        folder = Path(self.home, ".config", "petri")
        folder.mkdir(parents=True)
        settings = {"version": 2, "shows_library": True, "shows_inspector": True, "offers_tutorial": False}
        Path(folder, "settings.json").write_text(json.dumps(settings))

    def launch(self, *arguments, **variables):
        self.game = subprocess.Popen([self.binary, *arguments], env=self.env | variables, cwd=self.home)
        self.window = wait_for("the window", self.find_window)
        wait_for("the logo", lambda: self.look().has_logo())
        self.do("windowfocus", "--sync", self.window)
        self.settle()

    def find_window(self):
        command = ["xdotool", "search", "--onlyvisible", "--name", "Petri"]
        return subprocess.run(command, env=self.env, capture_output=True, text=True).stdout.strip()

    def title(self):
        return self.run("xdotool", "getwindowname", self.window).decode().strip()

    def rectangle(self):
        """The left, top, right and bottom of the window's inside, on the screen."""
        lines = self.run("xwininfo", "-id", self.window).decode().splitlines()
        facts = dict(map(str.strip, line.split(":", 1)) for line in lines if ":" in line)
        names = "Absolute upper-left X", "Absolute upper-left Y", "Width", "Height"
        left, top, width, height = (int(facts[name]) for name in names)
        return left, top, left + width, top + height

    def signal(self, number):
        """Sends a signal, and returns the exit status."""
        self.game.send_signal(number)
        status = self.game.wait(TIME_LIMIT)
        wait_for("the window to go", lambda: not self.find_window())
        return status

    def kill(self):
        if self.game:
            self.signal(signal.SIGKILL)

    def run(self, *words):
        return subprocess.run(list(map(str, words)), env=self.env, check=True, capture_output=True).stdout

    def do(self, *words):
        self.run("xdotool", *words)

    def look(self):
        return Picture(self.run("import", "-silent", "-window", self.window, "-depth", "8", "ppm:-"))

    def cpu_seconds(self):
        with open(f"/proc/{self.game.pid}/stat") as stat:
            return sum(map(int, stat.read().split()[13:15])) / os.sysconf("SC_CLK_TCK")

    def settle(self):
        """Waits until the game has gone to sleep."""
        wait_for("the game to sleep", lambda: stays_the_same(self.cpu_seconds, 0.25))

    def point(self, x, y):
        self.do("mousemove", "--window", self.window, int(x), int(y), "sleep", 0.2)

    def click(self, x, y):
        self.point(x, y)
        self.do("click", 1, "sleep", 0.2)

    def drag(self, start, end):
        self.point(*start)
        self.do("mousedown", 1, "sleep", 0.2)
        self.point(*end)
        self.do("mouseup", 1, "sleep", 0.2)

    def type(self, text):
        self.settle()
        self.do("type", "--delay", 60, text)


@contextlib.contextmanager
def desktop(binary, size, has_manager, has_panels=True):
    command = ["Xvfb", "-displayfd", "1", "-noreset", "-screen", "0", "{}x{}x24".format(*size)]
    with tempfile.TemporaryDirectory() as home, subprocess.Popen(command, stdout=subprocess.PIPE) as server:
        screen = Desktop(binary, home, ":" + server.stdout.readline().decode().strip())
        manager = has_manager and subprocess.Popen(["openbox"], env=screen.env, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        try:
            if has_panels:
                screen.unfold_panels()
            if manager:
                wait_for("openbox", lambda: b"window id" in screen.run("xprop", "-root", "_NET_SUPPORTING_WM_CHECK"))
            yield screen
        finally:
            screen.kill()
            if manager:
                manager.terminate()
            server.terminate()
