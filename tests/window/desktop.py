"""A virtual desktop with Petri on it, worked by mouse and keys and judged by its pixels."""
import contextlib
import os
import subprocess
import tempfile
import time

WIDTH, HEIGHT = 1360, 850
PATIENCE = 60


def wait_for(what, condition):
    """The first true value of condition()."""
    deadline = time.monotonic() + PATIENCE
    while not (value := condition()):
        if time.monotonic() > deadline:
            raise AssertionError(f"gave up waiting for {what}")
        time.sleep(0.05)
    return value


class Picture:
    def __init__(self, ppm):
        self.pixels = ppm[-WIDTH * HEIGHT * 3 :]

    def __eq__(self, other):
        return self.pixels == other.pixels

    def at(self, x, y):
        start = (int(y) * WIDTH + int(x)) * 3
        return tuple(self.pixels[start : start + 3])

    def is_lit(self, x, y):
        """Whether a pixel has the colour of a live cell, or of the button that is next to press."""
        red, green, _ = self.at(x, y)
        return green > 200 and green - red > 30

    def is_gold(self, x, y):
        red, green, blue = self.at(x, y)
        return red > 240 and green > 190 and blue < 130


class Desktop:
    def __init__(self, binary, home, display):
        self.binary, self.home, self.game = binary, home, None
        self.env = {"PATH": os.environ["PATH"], "HOME": home, "XDG_RUNTIME_DIR": home, "DISPLAY": display}

    def launch(self, *arguments):
        self.game = subprocess.Popen([self.binary, *arguments], env=self.env, cwd=self.home)
        wait_for("the window", lambda: self.look().is_lit(22, 17))
        # There is no window manager to give it the keyboard.
        self.do("search", "--name", "Petri", "windowfocus", "--sync")
        self.settle()

    def kill(self):
        if self.game:
            self.game.kill()
            self.game.wait()
            wait_for("the window to go", lambda: not self.look().is_lit(22, 17))

    def do(self, *words):
        subprocess.run(["xdotool", *map(str, words)], env=self.env, check=True)

    def look(self):
        command = ["import", "-silent", "-window", "root", "-depth", "8", "ppm:-"]
        return Picture(subprocess.run(command, env=self.env, check=True, capture_output=True).stdout)

    def cpu_seconds(self):
        with open(f"/proc/{self.game.pid}/stat") as stat:
            return sum(map(int, stat.read().split()[13:15])) / os.sysconf("SC_CLK_TCK")

    def settle(self):
        """Waits until the game has gone to sleep."""

        def is_asleep():
            before = self.cpu_seconds()
            time.sleep(0.25)
            return self.cpu_seconds() == before

        wait_for("the game to sleep", is_asleep)

    def point(self, x, y):
        self.do("mousemove", int(x), int(y), "sleep", 0.2)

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
def desktop(binary):
    command = ["Xvfb", "-displayfd", "1", "-noreset", "-screen", "0", f"{WIDTH}x{HEIGHT}x24"]
    with tempfile.TemporaryDirectory() as home, subprocess.Popen(command, stdout=subprocess.PIPE) as server:
        screen = Desktop(binary, home, ":" + server.stdout.readline().decode().strip())
        try:
            yield screen
        finally:
            screen.kill()
            server.terminate()
