"""Makes the modules `golly` and `petri`, whose calls go to Petri, and runs a script.

Each message is a line of JSON. Petri first sends the script. Python then sends
  {"ask": [name, arguments]}, and waits for [kind, value, facts about the board];
  {"tell": [calls]}, for calls that return nothing and are known to work, so that it need not wait;
  {"end": failure or null}.
"""

import sys

# The script's folder is first on the path, and may have files with the names of these modules.
sys.path[:] = [folder for folder in sys.path if folder]

import io
import json
import linecache
import os
import re
import threading
import time
import traceback
import types
from select import select as wait_for_files

MOST_WAITING_CALLS = 1000
MOST_LOOKS = 50
SEND_EVERY_SECONDS = 0.03
# Longer runs and lists are waited for, so that a script which times them gets the truth.
MOST_TOLD_GENERATIONS = 16
MOST_TOLD_NUMBERS = 1000
# Sums and products of two such numbers are within Petri's coordinates.
FAR = 1 << 29

PYTHON_2_SIGNS = re.compile(
    r"Missing parentheses in call|must be parenthesized|leading zeros in decimal|inconsistent use of tabs"
    r"|concatenate str \(not .bytes.\)"
    r"|name '(xrange|unicode|unichr|long|raw_input|basestring|execfile|reduce|cmp)' is not defined"
    r"|no attribute '(has_key|iteritems|itervalues|iterkeys|maxint|clock)'"
    r"|No module named '(urllib2|cPickle|cStringIO|StringIO|Tkinter|Queue|ConfigParser|sets)'"
)
PYTHON_2_SYNTAX = re.compile(r"<>|`|\b\d+L\b|^\s*print\b\s*[^(\s]|^\s*except\b[^(]*,|^\s*raise \w+ *,|(lambda|def \w+\() *\(")

from_petri = os.fdopen(os.dup(0), "rb")
to_petri = os.fdopen(os.dup(1), "wb")
os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
os.dup2(2, 1)

real_sleep = time.sleep
own_process = os.getpid()
talking = threading.RLock()
waiting = []
states = left = top = right = bottom = has_selection = 0


def plain(value):
    """What JSON makes of a value of another package, such as NumPy."""
    if hasattr(value, "tolist"):
        return value.tolist()
    if hasattr(value, "__index__"):
        return value.__index__()
    if hasattr(value, "__fspath__"):
        return os.fspath(value)
    if isinstance(value, range):
        return list(value)
    raise TypeError("Golly's functions take no " + type(value).__name__)


encode = json.JSONEncoder(separators=(",", ":"), default=plain, allow_nan=False, ensure_ascii=False).encode
decode = json.JSONDecoder().raw_decode


def send(message=""):
    """Sends the calls that are waiting, and then the message."""
    with talking:
        if waiting:
            calls = waiting[:]
            del waiting[: len(calls)]
            message = '{"tell":' + encode(calls) + "}\n" + message
        to_petri.write(message.encode("utf-8", "replace"))
        to_petri.flush()


def stay_awake():
    """Waking a core that has gone to sleep takes longer than a call, so this looks for the reply for a moment."""
    if os.name == "posix":
        for _ in range(MOST_LOOKS):
            if wait_for_files([from_petri], [], [], 0)[0]:
                return
            os.sched_yield()


def ask(name, arguments):
    global states, left, top, right, bottom, has_selection
    message = '{"ask":' + encode((name, arguments)) + "}\n"
    with talking:
        send(message)
        stay_awake()
        line = from_petri.readline()
    if not line:
        os._exit(1)
    kind, value, facts = decode(line.decode())[0]
    states, left, top, right, bottom, has_selection = facts
    if kind == "value":
        return value
    if kind == "tuple":
        return tuple(value)
    if kind == "end":
        raise KeyboardInterrupt("GOLLY: ABORT SCRIPT")
    raise RuntimeError(value)


def tell(name, arguments):
    waiting.append((name, arguments))
    if len(waiting) >= MOST_WAITING_CALLS:
        send()


def are_small(numbers):
    for number in numbers:
        if type(number) is not int or not -FAR < number < FAR:
            return False
    return True


def is_plane():
    return right > FAR * FAR and bottom > FAR * FAR


def setcell(x, y, state):
    are_integers = type(x) is type(y) is type(state) is int
    if are_integers and left <= x <= right and top <= y <= bottom and 0 <= state < states:
        return tell("setcell", (x, y, state))
    return ask("setcell", (x, y, state))


def putcells(cells, *rest):
    is_short_pairs = isinstance(cells, list) and len(cells) <= MOST_TOLD_NUMBERS and len(cells) % 2 == 0
    has_mode = len(rest) < 7 or rest[6] in ("and", "copy", "not", "or", "xor")
    if is_short_pairs and has_mode and is_plane() and are_small(cells) and are_small(rest[:6]):
        return tell("putcells", (list(cells),) + rest)
    return ask("putcells", (cells,) + rest)


def select(area):
    global has_selection
    if isinstance(area, list) and are_small(area) and is_plane():
        if not area or len(area) == 4 and area[2] > 0 and area[3] > 0:
            has_selection = bool(area)
            return tell("select", (list(area),))
    return ask("select", (area,))


def new(title):
    global has_selection
    has_selection = False
    return (tell if type(title) is str else ask)("new", (title,))


def clear(where):
    return (tell if has_selection and where in (0, 1) else ask)("clear", (where,))


def flip(direction):
    return (tell if has_selection and direction in (0, 1) else ask)("flip", (direction,))


def run(generations):
    is_short = type(generations) is int and 0 <= generations <= MOST_TOLD_GENERATIONS
    return (tell if is_short else ask)("run", (generations,))


# The calls that work whenever their arguments have these types.
SURE_CALLS = {
    "show": (str,), "setname": (str,), "setclipstr": (str,), "doevent": (str,),
    "update": (), "fit": (), "check": (bool,), "autoupdate": (bool,),
}


def setter(name):
    """For a function that takes any one integer."""
    return lambda number: (tell if are_small([number]) else ask)(name, (number,))


def golly_function(name):
    sure_types = SURE_CALLS.get(name)

    def function(*arguments):
        if sure_types is not None and tuple(map(type, arguments)) == sure_types:
            return tell(name, arguments)
        return ask(name, arguments)

    function.__name__ = name
    return function


def petri_function(name):
    return lambda cells=None, **options: ask(name, (cells, options))


def add_module(name, functions):
    module = sys.modules[name] = types.ModuleType(name)
    module.__dict__.update(functions)
    return module


class Console(io.TextIOBase):
    """Printing goes the way of the calls, and so keeps its order among the script's notes."""

    encoding = "utf-8"
    buffer = sys.stderr.buffer

    def write(self, text):
        if os.getpid() == own_process:
            tell("print", (str(text),))
        else:
            os.write(2, text.encode("utf-8", "replace"))
        return len(text)

    def fileno(self):
        return 2

    def reconfigure(self, **_):
        pass


def sleep(seconds):
    """Petri must see a script sleep, to tell one that waits for an event from one that works."""
    if os.getpid() == own_process and threading.active_count() == 2 and seconds >= 0:
        ask("sleep", (seconds * 1000,))
    else:
        real_sleep(seconds)


def keep_in_touch():
    """Sends what is waiting while the script computes, and ends Python if Petri has gone."""
    parent = os.getppid()
    while os.getppid() == parent:
        real_sleep(SEND_EVERY_SECONDS)
        try:
            if waiting:
                send()
        except OSError:
            break
    os._exit(1)


def limit_memory():
    """A script that grows without end gets a MemoryError before the system begins to swap."""
    try:
        import resource

        half = os.sysconf("SC_PAGE_SIZE") * os.sysconf("SC_PHYS_PAGES") // 2
        soft, hard = resource.getrlimit(resource.RLIMIT_DATA)
        if soft == resource.RLIM_INFINITY or soft > half:
            resource.setrlimit(resource.RLIMIT_DATA, (half, hard))
    except (ImportError, ValueError, OSError):
        pass


def described(error, name):
    """The file, line and cause of an error, after the line of the script that led to it."""
    places = [(frame.filename, frame.lineno) for frame in traceback.extract_tb(error.__traceback__)]
    places = [place for place in places if not place[0].startswith("<")]
    cause = str(error)
    source = ""
    if isinstance(error, SyntaxError):
        places.append((error.filename, error.lineno))
        cause = error.msg
        source = error.text or ""
    own = [place for place in places if place[0] == name][-1:] or [(name, 1)]
    shown = own + [place for place in places[-1:] if place not in own]
    if isinstance(error, ImportError) and error.name == "glife":
        cause = ask("missing_library", ("glife",))
    elif isinstance(error, MemoryError):
        cause = "the script needs more than half of this computer's memory"
    elif type(error) is not RuntimeError:
        cause = type(error).__name__ + ": " + cause
    if PYTHON_2_SIGNS.search(cause) or PYTHON_2_SYNTAX.search(source):
        cause += "\nThis looks like a script for Python 2. Petri runs Python 3, as Golly has since version 4."
    return "".join("%s:%s: " % place for place in shown) + cause


def run_script(name, text):
    """Returns its failure, if any."""
    main = types.ModuleType("__main__")
    main.__file__ = name
    # Golly imports its module before a script begins, and some scripts count on that.
    main.golly = sys.modules["golly"]
    sys.modules["petri_host"] = sys.modules["__main__"]
    sys.modules["__main__"] = main
    sys.argv = [name]
    linecache.cache[name] = (len(text), None, text.splitlines(True), name)
    try:
        exec(compile(text, name, "exec"), main.__dict__)
    except KeyboardInterrupt:
        pass
    except SystemExit as ending:
        if ending.code not in (None, 0):
            return "%s: the script exited with: %s" % (name, ending.code)
    except BaseException as error:
        if isinstance(error, MemoryError):
            traceback.clear_frames(error.__traceback__)
            main.__dict__.clear()
        return described(error, name)
    return None


def begin():
    script = json.loads(from_petri.readline())
    golly = add_module("golly", {name: golly_function(name) for name in script["golly"] if name != "continue"})
    golly.__dict__.update(setcell=setcell, putcells=putcells, select=select, new=new, clear=clear, flip=flip, run=run)
    golly.__dict__.update({name: setter(name) for name in ("setstep", "setbase", "setmag")})
    add_module("petri", {name: petri_function(name) for name in script["petri"]})
    sys.path.insert(0, os.getcwd())
    sys.path.extend(ask("library_folders", ("Python",)))
    # Golly's folder and the script's are left as they were found.
    sys.dont_write_bytecode = True
    sys.stdout = sys.stderr = Console()
    time.sleep = sleep
    limit_memory()
    threading.Thread(target=keep_in_touch, daemon=True).start()
    failure = run_script(script["name"], script["text"])
    sys.stdout = sys.stderr = sys.__stderr__
    send(encode({"end": failure}) + "\n")


begin()
